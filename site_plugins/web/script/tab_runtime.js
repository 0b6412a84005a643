// Connects this tab's action queue to the browser: storage, the worker, other tabs and the page's life cycle.
import { Backups } from "./dom/backups.js";
import { getToolRoot } from "./dom/elements.js";
import { Presenter } from "./dom/presenter.js";
import * as status from "./dom/status.js";
import { ActionQueue } from "./engine/action_queue.js";
import { EngineClient } from "./engine/engine_client.js";
import { isInstalledApp, isIos, rootUrl, storageNamespace, workerUrl } from "./site_config.js";
import { Database } from "./storage/database.js";
import { DraftStore } from "./storage/drafts.js";
import { RecordStore } from "./storage/record_store.js";
import { isDocumentKey } from "./storage/records.js";
import {
  clearScreens,
  loadFaultEpoch,
  loadSession,
  saveFaultEpoch,
  saveScreen,
  saveSession,
  sharedStorage,
} from "./storage/tab_state.js";

/** Creates the queue and what it depends on. The engine starts with the first action. */
export function createTabRuntime() {
  const tabId = `${Date.now()}-${Math.random().toString(36).slice(2, 8).padEnd(6, "0")}`;
  const channel = new BroadcastChannel(storageNamespace);
  const database = new Database(storageNamespace);
  const store = new RecordStore(database, tabId, (keys) => {
    clearScreens();
    channel.postMessage(keys);
  });
  const draftStore = new DraftStore(sharedStorage, navigator.locks, storageNamespace, tabId);
  /** @type {import("./dom/events.js").ActionSink} */
  const sink = {
    enqueueAction: (input) => queue.enqueueAction(input),
    getPendingJobs: () => queue.pendingJobs,
    waitUntilIdle,
  };
  const presenter = new Presenter(sink);
  const backups = new Backups(database, store, (action, isBackground) => sink.enqueueAction({ action, isBackground }));
  /** @type {(() => void)[]} */
  const idleCallbacks = [];
  let hasStarted = false;
  let hasRequestedPersistence = false;

  function sendVisit() {
    queue.enqueueAction({ action: { name: "shell.visit", arguments: { hash: location.hash } }, isBackground: true });
  }

  /** Resolves when the queue is empty, or at once if the engine is not running. @returns {Promise<void>} */
  function waitUntilIdle() {
    const isWorking = status.isEngineReady() && queue.pendingJobs.length > 0;
    return isWorking ? new Promise((resolve) => idleCallbacks.push(resolve)) : Promise.resolve();
  }

  function runIdleCallbacks() {
    for (const callback of idleCallbacks.splice(0)) callback();
  }

  /** @param {() => void} onTermination */
  function startEngine(onTermination) {
    status.reportLoading();
    const worker = window.earlyWorker ?? new Worker(workerUrl, { type: "module", name: window.workerName });
    window.earlyWorker = undefined;
    if (!hasStarted) {
      hasStarted = true;
      draftStore.acquireLock();
      backups.loadDirectory();
    }
    return new EngineClient(worker, status.reportProgress, onTermination);
  }

  /** @param {Job} job @param {Reply} reply */
  function presentReply(job, reply) {
    presenter.presentReply(job, reply);
    if (!reply.writes?.some(([key]) => isDocumentKey(key))) return;
    if (store.fault) saveFaultEpoch(tabId);
    backups.scheduleAutomatic();
    if (!hasRequestedPersistence) navigator.storage?.persist?.().catch(() => {});
    hasRequestedPersistence = true;
  }

  /** @type {ActionQueue} */
  const queue = new ActionQueue({
    store,
    draftStore,
    tabId,
    session: loadSession(),
    host: {
      startEngine,
      presentReply,
      saveSession,
      getPage: () => getToolRoot()?.dataset.page,
      getLocation,
      getBrowserState: () => ({
        is_installed: isInstalledApp(),
        is_ios: isIos,
        can_share: "share" in navigator,
        auto_backup: backups.automaticState,
        fault_epoch: loadFaultEpoch(),
      }),
      setBusy: (isBusy) => status.setBusy(queue, isBusy),
      reportError: (error) => status.reportError(error, sendVisit),
      reportReady() {
        status.reportReady();
        runIdleCallbacks();
      },
      reportStartFailure(cause) {
        status.reportStartFailure(cause, () => queue.runJobs());
        runIdleCallbacks();
      },
    },
  });

  function cacheScreen() {
    const screen = presenter.cacheableScreen;
    if (screen && !queue.pendingJobs.length && !store.fault) saveScreen(screen);
  }

  /** Call after the listeners that flush typed input, so that it is among the drafts when the page closes. */
  function watchLifecycle() {
    channel.onmessage = ({ data }) => {
      presenter.cacheableScreen = undefined;
      queue.synchronizeRecords(Array.isArray(data) ? data : undefined);
    };
    // A frozen or cached page misses the other tabs' messages.
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden) return queue.synchronizeRecords();
      cacheScreen();
      backups.flushAutomatic();
    });
    window.addEventListener("pageshow", ({ persisted }) => {
      if (!persisted) return;
      queue.setClosed(false);
      queue.synchronizeRecords();
    });
    addEventListener("pagehide", () => {
      cacheScreen();
      queue.setClosed(true);
    });
    addEventListener("beforeunload", (event) => {
      if (store.hasUnsavedDocuments || queue.pendingJobs.some((job) => job.files)) event.preventDefault();
    });
  }

  return { queue, sink, presenter, backups, sendVisit, watchLifecycle };
}

/** Returns the site's root, relative to the page and absolute. */
function getLocation() {
  const depth = location.pathname.slice(rootUrl.pathname.length).split("/").length - 1;
  return { root: "../".repeat(depth), site_url: rootUrl.href };
}
