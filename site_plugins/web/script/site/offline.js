// Stores the site for offline use, prepares the engine in the background, and offers a new deployment.
import { showBanner } from "../dom/banner.js";
import { findTarget } from "../dom/elements.js";
import { isInstalledApp, rootUrl, serviceWorkerUrl, toolAddresses, workerUrl } from "../site_config.js";

const START_DELAY_MS = 1000;
const UNMETERED_TYPES = ["wifi", "ethernet"];

let hasStarted = false;

/** Whether the browser reports an unmetered connection. Only desktop browsers omit `type`. */
function isDataCheap() {
  const { connection } = navigator;
  if (!connection || connection.saveData) return false;
  return connection.type ? UNMETERED_TYPES.includes(connection.type) : connection.effectiveType === "4g";
}

/** @param {ServiceWorker} waitingWorker */
function offerUpdate(waitingWorker) {
  showBanner("honk-update", "A new version of this site is ready.", {
    Reload() {
      if (waitingWorker.state !== "installed") return location.reload();
      navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
      waitingWorker.postMessage("skip-waiting");
    },
    Later() {},
  });
}

/** @param {ServiceWorkerRegistration} registration */
function watchForUpdates(registration) {
  const checkForUpdate = () => registration.waiting && registration.active && offerUpdate(registration.waiting);
  const watchInstallation = () => registration.installing?.addEventListener("statechange", checkForUpdate);
  registration.addEventListener("updatefound", watchInstallation);
  watchInstallation();
  checkForUpdate();
  // An installed app may stay open for weeks without loading a page.
  document.addEventListener("visibilitychange", () => document.hidden || registration.update().catch(() => {}));
}

/** Runs the engine's start-up once, so that later visits find a snapshot with every tool imported. */
function prepareEngine() {
  const worker = new Worker(workerUrl, { type: "module", name: `prepare ${window.workerName ?? ""}`.trim() });
  worker.onmessage = ({ data }) => data.failed && worker.terminate();
}

/** Registering the service worker downloads the whole site, with the runtime. */
async function storeSite() {
  if (hasStarted) return;
  hasStarted = true;
  try {
    watchForUpdates(await navigator.serviceWorker.register(serviceWorkerUrl));
    if (navigator.serviceWorker.controller) return prepareEngine();
    // On a tool's first visit, its own engine has just stored a snapshot, and the processor is the user's.
    const prepareUnlessRunning = () => document.documentElement.dataset.engine || prepareEngine();
    navigator.serviceWorker.addEventListener("controllerchange", prepareUnlessRunning, { once: true });
  } catch {
    // Service workers are unavailable, as in a private window. The site works online without one.
  }
}

/** Pointing at a link to a tool, or at an example, is a sign that the engine will be needed. @param {Event} event */
function handleIntent(event) {
  const link = findTarget(event, "a[href]");
  const path = link instanceof HTMLAnchorElement ? link.pathname.slice(rootUrl.pathname.length) : "";
  const isEngineUnused = !document.documentElement.dataset.engine;
  if (isEngineUnused && (toolAddresses.includes(path) || findTarget(event, "#honk"))) storeSite();
}

/** Call once the page has loaded. A tool's own downloads come first. */
export function scheduleOfflineStorage() {
  const storeSiteSoon = () => setTimeout(storeSite, START_DELAY_MS);
  const { engine } = document.documentElement.dataset;
  const isStored = Boolean(navigator.serviceWorker?.controller);
  if (engine === "ready" || (!engine && (isStored || isDataCheap() || isInstalledApp()))) return void storeSiteSoon();
  addEventListener("honk:ready", storeSiteSoon, { once: true });
  if (navigator.connection?.saveData) return;
  for (const type of ["pointerover", "focusin"]) document.addEventListener(type, handleIntent);
}
