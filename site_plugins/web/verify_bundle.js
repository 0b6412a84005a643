// Starts the parts in the current directory as the worker does, and fails if a patch has no effect.
// Arguments: the path of pyodide.mjs, and the path of verification.py.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

const [loaderPath, verificationPath] = process.argv.slice(2);
const loaderUrl = pathToFileURL(loaderPath);
/** @type {typeof import("pyodide")} */
const { loadPyodide } = await import(loaderUrl.href);
const { default: createModule } = await import(new URL("pyodide.asm.mjs", loaderUrl).href);
console.warn = () => {}; // before it throws for a snapshot, Pyodide logs its whole lock file
try {
  assert(readFileSync(loaderPath).includes("instantiateStreaming("), "pyodide.mjs does not call instantiateStreaming.");
  const pyodide = await loadPyodide({
    stdLibURL: resolve("stdlib"),
    env: { PYTHONHASHSEED: "1" }, // not the tracer's seed, since a browser's is random
    _makeSnapshot: true,
    async fsInit(fileSystem) {
      for (const name of ["runtime", "engine"]) fileSystem.writeFile(`/${name}`, readFileSync(name));
    },
  });
  pyodide.pyimport("builtins").exec(readFileSync(verificationPath, "utf8"), pyodide.toPy({ __name__: "__main__" }));

  const restored = await loadPyodide({
    stdLibURL: resolve("stdlib"),
    _loadSnapshot: pyodide.makeMemorySnapshot(),
    async createPyodideModule(settings) {
      const instance = await createModule(settings);
      for (const name of ["HEAPU8", "growMemory", "_sbrk"]) assert(instance[name], `Pyodide's module has no ${name}.`);
      return instance;
    },
  });
  assert(restored.pyimport("browser_boot").engine, "The restored snapshot has no engine.");
  restored.pyimport("browser_boot").warm_up_engine();
} catch (error) {
  console.error(error instanceof Error ? error.message : error); // Node.js would print a megabyte-long source line
  process.exit(1);
}
