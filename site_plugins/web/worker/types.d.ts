/** The worker's files, relative to its script. The site builder prepends this constant. */
declare const DOWNLOADS: {
  wasm: string;
  script: string;
  site: string;
  parts: Record<string, string>;
  startupBytes: number;
  lock: import("pyodide").Lockfile;
};

/** The members of Pyodide's Emscripten module that snapshots use. */
interface EmscriptenInstance {
  HEAPU8: Uint8Array;
  growMemory(size: number): void;
  _sbrk(increment: number): number;
}
