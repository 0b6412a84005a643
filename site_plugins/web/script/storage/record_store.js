// One tab's view of the stored records: guarded commits, changes by other tabs, and recovery from storage errors.
import { promisifyRequest } from "idb-keyval";
import { isQuotaError } from "./database.js";
import {
  getCachedRanges,
  getPrefixRange,
  isCachedKey,
  isDocumentKey,
  isVersionKey,
  MARKER_KEY,
  readKeys,
  readMarker,
  readRange,
  trimPrefixes,
} from "./records.js";

/**
 * @typedef {import("./records.js").Marker} Marker
 * @typedef {{rev: string, content: RecordContent | null}} Write null content is a delete
 * @typedef {object} Commit All the writes of one action.
 * @property {string} rev unique, and starting with the tab's id
 * @property {Map<string, RecordContent | null>} writes
 * @property {string[]} guards keys that must be unchanged since this tab read them
 * @property {Record<string, number>} trim how many records to keep under each prefix
 */

const MAX_MARKER_REV_COUNT = 64;
const createReplicaId = () => Math.random().toString(36).slice(2, 10).padEnd(8, "0");

/** Methods that change state must not overlap: the action queue calls them one at a time. */
export class RecordStore {
  #database;
  #tabId;
  #broadcastKeys;
  /** The cached records as this tab last read or wrote them. @type {Map<string, StoredRecord>} */
  #committed = new Map();
  /** Writes that failed. Each later commit includes them. @type {Map<string, Write>} */
  #unsaved = new Map();
  /** @type {Map<string, number>} */
  #unsavedTrims = new Map();
  /** Keys to read again. @type {Set<string>} */
  #staleKeys = new Set();
  /** Keys whose content the engine has not received. @type {Set<string>} */
  #changedKeys = new Set();
  /** Unsaved texts of records that another tab has since changed. @type {Record<string, string>} */
  #conflictingTexts = {};
  #needsFullRead = true;
  /** The marker's commit count, if this tab has seen every commit up to it. */
  #seenCommitCount = -1;
  /** @type {string[]} */
  #recentRevs = [];

  /** The database's id. It is provisional until the marker has been read. */
  replica = createReplicaId();
  /** Why storage is failing, as a sentence for the user; empty while it works. */
  fault = "";
  /** Whether the records have been read at least once. */
  hasLoaded = false;

  /**
   * @param {import("./database.js").Database} database
   * @param {string} tabId
   * @param {(keys: string[]) => void} broadcastKeys tells the other tabs which records have changed
   */
  constructor(database, tabId, broadcastKeys) {
    this.#database = database;
    this.#tabId = tabId;
    this.#broadcastKeys = broadcastKeys;
  }

  get hasUnsavedWrites() {
    return this.#unsaved.size > 0;
  }

  get hasUnsavedDocuments() {
    return [...this.#unsaved.keys()].some(isDocumentKey);
  }

  get hasChanges() {
    return this.#changedKeys.size > 0;
  }

  /** Whether the commit with revision `rev` is among the latest in the database. @param {string} rev */
  isRecentCommit(rev) {
    return this.#recentRevs.includes(rev);
  }

  /** Makes the next `synchronize` read `keys`, or by default all records. @param {string[]} [keys] */
  invalidateKeys(keys) {
    if (!keys) this.#needsFullRead = true;
    for (const key of keys ?? []) if (isCachedKey(key)) this.#staleKeys.add(key);
  }

  /** Makes the next `takeChanges` return every record, for a new engine. */
  markAllChanged() {
    this.#changedKeys = new Set([...this.#committed.keys(), ...this.#unsaved.keys()].filter(isCachedKey));
  }

  /** Returns the records that have changed since the last call, other than by this tab's commits. */
  takeChanges() {
    const changes = new Map([...this.#changedKeys].map((key) => [key, this.#getContent(key)]));
    this.#changedKeys.clear();
    return changes;
  }

  /** Returns the unsaved texts that lost a conflict since the last call, if any. */
  takeConflictingTexts() {
    const texts = this.#conflictingTexts;
    this.#conflictingTexts = {};
    return Object.keys(texts).length ? texts : undefined;
  }

  /** Reads the invalidated records. An error sets `fault`, and the next call tries again. */
  async synchronize() {
    if (!this.#needsFullRead && !this.#staleKeys.size) return;
    try {
      while (!(await this.#readInvalidated())) await this.#restoreDatabase();
      if (!this.hasUnsavedWrites) this.fault = "";
    } catch (error) {
      this.#needsFullRead = true;
      this.fault = describeError(error);
    }
  }

  /**
   * Stores an action's writes, with all unsaved writes, in one transaction. If storage fails, they are kept as unsaved
   * and `fault` is set.
   * @param {Commit} commit
   * @returns {Promise<boolean>} false if a guard failed: nothing was kept, and `takeChanges` has the current records
   */
  async commitWrites(commit) {
    const isEmpty = !commit.writes.size && !Object.keys(commit.trim).length;
    if (isEmpty && !this.hasUnsavedWrites) return true;
    let isAccepted = true;
    try {
      isAccepted = await this.#commitOrFreeSpace(commit);
      if (isAccepted) this.fault = "";
    } catch (error) {
      this.#keepUnsaved(commit);
      this.fault = describeError(error);
    }
    if (!isAccepted) {
      for (const key of [...commit.writes.keys(), ...commit.guards].filter(isCachedKey)) this.#changedKeys.add(key);
    }
    return isAccepted;
  }

  /** Returns the versions under `prefixes`, including unsaved ones. @param {string[]} prefixes */
  async readVersions(prefixes) {
    /** @type {Map<string, RecordContent>} */
    let versions = new Map();
    try {
      const ranges = await this.#database.runTransaction("readonly", (store) =>
        Promise.all(prefixes.map((prefix) => readRange(store, getPrefixRange(prefix)))),
      );
      versions = new Map(ranges.flatMap((range) => [...range]));
    } catch (error) {
      this.#needsFullRead = true;
      this.fault = describeError(error);
    }
    return this.#overlayUnsaved(versions, (key) => prefixes.some((prefix) => key.startsWith(prefix)));
  }

  /** Returns all records and versions, including unsaved ones. If storage fails, it returns those in memory. */
  async readAllRecords() {
    /** @type {Map<string, RecordContent>} */
    let records = new Map(this.#committed);
    try {
      const [marker, stored] = await this.#database.runTransaction("readonly", (store) =>
        Promise.all([readMarker(store), readRange(store, getPrefixRange(""))]),
      );
      records = marker?.replica === this.replica ? stored : new Map([...records, ...stored]);
    } catch {
      // A backup matters most when storage fails.
    }
    return this.#overlayUnsaved(records, (key) => isCachedKey(key) || isVersionKey(key));
  }

  /** @param {Map<string, RecordContent>} records @param {(key: string) => boolean} isIncluded */
  #overlayUnsaved(records, isIncluded) {
    for (const [key, { content }] of this.#unsaved) {
      if (content) records.set(key, content);
      else records.delete(key);
    }
    return new Map([...records].filter(([key]) => isIncluded(key)).sort(([a], [b]) => (a < b ? -1 : 1)));
  }

  /** @param {string} key @returns {RecordContent | null} */
  #getContent(key) {
    const write = this.#unsaved.get(key);
    return write ? write.content : (this.#committed.get(key) ?? null);
  }

  /** @param {string} key @param {StoredRecord | undefined} record */
  #acceptStored(key, record) {
    const previous = this.#committed.get(key);
    if (record?.rev !== previous?.rev || record?.text !== previous?.text) this.#changedKeys.add(key);
    if (record) this.#committed.set(key, record);
    else this.#committed.delete(key);
  }

  /** @returns {Promise<boolean>} false if the database must be restored first */
  async #readInvalidated() {
    const staleKeys = [...this.#staleKeys];
    const isFullRead = this.#needsFullRead;
    this.#staleKeys.clear();
    this.#needsFullRead = false;
    const { marker, records } = await this.#database.runTransaction("readonly", async (store) => {
      const marker = await readMarker(store);
      if (!isFullRead || (await this.#isUpToDate(store, marker))) {
        return { marker, records: await readKeys(store, staleKeys) };
      }
      const absent = [...this.#committed.keys()].map((key) => /** @type {const} */ ([key, undefined]));
      const ranges = await Promise.all(getCachedRanges().map((range) => readRange(store, range)));
      return { marker, records: new Map([...absent, ...ranges.flatMap((range) => [...range])]) };
    });
    if (marker?.replica !== this.replica && (this.#committed.size || !isFullRead)) return false;

    for (const [key, record] of records) {
      // An unsaved write keeps the revision that it was based on, so that its guard detects the conflict.
      if (isCachedKey(key) && !this.#unsaved.has(key)) this.#acceptStored(key, record);
    }
    this.hasLoaded = true;
    if (!marker) return false;
    this.replica = marker.replica;
    this.#recentRevs = marker.revs;
    if (isFullRead) this.#seenCommitCount = marker.commitCount;
    return true;
  }

  /** Whether a full read would find nothing new. @param {IDBObjectStore} store @param {Marker | undefined} marker */
  async #isUpToDate(store, marker) {
    if (marker?.replica !== this.replica || marker.commitCount !== this.#seenCommitCount) return false;
    // Deletes from full storage are not counted in the marker.
    const keys = await Promise.all(getCachedRanges().map((range) => promisifyRequest(store.getAllKeys(range))));
    return keys.flat().filter(isCachedKey).length === this.#committed.size;
  }

  /** Creates the marker if it is missing, and writes back the records that a cleared database has lost. */
  async #restoreDatabase() {
    this.#needsFullRead = true;
    this.#seenCommitCount = -1;
    const entries = [...this.#committed];
    const { replica, restoredKeys } = await this.#database.runTransaction("readwrite", async (store) => {
      const [existingMarker, values] = await Promise.all([
        readMarker(store),
        Promise.all(entries.map(([key]) => promisifyRequest(store.get(key)))),
      ]);
      // Another tab may have written back an older copy.
      const lost = entries.filter(([, record], index) => {
        const value = values[index];
        return value === undefined || (value?.isRestored && value.writeCount < record.writeCount);
      });
      for (const [key, record] of lost) store.put({ ...record, isRestored: true }, key);
      const marker = existingMarker ?? { replica: createReplicaId(), commitCount: 0, revs: [] };
      store.put({ ...marker, commitCount: marker.commitCount + 1 }, MARKER_KEY);
      return { replica: marker.replica, restoredKeys: lost.map(([key]) => key) };
    });
    this.replica = replica;
    if (restoredKeys.length) this.#broadcastKeys(restoredKeys);
  }

  /** @param {Commit} commit */
  async #commitOrFreeSpace(commit) {
    try {
      return await this.#commitAll(commit);
    } catch (error) {
      if (!isQuotaError(error) || !isDeletion(commit)) throw error;
      return (await this.#commitDeletes(commit)) && (await this.#commitRemainder(commit));
    }
  }

  /**
   * Stores what `#commitDeletes` left. The action has taken effect, so a conflict must not repeat it.
   * @param {Commit} commit
   */
  async #commitRemainder(commit) {
    this.#keepUnsaved(commit);
    const emptyCommit = { rev: commit.rev, writes: new Map(), guards: [], trim: {} };
    commit.writes = new Map();
    while (!(await this.#commitAll(emptyCommit)));
    return true;
  }

  /** @param {Commit} commit @returns {Promise<boolean>} whether the guards held */
  async #commitAll(commit) {
    for (;;) {
      const outcome = await this.#database.runTransaction("readwrite", (store) => this.#writeGuarded(store, commit));
      if (outcome.status === "cleared") {
        await this.#restoreDatabase();
      } else if (outcome.status === "conflict") {
        this.#acceptConflicts(outcome.records);
        return false;
      } else {
        if (outcome.previousCommitCount === this.#seenCommitCount) this.#seenCommitCount++;
        this.#acceptWrites(this.#collectWrites(commit));
        this.#unsavedTrims.clear();
        return true;
      }
    }
  }

  /** @param {IDBObjectStore} store @param {Commit} commit */
  async #writeGuarded(store, commit) {
    const guardedKeys = [...new Set([...commit.guards, ...commit.writes.keys(), ...this.#unsaved.keys()])];
    const [marker, stored] = await Promise.all([readMarker(store), readKeys(store, guardedKeys.filter(isCachedKey))]);
    if (marker?.replica !== this.replica) return /** @type {const} */ ({ status: "cleared" });

    // A transaction that reported a lost connection may have committed. The marker lists those that did.
    const hiddenWrites = new Map([...this.#unsaved].filter(([, write]) => marker.revs.includes(write.rev)));
    this.#acceptWrites(hiddenWrites);
    this.invalidateKeys([...hiddenWrites.keys()]);
    if (marker.revs.includes(commit.rev)) return /** @type {const} */ ({ status: "committed" });

    const conflicts = new Map([...stored].filter(([key, record]) => !this.#isUnchanged(key, record)));
    if (conflicts.size) return /** @type {const} */ ({ status: "conflict", records: conflicts });

    const writes = this.#collectWrites(commit);
    for (const [key, write] of writes) {
      const record = this.#createRecord(key, write);
      if (record) store.put(record, key);
      else store.delete(key);
    }
    const revs = new Set([...marker.revs, ...[...writes.values()].map((write) => write.rev), commit.rev]);
    const commitCount = marker.commitCount + 1;
    store.put({ ...marker, commitCount, revs: [...revs].slice(-MAX_MARKER_REV_COUNT) }, MARKER_KEY);
    await trimPrefixes(store, this.#collectTrims(commit));
    return /** @type {const} */ ({ status: "committed", previousCommitCount: marker.commitCount });
  }

  /** Applies only the deletes and trims of `commit`, which need no free space. @param {Commit} commit */
  async #commitDeletes(commit) {
    const keys = [...commit.writes].filter(([, content]) => !content).map(([key]) => key);
    const conflicts = await this.#database.runTransaction("readwrite", async (store) => {
      const stored = await readKeys(store, keys.filter(isCachedKey));
      const conflicts = new Map([...stored].filter(([key, record]) => record && !this.#isUnchanged(key, record)));
      if (conflicts.size) return conflicts;
      for (const key of keys) store.delete(key);
      await trimPrefixes(store, Object.entries(commit.trim));
      return conflicts;
    });
    this.#acceptConflicts(conflicts);
    if (conflicts.size) return false;
    this.#acceptWrites(new Map(keys.map((key) => [key, { rev: commit.rev, content: null }])));
    for (const key of keys) commit.writes.delete(key);
    return true;
  }

  /**
   * Whether no other tab has written `key` since this one read it.
   * @param {string} key
   * @param {StoredRecord} [stored]
   */
  #isUnchanged(key, stored) {
    return stored?.rev === this.#committed.get(key)?.rev || String(stored?.rev).startsWith(`${this.#tabId}-`);
  }

  /** @param {string} key @param {Write} write @returns {StoredRecord | null} */
  #createRecord(key, { rev, content }) {
    const writeCount = (this.#committed.get(key)?.writeCount ?? 0) + 1;
    return content && { rev, text: content.text, summary: content.summary, writeCount };
  }

  /** Returns the unsaved writes, overridden by those of `commit`. @param {Commit} commit */
  #collectWrites(commit) {
    const writes = new Map(this.#unsaved);
    for (const [key, content] of commit.writes) writes.set(key, { rev: commit.rev, content });
    return writes;
  }

  /** Returns the unsaved trims that `commit` does not write under, and its own. @param {Commit} commit */
  #collectTrims(commit) {
    const isRewritten = (/** @type {string} */ prefix) =>
      [...commit.writes.keys()].some((key) => key.startsWith(prefix));
    return new Map([
      ...[...this.#unsavedTrims].filter(([prefix]) => !isRewritten(prefix)),
      ...Object.entries(commit.trim),
    ]);
  }

  /** @param {Commit} commit */
  #keepUnsaved(commit) {
    this.#unsaved = this.#collectWrites(commit);
    this.#unsavedTrims = this.#collectTrims(commit);
  }

  /** Records that `writes` are in the database. @param {Map<string, Write>} writes */
  #acceptWrites(writes) {
    for (const [key, write] of writes) {
      const record = this.#createRecord(key, write);
      if (record && isCachedKey(key)) this.#committed.set(key, record);
      else this.#committed.delete(key);
      this.#unsaved.delete(key);
    }
    const keys = [...writes.keys()].filter(isCachedKey);
    if (keys.length) this.#broadcastKeys(keys);
  }

  /**
   * Takes the other tab's `records`, and sets aside this tab's unsaved texts.
   * @param {Map<string, StoredRecord | undefined>} records
   */
  #acceptConflicts(records) {
    for (const [key, record] of records) {
      const text = this.#unsaved.get(key)?.content?.text;
      if (text !== undefined && text !== record?.text && isDocumentKey(key)) this.#conflictingTexts[key] = text;
      this.#unsaved.delete(key);
      this.#acceptStored(key, record);
      this.#changedKeys.add(key);
    }
  }
}

/**
 * Whether `commit` deletes something and stores only notes, so that its deletes alone lose nothing.
 * @param {Commit} commit
 */
function isDeletion({ writes, trim }) {
  const storedKeys = [...writes].filter(([, content]) => content).map(([key]) => key);
  const hasDeletes = storedKeys.length < writes.size || Object.keys(trim).length > 0;
  return hasDeletes && storedKeys.every((key) => key.startsWith("note:"));
}

/** @param {unknown} error */
const describeError = (error) =>
  isQuotaError(error) ? "This browser's storage is full." : "This browser will not let the site store anything.";
