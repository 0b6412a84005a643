// Before version 26, iOS accepts wasm-gc and then hangs or crashes on it (WebKit bug 293113).
// Pyodide has two small wasm-gc modules, and uses JavaScript in place of each if its compilation fails.
// It compiles one of them as it is imported, so this module must be imported first.

const GC_OPCODE_PREFIX = 0xfb;
// Python itself is far larger, and uses no wasm-gc.
const MAX_HELPER_MODULE_BYTES = 4096;

export const isWasmGcDisabled = self.name.includes("no-wasm-gc");

/** Emscripten's generated wrappers, which have no instructions, must still compile. @param {unknown} bytes */
function refuseWasmGc(bytes) {
  if (bytes instanceof Uint8Array && bytes.length < MAX_HELPER_MODULE_BYTES && bytes.includes(GC_OPCODE_PREFIX)) {
    performance.mark("wasm-gc-refused");
    throw new WebAssembly.CompileError("wasm-gc is disabled in this worker.");
  }
}

if (isWasmGcDisabled) {
  const { compile } = WebAssembly;
  WebAssembly.compile = async (bytes) => {
    refuseWasmGc(bytes);
    return compile(bytes);
  };
  WebAssembly.Module = new Proxy(WebAssembly.Module, {
    construct(target, parameters) {
      refuseWasmGc(parameters[0]);
      return Reflect.construct(target, parameters);
    },
  });
}
