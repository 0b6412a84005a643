// Reports the engine's state to the user, and in `<html data-engine data-busy>`.
import { removeBanner, showBanner } from "./banner.js";
import { createElement, getToolRoot } from "./elements.js";

const ENGINE_BANNER_ID = "honk-engine";
/** A start that is quicker than this shows no banner. */
const LOADING_BANNER_DELAY_MS = 600;
/** The part of the progress bar that stands for the downloads. */
const DOWNLOAD_FRACTION = 0.9;

const { documentElement } = document;
const progressBar = createElement("progress", {});
progressBar.setAttribute("aria-label", "Loading the rules engine");
/** @type {Set<unknown>} */
const busyReasons = new Set();
/** @type {ReturnType<typeof setTimeout> | undefined} */
let bannerTimer;

/** @param {unknown} reason @param {boolean} isBusy */
export function setBusy(reason, isBusy) {
  if (isBusy) busyReasons.add(reason);
  else busyReasons.delete(reason);
  documentElement.toggleAttribute("data-busy", busyReasons.size > 0);
}

/** Marks the page as busy until `promise` settles. @template T @param {Promise<T>} promise */
export function trackBusy(promise) {
  setBusy(promise, true);
  return promise.finally(() => setBusy(promise, false));
}

export const isEngineReady = () => documentElement.dataset.engine === "ready";

export function reportLoading() {
  documentElement.dataset.engine = "loading";
  removeBanner(ENGINE_BANNER_ID);
  clearTimeout(bannerTimer);
  bannerTimer = setTimeout(
    () => showBanner(ENGINE_BANNER_ID, "Loading the rules engine…").append(progressBar),
    LOADING_BANNER_DELAY_MS,
  );
}

/** @param {number} fraction of the downloads, from 0 to 1 */
export function reportProgress(fraction) {
  progressBar.value = Math.min(fraction, 1) * DOWNLOAD_FRACTION;
}

export function reportReady() {
  getToolRoot()?.removeAttribute("inert");
  if (isEngineReady()) return;
  documentElement.dataset.engine = "ready";
  clearTimeout(bannerTimer);
  removeBanner(ENGINE_BANNER_ID);
  dispatchEvent(new Event("honk:ready"));
}

/** @param {string} cause @param {() => void} retry */
export function reportStartFailure(cause, retry) {
  documentElement.dataset.engine = "failed";
  clearTimeout(bannerTimer);
  let reason = `The rules engine could not start: ${cause.trim().split("\n").at(-1)}.`;
  if (!("WebAssembly" in window)) reason = "The rules engine needs WebAssembly, which this browser has switched off.";
  else if (!navigator.onLine) reason = "The rules engine could not be downloaded, because you are offline.";
  showBanner(ENGINE_BANNER_ID, `${reason} What you have entered is kept.`, { Retry: retry }).classList.add("error");
}

/** @param {unknown} error @param {() => void} retry */
export function reportError(error, retry) {
  console.error(error);
  const text = "That could not be shown. If you are offline, try again when you are not. Your work is kept.";
  showBanner("honk-error", text, { "Try again": retry, Dismiss() {} });
}
