// The IndexedDB connection: opened on demand, and reopened when the browser closes it.
import { promisifyRequest } from "idb-keyval";

const STORE_NAME = "records";
const MAX_ATTEMPT_COUNT = 3;

/** @param {unknown} error */
export const isQuotaError = (error) => error instanceof DOMException && error.name === "QuotaExceededError";

export class Database {
  #name;
  #getFactory;
  /** @type {Promise<IDBDatabase> | undefined} */
  #connection;

  /** @param {string} name @param {() => IDBFactory} getFactory throws where the browser forbids storage */
  constructor(name, getFactory = () => indexedDB) {
    this.#name = name;
    this.#getFactory = getFactory;
  }

  /**
   * Runs `callback` in one transaction, and resolves with its result once the transaction has completed.
   * After any error but a quota error, the connection is reopened and `callback` runs again. A lost connection can
   * hide a commit, so `callback` must be idempotent.
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(store: IDBObjectStore) => Promise<T> | T} callback
   * @returns {Promise<T>}
   */
  async runTransaction(mode, callback) {
    for (let attempt = 1; ; attempt++) {
      this.#connection ??= this.#openConnection();
      const connection = this.#connection;
      try {
        return await runOnce(await connection, mode, callback);
      } catch (error) {
        if (this.#connection === connection) this.#closeConnection();
        if (isQuotaError(error) || attempt === MAX_ATTEMPT_COUNT) throw error;
      }
    }
  }

  async #openConnection() {
    const request = this.#getFactory().open(this.#name);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE_NAME);
    const connection = await promisifyRequest(request);
    // An open connection would block the database's deletion.
    connection.onversionchange = () => connection.close();
    return connection;
  }

  #closeConnection() {
    this.#connection?.then((connection) => connection.close()).catch(() => {});
    this.#connection = undefined;
  }
}

/**
 * @template T
 * @param {IDBDatabase} connection
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => Promise<T> | T} callback
 */
async function runOnce(connection, mode, callback) {
  const transaction = connection.transaction(STORE_NAME, mode);
  const completion = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error ?? new DOMException("Transaction aborted", "AbortError"));
  });
  const runCallback = async () => {
    try {
      return await callback(transaction.objectStore(STORE_NAME));
    } catch (error) {
      abortTransaction(transaction);
      throw transaction.error ?? error;
    }
  };
  const [result] = await Promise.all([runCallback(), completion]);
  return result;
}

/** @param {IDBTransaction} transaction */
function abortTransaction(transaction) {
  try {
    transaction.abort();
  } catch {
    // It has already finished.
  }
}
