// Fills each `[data-qr]` element with a QR code. The encoder is loaded on first use.
import { qrScriptUrl } from "../site_config.js";
import { trackBusy } from "./status.js";

/** @param {HTMLElement} root */
export function renderQrCodes(root) {
  for (const container of root.querySelectorAll("[data-qr]:not(:has(svg))")) trackBusy(renderQrCode(container));
}

/** @param {Element} container */
async function renderQrCode(container) {
  try {
    /** @type {typeof import("../qr.js")} */
    const encoder = await import(qrScriptUrl.href);
    const text = container.getAttribute("data-qr");
    if (text === null) return;
    container.innerHTML = encoder.renderQrCode(text);
    container.firstElementChild?.setAttribute("aria-hidden", "true");
  } catch {
    container.textContent = "The QR code could not be drawn. Use the link instead.";
  }
}
