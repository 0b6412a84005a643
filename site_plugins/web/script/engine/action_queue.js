// Runs actions one at a time: ask the engine, commit its writes, then present its reply. An action that was not
// committed was never shown, so only drafts outlive a tab. This module uses no DOM, so that tests can simulate tabs.
import { WorkerTerminatedError } from "./engine_client.js";
import { EngineConnection } from "./engine_connection.js";

/**
 * @typedef {import("../storage/drafts.js").Draft} Draft
 * @typedef {object} QueueHost The page, as the queue needs it.
 * @property {(onTermination: () => void) => import("./engine_connection.js").Engine} startEngine
 * @property {() => string | undefined} getPage the tool on screen, if any
 * @property {() => {root: string, site_url: string}} getLocation
 * @property {() => object} getBrowserState
 * @property {(job: Job, reply: Reply) => void} presentReply
 * @property {(session: string) => void} saveSession
 * @property {(isBusy: boolean) => void} setBusy
 * @property {() => void} reportReady
 * @property {(cause: string) => void} reportStartFailure
 * @property {(error: unknown) => void} reportError
 */

const MAX_CONFLICT_COUNT = 50;
const MAX_TERMINATION_COUNT = 2;
const DEFAULT_PAGE = "characters";
const KEEP_CONFLICTS = "shell.keep_conflicts";
const REFRESH_ACTION = { name: "shell.refresh", arguments: {} };

export class ActionQueue {
  #store;
  #draftStore;
  #host;
  #tabId;
  /** The first job is the running one. @type {Job[]} */
  #jobs = [];
  /** Finished drafts whose writes are unsaved. @type {Job[]} */
  #unsavedDrafts = [];
  /** @type {EngineConnection | undefined} */
  #connection;
  #isRunning = false;
  #isClosed = false;
  #needsSynchronization = false;
  #jobCount = 0;
  /** The persisted tab state, as of the last finished action. */
  session;

  /**
   * @param {object} dependencies
   * @param {import("../storage/record_store.js").RecordStore} dependencies.store
   * @param {import("../storage/drafts.js").DraftStore} dependencies.draftStore
   * @param {QueueHost} dependencies.host
   * @param {string} dependencies.tabId
   * @param {string} dependencies.session
   */
  constructor({ store, draftStore, host, tabId, session }) {
    this.#store = store;
    this.#draftStore = draftStore;
    this.#host = host;
    this.#tabId = tabId;
    this.session = session;
  }

  /** The jobs that are running or waiting. @returns {readonly Job[]} */
  get pendingJobs() {
    return this.#jobs;
  }

  /** Adds an action. Consecutive keystrokes in one control that have not started become one. @param {JobInput} input */
  enqueueAction(input) {
    const lastJob = this.#jobs.at(-1);
    if (input.isTyping && lastJob && !lastJob.hasStarted && isSameTyping(lastJob, input)) lastJob.fields = input.fields;
    else this.#jobs.push(this.#createJob(input));
    if (input.isDraft) this.#saveDrafts();
    this.runJobs();
  }

  /** Reads `keys`, or by default all records, again, and redraws if any has changed. @param {string[]} [keys] */
  synchronizeRecords(keys) {
    this.#store.invalidateKeys(keys);
    this.#needsSynchronization = true;
    if (this.#connection) this.runJobs();
  }

  /** Lets other tabs adopt this tab's drafts without waiting for its lock. @param {boolean} isClosed */
  setClosed(isClosed) {
    this.#isClosed = isClosed;
    this.#saveDrafts();
  }

  /** Starts the engine if necessary, and runs until no job is left or the engine fails to start. */
  async runJobs() {
    if (this.#isRunning) return;
    this.#isRunning = true;
    this.#host.setBusy(true);
    while (!this.#connection || this.#jobs.length || this.#needsSynchronization) {
      try {
        await this.#runNextJob(this.#connection ?? (await this.#startEngine()));
      } catch (error) {
        if (!this.#recoverFromError(error)) {
          this.#isRunning = false;
          this.#host.reportStartFailure(error instanceof Error ? error.message : String(error));
          return;
        }
      }
    }
    this.#isRunning = false;
    this.#host.reportReady();
    this.#host.setBusy(false);
  }

  /** @param {JobInput & Partial<Job>} input @returns {Job} */
  #createJob(input) {
    const page = this.#host.getPage() ?? DEFAULT_PAGE;
    return {
      tab: this.#tabId,
      page,
      ...input,
      id: `${this.#tabId}-${++this.#jobCount}`,
      conflictCount: 0,
      terminationCount: 0,
    };
  }

  async #startEngine() {
    const engine = this.#host.startEngine(() => {
      if (this.#connection !== connection || !connection.hasAnswered || this.#isRunning) return;
      this.#connection = undefined;
      this.runJobs();
    });
    const connection = new EngineConnection(engine, this.#store);
    this.#connection = connection;
    await this.#store.synchronize();
    // Without its record, a draft would be applied to nothing. It waits for a later start.
    if (this.#store.hasLoaded) await this.#adoptDrafts();
    if (!this.#jobs.length) {
      this.#jobs.push(this.#createJob({ action: REFRESH_ACTION, isBackground: true }));
    } else if (this.#jobs[0].terminationCount || this.#jobs[0].isReplay) {
      // An answer to a harmless request tells an action that stops the worker from a worker that cannot start.
      this.#jobs.unshift(this.#createJob({ action: REFRESH_ACTION, isBackground: true, isReplay: true }));
    }
    return connection;
  }

  /** Queues the drafts of closed tabs ahead of this tab's own actions. */
  async #adoptDrafts() {
    let insertionIndex = 0;
    await this.#draftStore.adoptOrphans((drafts) => {
      const replay = { isDraft: true, isReplay: true };
      const uncommitted = drafts.filter((draft) => draft.base === undefined || !this.#store.isRecentCommit(draft.id));
      const jobs = uncommitted.map((draft) => this.#createJob({ ...draft, ...replay }));
      this.#jobs.splice(insertionIndex, 0, ...jobs);
      insertionIndex += jobs.length;
      this.#saveDrafts();
    });
  }

  /** @param {EngineConnection} connection */
  async #runNextJob(connection) {
    const previousFault = this.#store.fault;
    this.#needsSynchronization = false;
    await this.#store.synchronize();
    const texts = this.#store.takeConflictingTexts();
    if (texts) {
      const action = { name: KEEP_CONFLICTS, arguments: { texts } };
      this.#jobs.unshift(this.#createJob({ action, isBackground: true }));
    } else if (!this.#jobs.length) {
      const isOutdated = this.#store.hasChanges || this.#store.fault !== previousFault;
      if (!this.#store.hasUnsavedWrites && !(isOutdated && this.#host.getPage())) return;
      this.#jobs.push(this.#createJob({ action: REFRESH_ACTION, isBackground: true }));
    }

    const [job, nextJob] = this.#jobs;
    job.hasStarted = true;
    const session = job.session ?? this.session;
    const { id, tab, page, action, fields, base, files } = job;
    const isUnseen = job.isReplay || page !== this.#host.getPage() || (nextJob?.page === page && !nextJob.isReplay);
    const request = { id, now: Date.now(), tab, page, action, fields, base, skip_render: isUnseen && !job.heldResult };
    const options = { session, files, browser: this.#host.getBrowserState(), isReadOnly: Boolean(job.heldResult) };
    const result = await connection.runAction({ ...request, ...this.#host.getLocation() }, options);
    if (result) this.#finishJob(job, session, result.reply, result.fault);
    else if (++job.conflictCount === MAX_CONFLICT_COUNT) {
      throw new Error(`${action.name} conflicted with another tab ${MAX_CONFLICT_COUNT} times.`);
    }
  }

  /**
   * @param {Job} job
   * @param {string} session the state that it ran in
   * @param {Reply} reply
   * @param {string} shownFault
   */
  #finishJob(job, session, reply, shownFault) {
    this.#jobs.shift();
    this.#advanceSession(job, session, reply);
    if (this.#store.hasChanges) this.#needsSynchronization = true;
    const nextKeystroke = job.source && this.#jobs.find((other) => other.source === job.source);
    if (reply.is_refused && nextKeystroke) nextKeystroke.base = job.base;
    this.#retainUnsavedDraft(job, session);
    this.#saveDrafts();
    if (reply.error) this.#host.reportError(reply.error);
    if (job.isReplay) return;

    const result = job.heldResult ?? { job, reply };
    if (this.#store.fault !== shownFault) {
      // The reply was rendered before its commit, so its storage warning is wrong.
      this.#jobs.unshift(
        this.#createJob({ action: REFRESH_ACTION, page: job.page, isBackground: true, heldResult: result }),
      );
    } else if (job.heldResult) {
      this.#presentReply(result.job, {
        ...result.reply,
        html: reply.html,
        notice_html: result.reply.html,
        is_cacheable: false,
      });
    } else {
      this.#presentReply(job, reply);
    }
  }

  /** @param {Job} job @param {Reply} reply */
  #presentReply(job, reply) {
    try {
      this.#host.presentReply(job, reply);
    } catch (error) {
      this.#host.reportError(error);
    }
  }

  /**
   * A replayed draft changes this tab's state only if it ran in it.
   * @param {Job} job
   * @param {string} before
   * @param {Reply} reply
   */
  #advanceSession(job, before, { session: after, writes }) {
    for (const other of this.#jobs) if (other.tab === job.tab && other.session === before) other.session = after;
    if (before !== this.session) return;
    this.session = after;
    // A visitor who has done nothing stays a newcomer, who is shown the pre-rendered screens.
    if (!job.isBackground || writes?.length || (before !== after && before !== "")) this.#host.saveSession(after);
  }

  /** @param {Job} job @param {string} session */
  #retainUnsavedDraft(job, session) {
    const lastDraft = this.#unsavedDrafts.at(-1);
    const hasConflictsToKeep = this.#jobs.some((other) => other.action.name === KEEP_CONFLICTS);
    if (!this.#store.hasUnsavedWrites && !hasConflictsToKeep) this.#unsavedDrafts = [];
    else if (job.isDraft && lastDraft && isSameTyping(lastDraft, job) && lastDraft.fields?.value === job.base) {
      Object.assign(lastDraft, { id: job.id, fields: job.fields });
    } else if (job.isDraft) this.#unsavedDrafts.push({ ...job, session });
  }

  #saveDrafts() {
    const jobs = [...this.#unsavedDrafts, ...this.#jobs.filter((job) => job.isDraft)];
    const drafts = jobs.map(({ id, tab, page, session = this.session, action, fields, base }) => ({
      id,
      tab,
      page,
      session,
      action,
      fields,
      base,
    }));
    // After a reload, the tab continues from a draft's result only if it starts in the draft's state.
    if (drafts.length && this.session) this.#host.saveSession(this.session);
    this.#draftStore.saveDrafts(drafts, this.#isClosed);
  }

  /** @param {unknown} error @returns {boolean} false if the engine cannot start */
  #recoverFromError(error) {
    const [job] = this.#jobs;
    if (error instanceof WorkerTerminatedError || !this.#connection) {
      const hadStarted = this.#connection?.hasAnswered;
      this.#connection = undefined;
      if (!hadStarted) return false;
      if (++job.terminationCount < MAX_TERMINATION_COUNT) return true;
    }
    this.#jobs.shift();
    this.#saveDrafts();
    this.#host.reportError(error);
    return true;
  }
}

/** @param {JobInput} first @param {JobInput} second */
const isSameTyping = (first, second) =>
  Boolean(first.isTyping && second.isTyping) &&
  first.source === second.source &&
  JSON.stringify(first.action) === JSON.stringify(second.action);
