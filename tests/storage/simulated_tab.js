// A tab that runs the site's real queue and storage modules against the simulated browser and the model engine.
import { ActionQueue } from "../../site_plugins/web/script/engine/action_queue.js";
import { Database } from "../../site_plugins/web/script/storage/database.js";
import { DraftStore } from "../../site_plugins/web/script/storage/drafts.js";
import { RecordStore } from "../../site_plugins/web/script/storage/record_store.js";
import { WebStorage } from "../../site_plugins/web/script/storage/web_storage.js";
import { ModelEngine } from "./model_engine.js";
import { NAMESPACE, waitTicks } from "./simulated_browser.js";

const MAX_TICK_COUNT = 20_000;
let tabCount = 0;

export class SimulatedTab {
  isBusy = false;
  /** The results that the user has seen. */
  shownResults = [];
  /** The storage warning on screen. */
  warning = "";
  errors = [];
  /** The notes controls, by record key. */
  #controls = {};
  #engine;
  #hasLostWorker = false;

  constructor(browser) {
    const tabId = `${String(++tabCount).padStart(13, "0")}-tab`;
    const tabProcess = browser.startProcess();
    this.process = tabProcess;
    const database = new Database(NAMESPACE, () => tabProcess.indexedDB);
    this.store = new RecordStore(database, tabId, (keys) => tabProcess.broadcastKeys(keys));
    const draftStore = new DraftStore(
      new WebStorage(() => tabProcess.localStorage),
      tabProcess.locks,
      NAMESPACE,
      tabId,
    );
    const host = {
      startEngine: () => {
        this.#engine = new ModelEngine(tabProcess, browser.rng);
        return this.#engine;
      },
      getPage: () => "play",
      getLocation: () => ({}),
      getBrowserState: () => ({}),
      presentReply: (job, reply) => tabProcess.isAlive && this.#presentReply(job, reply),
      saveSession() {},
      setBusy: (isBusy) => Object.assign(this, { isBusy }),
      reportReady() {},
      reportStartFailure: () => waitTicks(1).then(() => this.queue.runJobs()),
      reportError: (error) => tabProcess.isAlive && this.errors.push(error),
    };
    this.queue = new ActionQueue({ store: this.store, draftStore, host, tabId, session: "" });
    tabProcess.onBroadcast = (keys) => this.queue.synchronizeRecords(keys);
    draftStore.acquireLock();
    this.sendAction("shell.visit", {});
  }

  sendAction(name, actionArguments) {
    this.queue.enqueueAction({ action: { name, arguments: actionArguments } });
    return this;
  }

  rollDice(gesture, keys) {
    return this.sendAction("model.roll", { gesture, keys });
  }

  /** Appends `word` to the notes that the tab shows for `key`. */
  typeWord(key, word) {
    this.#controls[key] ??= { value: "" };
    const control = this.#controls[key];
    const base = control.value;
    control.value += word;
    const action = { name: "model.type", arguments: { key } };
    const fields = { value: control.value };
    this.queue.enqueueAction({ action, fields, base, source: control, isTyping: true, isDraft: true });
    return this;
  }

  becomeVisible() {
    this.queue.synchronizeRecords();
    return this;
  }

  /** Acts once per tab, because the queue abandons an action during which the worker stops twice. */
  terminateWorker() {
    if (!this.#hasLostWorker) this.#engine.isTerminated = true;
    this.#hasLostWorker = true;
  }

  /** Closes the tab in the ordinary way, with a `pagehide` event. A crash is `process.terminate()`. */
  closePage() {
    this.queue.setClosed(true);
    this.process.terminate();
  }

  async waitUntilIdle() {
    for (let tick = 0; this.isBusy; tick++) {
      if (tick === MAX_TICK_COUNT) throw new Error(`The tab is still busy after ${MAX_TICK_COUNT} ticks.`);
      await waitTicks(1);
    }
    return this;
  }

  #presentReply(job, reply) {
    if (reply.html) {
      const screen = JSON.parse(reply.html);
      this.warning = screen.warning;
      for (const [key, notes] of Object.entries(screen.notes)) {
        this.#controls[key] ??= { value: "" };
        const control = this.#controls[key];
        if (!this.queue.pendingJobs.some((other) => other.source === control)) control.value = notes;
      }
    }
    this.shownResults.push({ ...job.action.arguments, ...JSON.parse(reply.notice), hasWarning: this.warning !== "" });
  }
}
