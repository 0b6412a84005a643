// Tells screen readers what an action did.
import { createElement } from "./elements.js";

const liveRegion = createElement("div", { id: "honk-announcer", className: "visually-hidden" });
liveRegion.setAttribute("aria-live", "polite");
let previousVerdict = "";

/** A live region is read out only if it was in the document before it changed. */
export const installAnnouncer = () => document.body.append(liveRegion);

/** @param {string} text */
export function announceText(text) {
  if (text) liveRegion.replaceChildren(createElement("p", { textContent: text }));
}

/** Announces the notice, and the character's verdict if it has changed. @param {string} notice */
export function announceResult(notice) {
  const verdict = document.querySelector("#honk [data-verdict]")?.getAttribute("data-verdict") ?? "";
  const hasChanged = previousVerdict && verdict && verdict !== previousVerdict;
  previousVerdict = verdict;
  announceText(`${notice} ${hasChanged ? `The character is now ${verdict}.` : ""}`.trim());
}
