// The tab's persisted state and the last screens, in web storage, where a page can read them before its first paint.
import { buildId, storageNamespace } from "../site_config.js";
import { WebStorage } from "./web_storage.js";

export const sharedStorage = new WebStorage(() => localStorage);
const tabStorage = new WebStorage(() => sessionStorage);
const SCREENS_KEY = `${storageNamespace}:screens`;
const FAULT_EPOCH_KEY = `${storageNamespace}:fault-epoch`;

/** Returns this tab's state, or for a new tab the last active tab's. It is empty for a newcomer. */
export const loadSession = () =>
  tabStorage.readText(storageNamespace) ?? sharedStorage.readText(storageNamespace) ?? "";

/** @param {string} session */
export function saveSession(session) {
  tabStorage.writeText(storageNamespace, session);
  sharedStorage.writeText(storageNamespace, session);
}

/**
 * Returns the cached HTML of `page`, if it is of this build and this tab state.
 * @param {string} page
 * @param {string} session
 */
export function loadScreen(page, session) {
  const screen = sharedStorage.readJson(SCREENS_KEY)?.[page];
  return screen?.stamp === buildId + session ? String(screen.html) : undefined;
}

/** @param {{page: string, session: string, html: string}} screen */
export function saveScreen({ page, session, html }) {
  const screens = { ...sharedStorage.readJson(SCREENS_KEY), [page]: { stamp: buildId + session, html } };
  sharedStorage.writeText(SCREENS_KEY, JSON.stringify(screens));
}

/** Call after any commit: a cached screen may show the records that it changed. */
export const clearScreens = () => sharedStorage.removeItem(SCREENS_KEY);

/** Returns a text that changes after a write has failed. The engine derives its replica ids from it. */
export const loadFaultEpoch = () => sharedStorage.readText(FAULT_EPOCH_KEY) ?? "";

/** A write that failed may still be shared, so its dot must not be used again. @param {string} epoch */
export const saveFaultEpoch = (epoch) => sharedStorage.writeText(FAULT_EPOCH_KEY, epoch);
