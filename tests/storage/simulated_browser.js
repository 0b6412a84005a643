// One browser profile with seeded faults: IndexedDB, localStorage, locks and a broadcast channel, shared by its tabs.
import { IDBFactory, IDBKeyRange } from "fake-indexeddb";

globalThis.IDBKeyRange = IDBKeyRange;

export const NAMESPACE = "honk:/";

/** Returns a function like `Math.random` that depends only on `seed` (mulberry32). */
export function createRng(seed) {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let bits = Math.imul(state ^ (state >>> 15), state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  };
}

/** Waits for `count` turns of the event loop. fake-indexeddb does one step of a transaction in each. */
export async function waitTicks(count) {
  for (let tick = 0; tick < count; tick++) await new Promise(setImmediate);
}

export class SimulatedBrowser {
  factory = new IDBFactory();
  localItems = {};
  /** @type {Set<TabProcess>} */
  processes = new Set();
  /** While set, every `put` fails. */
  isFull = false;
  /** While set, no connection can be opened. */
  isUnreachable = false;
  /** The probability that a committed transaction is reported as a lost connection. */
  hiddenCommitRate = 0;

  constructor(rng) {
    this.rng = rng;
  }

  startProcess() {
    const tabProcess = new TabProcess(this);
    this.processes.add(tabProcess);
    return tabProcess;
  }

  /** Stores `values`, by key, without any fault. */
  writeValues(values) {
    return this.#runTransaction("readwrite", (store) => {
      for (const [key, value] of Object.entries(values)) store.put(value, key);
    });
  }

  /** Returns the stored texts, by key. */
  async readTexts() {
    const [keys, values] = await this.#runTransaction("readonly", (store) => [store.getAllKeys(), store.getAll()]);
    const entries = keys.result.map((key, index) => [key, values.result[index].text]);
    return Object.fromEntries(entries.filter(([key]) => !key.startsWith("meta:")));
  }

  deleteDatabase() {
    return new Promise((resolve) => {
      this.factory.deleteDatabase(NAMESPACE).onsuccess = resolve;
    });
  }

  #runTransaction(mode, callback) {
    return new Promise((resolve) => {
      const request = this.factory.open(NAMESPACE);
      request.onupgradeneeded = () => request.result.createObjectStore("records");
      request.onsuccess = () => {
        const transaction = request.result.transaction("records", mode);
        const result = callback(transaction.objectStore("records"));
        transaction.oncomplete = () => resolve(result);
        request.result.close();
      };
    });
  }
}

/** The browser's services as one tab sees them. Once the tab is terminated, nothing that it does has an effect. */
class TabProcess {
  isAlive = true;
  hasSeenStorageError = false;
  lockNames = new Set();
  onBroadcast = () => {};
  #browser;
  #connections = [];
  #transactions = new Set();

  constructor(browser) {
    this.#browser = browser;
    this.indexedDB = { open: (name) => this.#openDatabase(name) };
    this.locks = {
      request: async (name) => this.lockNames.add(name),
      query: async () => {
        await waitTicks(1);
        return { held: [...browser.processes].flatMap((other) => [...other.lockNames].map((name) => ({ name }))) };
      },
    };
    const methods = {
      getItem: (key) => browser.localItems[key] ?? null,
      setItem: (key, text) => this.isAlive && Object.assign(browser.localItems, { [key]: text }),
      removeItem: (key) => this.isAlive && delete browser.localItems[key],
    };
    this.localStorage = new Proxy(browser.localItems, { get: (_, name) => methods[name] });
  }

  /** Delivers `keys` to each other tab after a random delay. A frozen tab misses some. */
  broadcastKeys(keys) {
    const { processes, rng } = this.#browser;
    for (const other of this.isAlive ? processes : []) {
      if (other === this || rng() < 0.2) continue;
      waitTicks(Math.floor(rng() * 12)).then(() => other.isAlive && other.onBroadcast(keys));
    }
  }

  /** Closes the tab's connections and aborts their transactions, as iOS does to a background tab. */
  dropConnections() {
    for (const transaction of this.#transactions) {
      try {
        transaction.abort();
      } catch {
        // It is already committing.
      }
    }
    for (const connection of this.#connections.splice(0)) connection.close();
  }

  terminate() {
    this.isAlive = false;
    this.#browser.processes.delete(this);
    this.dropConnections();
  }

  #openDatabase(name) {
    if (!this.isAlive) return {};
    if (this.#browser.isUnreachable) throw this.#createError("UnknownError");
    const request = this.#browser.factory.open(name);
    request.addEventListener("success", () => this.#injectFaults(request.result));
    return request;
  }

  #createError(name) {
    this.hasSeenStorageError = true;
    return new DOMException("Simulated storage error", name);
  }

  #injectFaults(connection) {
    this.#connections.push(connection);
    if (!this.isAlive) connection.close();
    const startTransaction = connection.transaction.bind(connection);
    connection.transaction = (storeName, mode) => {
      const transaction = startTransaction(storeName, mode);
      const store = transaction.objectStore(storeName);
      const put = store.put.bind(store);
      store.put = (value, key) => {
        if (this.#browser.isFull) throw this.#createError("QuotaExceededError");
        return put(value, key);
      };
      this.#transactions.add(transaction);
      transaction.addEventListener("abort", () => this.#transactions.delete(transaction));
      transaction.addEventListener("complete", () => {
        this.#transactions.delete(transaction);
        if (mode === "readwrite" && this.#browser.rng() < this.#browser.hiddenCommitRate) {
          transaction.oncomplete = transaction.onabort;
        }
      });
      return transaction;
    };
  }
}
