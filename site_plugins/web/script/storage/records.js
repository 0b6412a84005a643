// The keys and values of the object store, and reading them. Only Python knows what a record's text means.
import { promisifyRequest } from "idb-keyval";

/**
 * The record whose absence, or whose different `replica`, shows that the database was cleared.
 * @typedef {object} Marker
 * @property {string} replica the database's random id
 * @property {number} commitCount
 * @property {string[]} revs the revisions of the latest commits
 */

export const MARKER_KEY = "meta:database";
const VERSION_PREFIX = "version:";

/** Whether tabs keep the record in memory, and guard writes to it. @param {IDBValidKey} key @returns {key is string} */
export const isCachedKey = (key) => typeof key === "string" && !isVersionKey(key) && !key.startsWith("meta:");

/** @param {string} key */
export const isVersionKey = (key) => key.startsWith(VERSION_PREFIX);

/** Whether the record is a document, of whatever kind. @param {string} key */
export const isDocumentKey = (key) => isCachedKey(key) && !key.startsWith("note:");

/** Returns the ranges on both sides of the versions, which hold every cached key. */
export const getCachedRanges = () => [
  IDBKeyRange.upperBound(VERSION_PREFIX, true),
  IDBKeyRange.lowerBound(`${VERSION_PREFIX}\uffff`, true),
];

/** @param {string} prefix */
export const getPrefixRange = (prefix) => IDBKeyRange.bound(prefix, `${prefix}\uffff`);

/**
 * Converts a stored value to a record. A value of any other shape becomes text, which Python reports as damaged.
 * @param {any} value
 * @returns {StoredRecord}
 */
export const normalizeValue = (value) => ({
  rev: value?.rev,
  text: typeof value?.text === "string" ? value.text : String(JSON.stringify(value)),
  summary: typeof value?.summary === "string" ? value.summary : "",
  writeCount: Number(value?.writeCount) || 0,
});

/** @param {IDBObjectStore} store @returns {Promise<Marker | undefined>} */
export async function readMarker(store) {
  const marker = await promisifyRequest(store.get(MARKER_KEY));
  return typeof marker?.replica === "string" && Array.isArray(marker.revs) ? marker : undefined;
}

/** @param {IDBObjectStore} store @param {IDBKeyRange} range @returns {Promise<Map<string, StoredRecord>>} */
export async function readRange(store, range) {
  const [keys, values] = await Promise.all([
    promisifyRequest(store.getAllKeys(range)),
    promisifyRequest(store.getAll(range)),
  ]);
  return new Map(keys.flatMap((key, index) => (typeof key === "string" ? [[key, normalizeValue(values[index])]] : [])));
}

/** @param {IDBObjectStore} store @param {string[]} keys @returns {Promise<Map<string, StoredRecord | undefined>>} */
export async function readKeys(store, keys) {
  const values = await Promise.all(keys.map((key) => promisifyRequest(store.get(key))));
  return new Map(
    keys.map((key, index) => [key, values[index] === undefined ? undefined : normalizeValue(values[index])]),
  );
}

/**
 * Deletes all but the last `keepCount` records under each prefix.
 * @param {IDBObjectStore} store
 * @param {Iterable<[prefix: string, keepCount: number]>} trims
 */
export async function trimPrefixes(store, trims) {
  const trimPrefix = async (/** @type {[string, number]} */ [prefix, keepCount]) => {
    const keys = await promisifyRequest(store.getAllKeys(getPrefixRange(prefix)));
    for (const key of keys.slice(0, Math.max(0, keys.length - keepCount))) store.delete(key);
  };
  await Promise.all([...trims].map(trimPrefix));
}
