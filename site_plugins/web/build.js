// Bundles the scripts and styles into the current directory. Arguments: node_modules, and the engine's directory.
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [nodeModules, engineDirectory] = process.argv.slice(2);
/** @type {typeof import("esbuild")} */
const esbuild = await import(pathToFileURL(join(nodeModules, "esbuild/lib/main.js")).href);

/** @param {string[]} entryPoints @param {import("esbuild").Format} format */
async function bundleFiles(entryPoints, format) {
  await esbuild.build({
    entryPoints: entryPoints.map((name) => join(import.meta.dirname, name)),
    format,
    outdir: ".",
    entryNames: "[name]",
    bundle: true,
    minify: true,
    nodePaths: [nodeModules],
    // The engine's own style sheets, such as that of an exported sheet, are imported as "honk/...".
    alias: { honk: engineDirectory },
    external: ["node:*", "ws"],
    loader: { ".woff2": "file" },
    target: ["chrome120", "firefox128", "safari17"],
  });
}

await bundleFiles(["script/app.js", "script/site.js", "service-worker.js", "style/honk.css"], "iife");
await bundleFiles(["worker/worker.js", "script/qr.js"], "esm");
