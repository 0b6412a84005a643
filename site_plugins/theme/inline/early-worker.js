// Starts the worker before any other script is fetched. If it fails this early, app.js starts another to learn why.
{
  const address = document.querySelector("meta[name=honk]").dataset.worker;
  const worker = new Worker(address, { type: "module", name: window.workerName });
  worker.onerror = worker.onmessage = ({ data }) => {
    if (!data?.progress) window.earlyWorker = undefined;
  };
  window.earlyWorker = worker;
}
