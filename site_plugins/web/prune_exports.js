// Writes Pyodide's wasm and its script to the current directory, without the exports that the script never uses.
// They exist for extension modules, which this site does not load, and linking all 8,500 is slow on every start.
// No code is changed. Argument: node_modules.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const EXPORT_SECTION_ID = 7;
const WASM_HEADER_LENGTH = 8;
const MIN_PRUNED_FRACTION = 0.4;
const ASSIGNMENT = /([\w$]+)=Module\["\1"\]=wasmExports\["([\w$]+)"\](?:\.value>>>0)?;/g;
const WRAPPING = /wasmExports\["([\w$]+)"\]=makeWrapper_\w+\(wasmExports\["\1"\]\);/g;

/** Returns an unsigned LEB128 integer, and the offset after it. @param {Uint8Array} bytes @param {number} offset */
function readInteger(bytes, offset) {
  let value = 0;
  for (let shift = 0; ; shift += 7) {
    const byte = bytes[offset++];
    value += (byte & 127) * 2 ** shift;
    if (byte < 128) return [value, offset];
  }
}

/** @param {number} value @returns {number[]} */
const encodeInteger = (value) => (value < 128 ? [value] : [(value & 127) | 128, ...encodeInteger(value >>> 7)]);

/** @param {Buffer} wasm @param {Set<string>} unusedNames */
function removeExports(wasm, unusedNames) {
  let start = WASM_HEADER_LENGTH;
  let [size, offset] = readInteger(wasm, start + 1);
  while (wasm[start] !== EXPORT_SECTION_ID) {
    start = offset + size;
    [size, offset] = readInteger(wasm, start + 1);
  }
  const end = offset + size;
  const entries = [];
  offset = readInteger(wasm, offset)[1];
  while (offset < end) {
    const [nameLength, nameStart] = readInteger(wasm, offset);
    const [, entryEnd] = readInteger(wasm, nameStart + nameLength + 1);
    const name = wasm.toString("utf8", nameStart, nameStart + nameLength);
    if (!unusedNames.has(name)) entries.push(wasm.subarray(offset, entryEnd));
    offset = entryEnd;
  }
  const section = Buffer.concat([Buffer.from(encodeInteger(entries.length)), ...entries]);
  const header = Buffer.from([EXPORT_SECTION_ID, ...encodeInteger(section.length)]);
  return Buffer.concat([wasm.subarray(0, start), header, section, wasm.subarray(end)]);
}

const nodeModules = process.argv[2];
const readPyodideFile = (/** @type {string} */ name) => readFileSync(join(nodeModules, "pyodide", name));
const wasm = readPyodideFile("pyodide.asm.wasm");
const script = readPyodideFile("pyodide.asm.mjs").toString();

// Each export's variable is named once in a declaration, and otherwise only where it is used.
const usingCode = [
  script.replace(ASSIGNMENT, "").replace(WRAPPING, ""),
  readPyodideFile("pyodide.mjs"),
  readFileSync(join(import.meta.dirname, "worker/snapshot.js")),
].join("\n");
const occurrences = Map.groupBy(usingCode.match(/[\w$]+/g) ?? [], (word) => word);
const module = new WebAssembly.Module(wasm);
const importedNames = new Set(WebAssembly.Module.imports(module).map(({ name }) => name));
const exportedNames = WebAssembly.Module.exports(module).map(({ name }) => name);
const unusedNames = new Set(exportedNames.filter((name) => !importedNames.has(name) && !occurrences.has(name)));
const unusedVariables = new Set();
for (const [, variable, name] of script.matchAll(ASSIGNMENT)) {
  if (occurrences.get(variable)?.length !== 1) unusedNames.delete(name);
  else if (unusedNames.has(name)) unusedVariables.add(variable);
}
assert(
  unusedVariables.size >= MIN_PRUNED_FRACTION * exportedNames.length,
  `Only ${unusedVariables.size} of Pyodide's ${exportedNames.length} exports can be pruned. Check ASSIGNMENT.`,
);
const prunedScript = script
  .replace(ASSIGNMENT, (statement, variable) => (unusedVariables.has(variable) ? "" : statement))
  .replace(WRAPPING, (statement, name) => (unusedNames.has(name) ? "" : statement))
  .replace(/,([\w$]+)(?=,)/g, (item, variable) => (unusedVariables.has(variable) ? "" : item));

/** @type {typeof import("esbuild")} */
const esbuild = await import(pathToFileURL(join(nodeModules, "esbuild/lib/main.js")).href);
writeFileSync("pyodide.asm.mjs", (await esbuild.transform(prunedScript, { minify: true })).code);
writeFileSync("pyodide.asm.wasm", removeExports(wasm, unusedNames));
