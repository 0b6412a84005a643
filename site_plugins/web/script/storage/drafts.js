// Idempotent actions, such as typed text, kept in localStorage until they are committed.

/**
 * @typedef {object} Draft
 * @property {string} id the revision that the action's commit has
 * @property {string} tab the tab where the action began
 * @property {string} page
 * @property {string} session the tab state that the action applies to
 * @property {Action} action
 * @property {Fields} [fields]
 * @property {string} [base]
 */

export class DraftStore {
  #storage;
  #locks;
  #draftPrefix;
  #ownKey;
  #isEmpty = true;

  /**
   * @param {import("./web_storage.js").WebStorage} storage
   * @param {Pick<LockManager, "request" | "query"> | undefined} locks
   * @param {string} namespace
   * @param {string} tabId
   */
  constructor(storage, locks, namespace, tabId) {
    this.#storage = storage;
    this.#locks = locks;
    this.#draftPrefix = `${namespace}:drafts:`;
    this.#ownKey = this.#draftPrefix + tabId;
  }

  /** Holds a lock for the tab's lifetime, by which others tell a crashed tab's drafts from a busy tab's. */
  acquireLock() {
    this.#locks?.request(this.#ownKey, () => new Promise(() => {})).catch(() => {});
  }

  /** Replaces this tab's drafts. @param {Draft[]} drafts @param {boolean} isClosed whether the page is unloading */
  saveDrafts(drafts, isClosed) {
    if (drafts.length) this.#storage.writeText(this.#ownKey, JSON.stringify({ drafts, closed: isClosed }));
    else if (!this.#isEmpty) this.#storage.removeItem(this.#ownKey);
    this.#isEmpty = !drafts.length;
  }

  /**
   * Passes the drafts of tabs that no longer exist to `adopt`, which must save them as this tab's, then removes them.
   * @param {(drafts: Draft[]) => void} adopt
   */
  async adoptOrphans(adopt) {
    const keys = this.#storage.listKeys(this.#draftPrefix);
    const otherKeys = keys.filter((key) => key !== this.#ownKey).sort();
    if (!otherKeys.length) return;
    const heldLocks = (await this.#locks?.query().catch(() => undefined))?.held ?? [];
    for (const key of otherKeys) {
      const item = this.#storage.readJson(key);
      if (!item?.closed && heldLocks.some((lock) => lock.name === key)) continue;
      adopt(toArray(item?.drafts).filter(isDraft));
      this.#storage.removeItem(key);
    }
  }
}

/** @param {unknown} value @returns {any[]} */
const toArray = (value) => (Array.isArray(value) ? value : []);

/** @param {any} draft */
const isDraft = (draft) =>
  [draft?.id, draft?.tab, draft?.page, draft?.session, draft?.action?.name].every((value) => typeof value === "string");
