// Backups of everything stored: on request, and automatically into a directory where the browser allows it.
import { promisifyRequest } from "idb-keyval";
import { formatBackup } from "../storage/backup_format.js";
import { showBanner } from "./banner.js";
import { saveFile } from "./sharing.js";

const DIRECTORY_KEY = "meta:backup-directory";
/** How long after a change the automatic backup is written, so that a scene's edits share one write. */
const AUTOMATIC_DELAY_MS = 20_000;
const PERMISSION = /** @type {const} */ ({ mode: "readwrite" });

/** Returns the local date as YYYY-MM-DD. */
function formatToday() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

export class Backups {
  #database;
  #store;
  #sendAction;
  /** @type {FileSystemDirectoryHandle | undefined} */
  #directory;
  /** Set while there are changes with no automatic backup. @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #lastWrite = Promise.resolve();
  /** @type {"unsupported" | "off" | "paused" | "on"} */
  automaticState = window.showDirectoryPicker ? "off" : "unsupported";

  /**
   * @param {import("../storage/database.js").Database} database
   * @param {import("../storage/record_store.js").RecordStore} store
   * @param {(action: Action, isBackground: boolean) => void} sendAction
   */
  constructor(database, store, sendAction) {
    this.#database = database;
    this.#store = store;
    this.#sendAction = sendAction;
  }

  /** Gives the user a backup file. */
  async saveBackup() {
    const { lines, summaries } = formatBackup(await this.#store.readAllRecords());
    await saveFile(`honk-backup-${formatToday()}.json`, lines, () => this.#markBackedUp(summaries, false));
  }

  /** Loads the directory that the user chose on an earlier visit, if any. */
  async loadDirectory() {
    if (this.automaticState === "unsupported") return;
    try {
      this.#directory = await this.#database.runTransaction("readonly", (store) =>
        promisifyRequest(store.get(DIRECTORY_KEY)),
      );
      if (this.#directory)
        this.#setState((await this.#directory.queryPermission(PERMISSION)) === "granted" ? "on" : "paused");
    } catch {
      // The record store reports storage errors.
    }
  }

  /** Resumes automatic backups, or asks for a directory. It must be called during a user gesture. */
  async enableAutomatic() {
    try {
      if (this.automaticState === "paused" && this.#directory) {
        if ((await this.#directory.requestPermission(PERMISSION)) !== "granted") return;
      } else {
        this.#directory = await window.showDirectoryPicker?.({ id: "honk-backups", ...PERMISSION });
      }
    } catch {
      return; // The user cancelled.
    }
    const directory = this.#directory;
    // With full storage the directory is used until the page closes.
    await this.#database.runTransaction("readwrite", (store) => store.put(directory, DIRECTORY_KEY)).catch(() => {});
    this.#setState("on");
    await this.#enqueueWrite();
  }

  async disableAutomatic() {
    this.#directory = undefined;
    await this.#database.runTransaction("readwrite", (store) => store.delete(DIRECTORY_KEY)).catch(() => {});
    this.#setState("off");
  }

  /** Call after a document has changed. */
  scheduleAutomatic() {
    if (this.automaticState === "on") this.#timer ??= setTimeout(() => this.#enqueueWrite(), AUTOMATIC_DELAY_MS);
  }

  /** Writes the scheduled backup now, because the page may be about to close. */
  flushAutomatic() {
    if (this.#timer) this.#enqueueWrite();
  }

  #enqueueWrite() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#lastWrite = this.#lastWrite.then(() => this.#writeAutomatic());
    return this.#lastWrite;
  }

  async #writeAutomatic() {
    const directory = this.#directory;
    if (!directory) return;
    try {
      const { lines, summaries } = formatBackup(await this.#store.readAllRecords());
      // With the database's id in the name, an emptied or a second browser never overwrites another's backup.
      const name = `honk-backup-${formatToday()}-${this.#store.replica}.json`;
      const stream = await (await directory.getFileHandle(name, { create: true })).createWritable();
      await stream.write(new Blob(lines));
      await stream.close();
      this.#markBackedUp(summaries, true);
    } catch (error) {
      const isPermissionError = error instanceof DOMException && error.name === "NotAllowedError";
      if (!isPermissionError) this.#directory = undefined;
      this.#setState("paused");
      const text = `The automatic backup could not be written to “${directory.name}”, and is paused.`;
      showBanner("honk-backup", text, { Resume: () => this.enableAutomatic(), Dismiss() {} });
    }
  }

  /** @param {Backups["automaticState"]} state */
  #setState(state) {
    this.automaticState = state;
    this.#sendAction({ name: "shell.refresh", arguments: {} }, true);
  }

  /** @param {Record<string, string>} summaries @param {boolean} isBackground */
  #markBackedUp(summaries, isBackground) {
    this.#sendAction({ name: "roster.mark_backed_up", arguments: { summaries } }, isBackground);
  }
}
