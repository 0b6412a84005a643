// Handing text and files to the user: clipboard, share sheet and download.
import { isInstalledApp, isIos } from "../site_config.js";
import { announceText } from "./announcer.js";
import { showBanner } from "./banner.js";
import { appendOverlay, createElement } from "./elements.js";

const OBJECT_URL_LIFETIME_MS = 60_000;
const CONFIRMATION_MS = 3000;

/** @param {unknown} error @param {string} name */
const hasErrorName = (error, name) => error instanceof DOMException && error.name === name;

/** Copies `text`, or else shows it for copying by hand. @param {string} text */
export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    const banner = showBanner("honk-copy", "Copied.");
    appendOverlay(banner);
    announceText("Copied.");
    setTimeout(() => banner.remove(), CONFIRMATION_MS);
  } catch {
    const banner = showBanner("honk-copy", "This browser would not copy it. Copy it from here.", { Done() {} });
    const textarea = createElement("textarea", { value: text, readOnly: true });
    textarea.setAttribute("aria-label", "Text to copy");
    banner.append(textarea);
    appendOverlay(banner);
    textarea.select();
  }
}

/** Opens the share sheet, or else copies `text`. @param {string} text */
export async function shareText(text) {
  try {
    await navigator.share(/^https?:\S+$/.test(text) ? { url: text } : { text });
  } catch (error) {
    if (!hasErrorName(error, "AbortError")) await copyText(text);
  }
}

/**
 * Gives the user a file. A home-screen app on iOS cannot download reliably, so it uses the share sheet.
 * @param {string} name
 * @param {string[]} parts the file's text
 * @param {() => void} onSaved called only if the file was handed over
 */
export async function saveFile(name, parts, onSaved) {
  if (isIos && isInstalledApp()) {
    const file = new File(parts, name, { type: name.endsWith(".json") ? "application/json" : "text/plain" });
    if (navigator.canShare?.({ files: [file] })) return shareFile(file, onSaved);
    // Whether this download reaches the user cannot be known, so it is not counted.
    return downloadFile(name, parts);
  }
  downloadFile(name, parts);
  onSaved();
}

/** @param {string} name @param {string[]} parts */
function downloadFile(name, parts) {
  const href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  createElement("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), OBJECT_URL_LIFETIME_MS);
}

/** @param {File} file @param {() => void} onSaved */
async function shareFile(file, onSaved) {
  try {
    await navigator.share({ files: [file] });
  } catch (error) {
    if (hasErrorName(error, "AbortError")) return;
    // The share sheet needs a recent tap, and preparing the file may have taken too long.
    const text = hasErrorName(error, "NotAllowedError") ? `${file.name} is ready.` : `${file.name} was not saved.`;
    appendOverlay(showBanner("honk-share", text, { "Save it": () => shareFile(file, onSaved), Cancel() {} }));
    return;
  }
  onSaved();
}
