// Runs the engine. Each message in holds one request, and gets one message back.
import "./wasm_gc.js"; // before Pyodide
import { downloadSynchronously } from "./downloads.js";
import { startFromDownloads, startFromSnapshot } from "./python.js";
import { deleteSnapshot, findSnapshot, hasRoomForSnapshot } from "./snapshot.js";

const UPLOAD_DIRECTORY = "/uploads";
// Storing the snapshot would compete with the first requests for the processor.
const SNAPSHOT_DELAY_MS = 300;

/** The stored records' texts, by key, which Python reads on demand. @type {Map<string, string>} */
const texts = new Map();

/** @typedef {import("pyodide").PyodideAPI} PyodideAPI */

async function startPython() {
  const stored = await findSnapshot();
  try {
    if (stored) return await startFromSnapshot(stored);
  } catch (error) {
    // A console warning fails a browser test. For a user, this start is only slower.
    console.warn("The snapshot could not be restored:", error);
  }
  const { pyodide, storeSnapshot } = await startFromDownloads({ hasAllTools: false });
  setTimeout(storeSnapshot, SNAPSHOT_DELAY_MS);
  return pyodide;
}

/** @param {PyodideAPI} pyodide @returns {(request: string) => string} */
function connectEngine(pyodide) {
  const readText = (/** @type {string} */ key) => texts.get(key);
  const fetchPart = (/** @type {string} */ name) =>
    pyodide.FS.writeFile(`/${name}`, downloadSynchronously(DOWNLOADS.parts[name]));
  return pyodide.pyimport("browser_boot").connect_engine(readText, fetchPart);
}

/** Makes `files[i]` readable at `/uploads/<i>`, without copying it. @param {PyodideAPI} pyodide @param {File[]} files */
function mountFiles({ FS }, files) {
  if (FS.analyzePath(UPLOAD_DIRECTORY).exists) FS.unmount(UPLOAD_DIRECTORY);
  else FS.mkdir(UPLOAD_DIRECTORY);
  const blobs = files.map((data, index) => ({ name: String(index), data }));
  // @ts-expect-error Emscripten's types omit `filesystems`.
  FS.mount(FS.filesystems.WORKERFS, { blobs }, UPLOAD_DIRECTORY);
}

/** Reports a fatal error. The next start uses the downloads, whatever the cause. @param {unknown} error */
async function reportFailure(error) {
  await deleteSnapshot();
  postMessage({ failed: error instanceof Error ? error.message : String(error) });
}

/** A worker that is killed sends no event, so the page waits on this lock, which is released only then. */
function holdLifetimeLock() {
  const name = `honk-worker-${Math.random()}`;
  return new Promise((resolve) => {
    if (!navigator.locks) resolve(undefined);
    navigator.locks?.request(name, () => new Promise(() => resolve(name))).catch(() => resolve(undefined));
  });
}

function serveRequests() {
  const started = startPython()
    .then((pyodide) => ({ pyodide, answerRequest: connectEngine(pyodide) }))
    .catch(reportFailure);
  const lockName = holdLifetimeLock();
  self.onmessage = async ({ data }) => {
    const [python, lock] = await Promise.all([started, lockName]);
    if (!python) return;
    try {
      for (const [key, text] of Object.entries(data.texts ?? {})) {
        if (text === null) texts.delete(key);
        else texts.set(key, text);
      }
      if (data.files) mountFiles(python.pyodide, data.files);
      postMessage({ reply: python.answerRequest(data.request), lock });
      performance.mark("request-answered");
    } catch (error) {
      await reportFailure(error);
    }
  };
}

/** A page starts this worker in the background, so that the next start finds a snapshot with every tool imported. */
async function prepareSnapshot() {
  try {
    const isNeeded = !(await findSnapshot())?.hasAllTools && (await hasRoomForSnapshot());
    if (isNeeded) await (await startFromDownloads({ hasAllTools: true })).storeSnapshot();
  } catch (error) {
    console.info("The next start will not be faster:", error);
  }
  self.close();
}

performance.mark("worker-started");
if (self.name.includes("prepare")) prepareSnapshot();
else serveRequests();
