// The usual way to ship: stock Pyodide and ordinary wheels. It speaks to the page as the product's worker does.
const indexURL = new URL("../../pyodide/", import.meta.url).href;
const texts = new Map();

const started = import(`${indexURL}pyodide.mjs`).then(async ({ loadPyodide }) => {
  const pyodide = await loadPyodide({ indexURL, packages: WHEELS.map((name) => indexURL + name) });
  const engine = pyodide.pyimport("honk.app.engine").Engine(SITE);
  engine.connect_storage((key) => texts.get(key) ?? undefined);
  return engine;
});

self.onmessage = async ({ data }) => {
  const engine = await started;
  for (const [key, text] of Object.entries(data.texts ?? {})) texts.set(key, text);
  postMessage({ reply: engine(data.request) });
};
