// Starts Pyodide and the engine, from the downloads or from a snapshot.
import { loadPyodide } from "pyodide";
import { decompressFrame, downloadBytes, fetchFile, resolveAddress } from "./downloads.js";
import { captureSnapshot, readSnapshot } from "./snapshot.js";

/** @typedef {import("pyodide").PyodideAPI} PyodideAPI */

// Pyodide fetches its wasm and its standard library from here. `loadInterpreter` answers in place of the network.
const VIRTUAL_DIRECTORY = resolveAddress("pyodide/");
const STARTUP_PARTS = ["stdlib", "runtime", "engine"];
const { fetch: fetchFromNetwork } = self;

/**
 * Pyodide has no option to pass it a compiled module or the library's bytes, and after a failed download it only logs
 * and waits for ever. So its calls to `fetch` and `instantiateStreaming` are replaced.
 * @param {Promise<WebAssembly.Module>} module
 * @param {Promise<Uint8Array<ArrayBuffer>> | undefined} standardLibrary
 * @param {import("pyodide").PyodideConfig} options
 * @param {(instance: EmscriptenInstance) => Promise<void>} [prepareInstance]
 */
async function loadInterpreter(module, standardLibrary, options, prepareInstance) {
  /** @type {(error: unknown) => void} */
  let reportError = () => {};
  /** @type {Promise<never>} */
  const failure = new Promise((_, reject) => {
    reportError = reject;
  });
  self.fetch = async (address, init) => {
    if (!String(address).startsWith(VIRTUAL_DIRECTORY)) return fetchFromNetwork(address, init);
    return new Response(String(address).endsWith(".zip") ? await standardLibrary : null);
  };
  WebAssembly.instantiateStreaming = async (_, imports) => {
    const instance = module.then((compiled) => {
      performance.mark("wasm-compiled");
      return WebAssembly.instantiate(compiled, imports);
    });
    instance.catch(reportError);
    return { instance: await instance, module: await module };
  };
  module.catch(reportError);
  standardLibrary?.catch(reportError);
  const script = import(resolveAddress(DOWNLOADS.script));
  script.catch(reportError);
  const loading = loadPyodide({
    ...options,
    indexURL: VIRTUAL_DIRECTORY,
    lockFileContents: DOWNLOADS.lock,
    async createPyodideModule(settings) {
      const instance = await (await script).default(settings);
      await prepareInstance?.(instance);
      return instance;
    },
  });
  return Promise.race([loading, failure]);
}

/** Returns the interpreter with the engine started, and a function that stores its snapshot.
 * @param {{ hasAllTools: boolean }} options whether to import the tools that are otherwise fetched on first use */
export async function startFromDownloads({ hasAllTools }) {
  // The wasm has the connection to itself. The rest arrives while it is decompressed and Python starts.
  const wasmFrame = downloadBytes(DOWNLOADS.wasm);
  const downloadPart = (/** @type {string} */ name) =>
    wasmFrame.then(() => downloadBytes(DOWNLOADS.parts[name])).then(decompressFrame);
  const [standardLibrary, runtime, engine] = STARTUP_PARTS.map(downloadPart);
  const site = fetchFile(DOWNLOADS.site).then((response) => response.text());
  const everything = Promise.all([runtime, engine, site]);
  const wasm = wasmFrame.then(decompressFrame);

  /** @type {EmscriptenInstance | undefined} */
  let instance;
  const loading = loadInterpreter(
    wasm.then((bytes) => WebAssembly.compile(bytes)),
    standardLibrary,
    {
      _makeSnapshot: true,
      fsInit: async (fileSystem) => fileSystem.writeFile("/runtime", await runtime),
    },
    async (created) => {
      instance = created;
    },
  );
  const [pyodide] = await Promise.all([loading, everything]);
  performance.mark("python-started");
  pyodide.FS.writeFile("/engine", await engine);
  const boot = pyodide.pyimport("browser_boot");
  boot.start_engine(await site);
  performance.mark("engine-started");
  boot.warm_up_engine();
  performance.mark("engine-warmed-up");
  if (hasAllTools) {
    // A snapshot cannot hold a reference to a JavaScript function, so Python is given the parts beforehand.
    for (const name of Object.keys(DOWNLOADS.parts).filter((name) => !STARTUP_PARTS.includes(name))) {
      pyodide.FS.writeFile(`/${name}`, await downloadPart(name));
    }
    boot.import_all_tools();
  }
  const storeSnapshot = captureSnapshot(pyodide, /** @type {EmscriptenInstance} */ (instance), await wasm, hasAllTools);
  return { pyodide, storeSnapshot };
}

/** Returns the interpreter as it was when the snapshot was captured.
 * @param {import("./snapshot.js").StoredSnapshot} stored */
export async function startFromSnapshot(stored) {
  const module = WebAssembly.compileStreaming(stored.wasm);
  const { head, restoreTail } = readSnapshot(stored.memory);
  const pyodide = await loadInterpreter(module, undefined, { _loadSnapshot: head }, restoreTail);
  performance.mark("python-started");
  return pyodide;
}
