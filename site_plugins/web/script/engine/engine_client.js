// The engine's worker, as one asynchronous call.

/** The worker has stopped, or has failed to start. */
export class WorkerTerminatedError extends Error {}

export class EngineClient {
  #worker;
  /** @type {PromiseWithResolvers<string> | undefined} */
  #pendingCall;
  /** @type {WorkerTerminatedError | undefined} */
  #termination;
  #isWatchingLock = false;

  /**
   * @param {Worker} worker
   * @param {(fraction: number) => void} onProgress called while the runtime downloads
   * @param {() => void} onTermination called if the worker stops between calls
   */
  constructor(worker, onProgress, onTermination) {
    this.#worker = worker;
    const terminateWorker = (/** @type {string} */ cause) => {
      if (this.#termination) return;
      this.#termination = new WorkerTerminatedError(cause);
      worker.terminate();
      if (this.#pendingCall) this.#pendingCall.reject(this.#termination);
      else onTermination();
    };
    worker.onerror = (event) => terminateWorker(event.message || "its script could not be fetched");
    worker.onmessage = ({ data }) => {
      if ("progress" in data) return onProgress(data.progress);
      if ("failed" in data) return terminateWorker(data.failed);
      if (!("reply" in data)) return;
      if (data.lock && !this.#isWatchingLock) {
        // A worker that the browser stops sends no event, but it releases its lock.
        this.#isWatchingLock = true;
        navigator.locks.request(data.lock, () => terminateWorker("the browser stopped it")).catch(() => {});
      }
      this.#pendingCall?.resolve(data.reply);
      this.#pendingCall = undefined;
    };
  }

  /** Resolves with the reply's text. Calls must not overlap. @param {WorkerMessage} message */
  sendMessage(message) {
    if (this.#termination) return Promise.reject(this.#termination);
    this.#pendingCall = createResolvers();
    this.#worker.postMessage(message);
    return this.#pendingCall.promise;
  }
}

/** `Promise.withResolvers`, which Safari has only from 17.4. @returns {PromiseWithResolvers<string>} */
function createResolvers() {
  /** @type {any} */
  const resolvers = {};
  resolvers.promise = new Promise((resolve, reject) => Object.assign(resolvers, { resolve, reject }));
  return resolvers;
}
