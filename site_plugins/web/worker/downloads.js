// The worker's downloads, which are Zstandard frames, and their progress.
import { decompress } from "fzstd";

const PROGRESS_STEP = 0.05;
let receivedFraction = 0;
let reportedFraction = 0;

/** @param {string} name */
export const resolveAddress = (name) => new URL(name, import.meta.url).href;

/** @param {number} byteCount */
function reportProgress(byteCount) {
  receivedFraction += byteCount / DOWNLOADS.startupBytes;
  if (receivedFraction - reportedFraction > PROGRESS_STEP) {
    reportedFraction = receivedFraction;
    postMessage({ progress: Math.min(receivedFraction, 1) });
  }
}

/** @param {string} name */
export async function fetchFile(name) {
  const response = await fetch(resolveAddress(name));
  if (!response.ok) throw new Error(`the server answered ${response.status} for one of its files`);
  return response;
}

/** Downloads a file without decompressing it. @param {string} name */
export async function downloadBytes(name) {
  const response = await fetchFile(name);
  if (response.headers.has("x-honk-stored") || !response.body) return new Uint8Array(await response.arrayBuffer());
  const reader = response.body.getReader();
  const chunks = [];
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    chunks.push(chunk.value);
    reportProgress(chunk.value.length);
  }
  const bytes = new Uint8Array(chunks.reduce((total, chunk) => total + chunk.length, 0));
  let offset = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, offset);
    offset += chunk.length;
  }
  return bytes;
}

/** @param {Uint8Array} frame */
export const decompressFrame = (frame) => /** @type {Uint8Array<ArrayBuffer>} */ (decompress(frame));

/** Blocks the worker, because a Python import cannot await a promise. @param {string} name */
export function downloadSynchronously(name) {
  const request = new XMLHttpRequest();
  request.open("GET", resolveAddress(name), false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Error(`the server answered ${request.status}`);
  return decompressFrame(new Uint8Array(request.response));
}
