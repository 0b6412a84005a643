// Runs tracing.py in Pyodide, on the files in the current directory. Argument: the path of pyodide.mjs.
import { readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

/** @type {typeof import("pyodide")} */
const { loadPyodide } = await import(pathToFileURL(process.argv[2]).href);
try {
  const pyodide = await loadPyodide({
    stdLibURL: resolve("stdlib.zip"),
    // A fixed hash seed makes the output reproducible. Column numbers would add a tenth to the bytecode.
    env: { HONK_TRACE: "1", PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" },
    async fsInit(fileSystem) {
      for (const name of ["runtime", "engine"]) fileSystem.writeFile(`/${name}`, readFileSync(name));
    },
  });
  pyodide.pyimport("tracing").write_result();
  writeFileSync("result", pyodide.FS.readFile("/result"));
} catch (error) {
  console.error(error instanceof Error ? error.message : error); // Node.js would print a megabyte-long source line
  process.exit(1);
}
