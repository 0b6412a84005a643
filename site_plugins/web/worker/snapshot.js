// Python's memory after start-up, and the decompressed wasm, kept in this browser. A snapshot is too large to download.
// It holds none of the user's data, and a start without it is only slower, so every failure here is ignored.
import { isWasmGcDisabled } from "./wasm_gc.js";

const CACHE_NAME = `honk:${new URL("../..", import.meta.url).pathname}:memory`;
// This script's name is a digest that covers the runtime, the engine and the site's packs.
// The memory holds a pointer to the wasm-gc trampoline, so each mode has its own snapshot.
const MEMORY_KEY = `${import.meta.url}?memory${isWasmGcDisabled ? "-no-wasm-gc" : ""}`;
const WASM_KEY = `${import.meta.url}?wasm`;
const LAYOUT_HEADER = "x-honk-layout";
// A snapshot must never fill the storage that characters need.
const MIN_FREE_BYTES = 300e6;
const PAGE_SIZE = 65_536;

/**
 * Half of the memory is zeros, which are not stored: the unused stack, and the end of the heap.
 * @typedef {object} Layout
 * @property {number} headLength Bytes of the snapshot before the gap, with Pyodide's header.
 * @property {number} tailAddress Where in the memory the bytes after the gap belong.
 * @property {number} memorySize
 * @property {boolean} hasAllTools
 *
 * @typedef {{ memory: Response, wasm: Response, hasAllTools: boolean }} StoredSnapshot
 */

/** @param {Response} response @returns {Layout} */
const readLayout = (response) => JSON.parse(response.headers.get(LAYOUT_HEADER) ?? "");

/** @returns {Promise<StoredSnapshot | undefined>} */
export async function findSnapshot() {
  try {
    const matchKey = (/** @type {string} */ key) => caches.match(key, { cacheName: CACHE_NAME });
    const [memory, wasm] = await Promise.all([matchKey(MEMORY_KEY), matchKey(WASM_KEY)]);
    return memory && wasm && { memory, wasm, hasAllTools: readLayout(memory).hasAllTools };
  } catch {
    return undefined;
  }
}

export async function hasRoomForSnapshot() {
  const { quota = 0, usage = 0 } = await navigator.storage.estimate();
  return quota - usage >= MIN_FREE_BYTES;
}

export async function deleteSnapshot() {
  try {
    await caches.delete(CACHE_NAME);
  } catch {}
}

/** Pyodide restores `head`. `restoreTail` copies the rest, which is read meanwhile. @param {Response} response */
export function readSnapshot(response) {
  const { headLength, tailAddress, memorySize } = readLayout(response);
  const blob = response.blob();
  const head = blob.then((content) => content.slice(0, headLength).arrayBuffer());
  const tail = blob.then((content) => content.slice(headLength).arrayBuffer());
  /** @param {EmscriptenInstance} instance */
  async function restoreTail(instance) {
    if (instance.HEAPU8.length < memorySize) instance.growMemory(memorySize);
    instance.HEAPU8.set(new Uint8Array(await tail), tailAddress);
  }
  return { head, restoreTail };
}

/** Returns the longest run of zero pages before `end`, as addresses. @param {Uint8Array} memory @param {number} end */
function findGap(memory, end) {
  const words = new Int32Array(memory.buffer, memory.byteOffset, memory.length / 4);
  let gap = { start: 0, end: 0 };
  let runStart = 0;
  for (let address = 0; address + PAGE_SIZE <= end; address += PAGE_SIZE) {
    let index = address / 4;
    const pageEnd = index + PAGE_SIZE / 4;
    while (index < pageEnd && words[index] === 0) index++;
    if (index < pageEnd) runStart = address + PAGE_SIZE;
    else if (address + PAGE_SIZE - runStart > gap.end - gap.start) gap = { start: runStart, end: address + PAGE_SIZE };
  }
  return gap;
}

/** Copies the memory, and returns a function that stores the copy.
 * @param {import("pyodide").PyodideAPI} pyodide @param {EmscriptenInstance} instance
 * @param {Uint8Array<ArrayBuffer>} wasm @param {boolean} hasAllTools */
export function captureSnapshot(pyodide, instance, wasm, hasAllTools) {
  const memorySize = instance.HEAPU8.length;
  const heapEnd = instance._sbrk(0);
  /** @type {Uint8Array<ArrayBuffer>} */
  let bytes;
  try {
    bytes = /** @type {Uint8Array<ArrayBuffer>} */ (pyodide.makeMemorySnapshot());
  } catch (error) {
    return async () => console.info("The next start will not be faster:", error);
  }
  return async function storeSnapshot() {
    try {
      // This deployment's own snapshot stays until it is replaced, in case the page closes meanwhile.
      const hasSnapshot = Boolean(await findSnapshot());
      if (!hasSnapshot) await deleteSnapshot();
      if (!(await hasRoomForSnapshot())) return;
      const headerLength = bytes.length - memorySize;
      const gap = findGap(bytes.subarray(headerLength), heapEnd);
      /** @type {Layout} */
      const layout = { headLength: headerLength + gap.start, tailAddress: gap.end, memorySize, hasAllTools };
      const tail = bytes.subarray(headerLength + gap.end, headerLength + heapEnd);
      const body = new Blob([bytes.subarray(0, layout.headLength), tail]);
      const cache = await caches.open(CACHE_NAME);
      if (!hasSnapshot)
        await cache.put(WASM_KEY, new Response(wasm, { headers: { "content-type": "application/wasm" } }));
      await cache.put(MEMORY_KEY, new Response(body, { headers: { [LAYOUT_HEADER]: JSON.stringify(layout) } }));
    } catch (error) {
      console.info("The next start will not be faster:", error);
    }
  };
}
