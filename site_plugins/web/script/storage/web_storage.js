// Access to localStorage or sessionStorage that never throws. Either may be full or forbidden; IndexedDB holds the
// records, and reports its own failures.

export class WebStorage {
  #getStorage;

  /** @param {() => Storage} getStorage */
  constructor(getStorage) {
    this.#getStorage = getStorage;
  }

  /** @param {string} key */
  readText(key) {
    return ignoreErrors(() => this.#getStorage().getItem(key)) ?? undefined;
  }

  /** Returns undefined if the item is missing or is not JSON. @param {string} key @returns {any} */
  readJson(key) {
    return ignoreErrors(() => JSON.parse(this.readText(key) ?? "null")) ?? undefined;
  }

  /** @param {string} key @param {string} text */
  writeText(key, text) {
    ignoreErrors(() => this.#getStorage().setItem(key, text));
  }

  /** @param {string} key */
  removeItem(key) {
    ignoreErrors(() => this.#getStorage().removeItem(key));
  }

  /** @param {string} prefix */
  listKeys(prefix) {
    return ignoreErrors(() => Object.keys(this.#getStorage()).filter((key) => key.startsWith(prefix))) ?? [];
  }
}

/** @template T @param {() => T} callback */
function ignoreErrors(callback) {
  try {
    return callback();
  } catch {
    return undefined;
  }
}
