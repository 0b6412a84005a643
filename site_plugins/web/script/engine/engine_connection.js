// The protocol state of one engine: which records, texts and tab state it has, and whether it must roll back.
import { isCachedKey } from "../storage/records.js";

/** @typedef {{sendMessage(message: WorkerMessage): Promise<string>}} Engine */

export class EngineConnection {
  #engine;
  #store;
  /** The tab state that the engine holds. */
  #session = "";
  #needsRollback = false;
  /** Texts that the engine wrote, for the worker's mirror. @type {Record<string, string | null>} */
  #writtenTexts = {};
  hasAnswered = false;

  /** @param {Engine} engine @param {import("../storage/record_store.js").RecordStore} store */
  constructor(engine, store) {
    this.#engine = engine;
    this.#store = store;
    store.markAllChanged();
  }

  /**
   * Runs one action on the current records, loading the versions that it asks for, and commits its writes.
   * @param {{id: string, [field: string]: unknown}} request
   * @param {{session: string, browser: object, files?: File[], isReadOnly: boolean}} options
   * @returns {Promise<{reply: Reply, fault: string} | undefined>} the reply and the storage fault that it shows, or
   *   undefined if a guard failed
   */
  async runAction(request, { session, browser, files, isReadOnly }) {
    /** @type {string[]} */
    const prefixes = [];
    for (;;) {
      const versions = prefixes.length ? await this.#store.readVersions(prefixes) : undefined;
      const { fault, replica } = this.#store;
      const context = { replica, browser: { ...browser, storage_fault: fault } };
      const { reply, writes } = await this.#sendRequest({ ...request, ...context }, session, versions, files);
      if (reply.load_versions?.length) {
        const newPrefixes = reply.load_versions.filter((prefix) => !prefixes.includes(prefix));
        if (!newPrefixes.length) throw new Error(`The engine asked twice for the versions ${reply.load_versions}.`);
        prefixes.push(...newPrefixes);
        continue;
      }

      const commit = { rev: request.id, writes: new Map(writes), guards: reply.guards ?? [], trim: reply.trim ?? {} };
      if (!(isReadOnly && !writes.size) && !(await this.#store.commitWrites(commit))) {
        this.#needsRollback = true;
        return undefined;
      }
      this.#session = reply.session;
      for (const [key, content] of writes) if (isCachedKey(key)) this.#writtenTexts[key] = content?.text ?? null;
      return { reply, fault };
    }
  }

  /**
   * @param {Record<string, unknown>} request
   * @param {string} session
   * @param {Map<string, RecordContent> | undefined} versions
   * @param {File[] | undefined} files
   */
  async #sendRequest(request, session, versions, files) {
    const changes = [...this.#store.takeChanges()];
    const texts = this.#writtenTexts;
    for (const [key, content] of [...changes, ...(versions ?? [])]) texts[key] = content?.text ?? null;
    if (changes.length)
      request.records = Object.fromEntries(changes.map(([key, record]) => [key, record?.summary ?? null]));
    if (versions) request.version_keys = [...versions.keys()];
    if (session !== this.#session) request.session = session;
    if (this.#needsRollback) request.rollback = true;
    this.#writtenTexts = {};
    this.#needsRollback = false;

    const replyText = await this.#engine.sendMessage({ request: JSON.stringify(request), texts, files });
    this.hasAnswered = true;
    return parseReply(replyText);
  }
}

/** The first line is the reply. Each write that is not a delete has one further line. @param {string} replyText */
function parseReply(replyText) {
  const lines = replyText.split("\n");
  /** @type {Reply} */
  const reply = JSON.parse(lines[0]);
  /** @type {Map<string, RecordContent | null>} */
  const writes = new Map();
  let lineIndex = 1;
  for (const [key, summary] of reply.writes ?? []) {
    writes.set(key, summary === null ? null : { summary, text: lines[lineIndex++] });
  }
  return { reply, writes };
}
