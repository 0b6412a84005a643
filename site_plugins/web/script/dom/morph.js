// Updates the tool's DOM to the engine's HTML, without disturbing focus, caret, scroll position or unsent input.
import { Idiomorph } from "idiomorph";
import { CONTROL_SELECTOR, captureValue, isControl, isControlled, isModified, resetControl } from "./controls.js";
import { renderQrCodes } from "./qr_codes.js";

/** @typedef {import("./controls.js").Control} Control */

/** @type {Intl.DateTimeFormat | undefined} */
let timeFormat;

/** Parses the engine's HTML, with its times in the user's locale. @param {string} html */
export function parseHtml(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  for (const time of template.content.querySelectorAll("time[data-time]")) {
    timeFormat ??= new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
    const date = new Date(Number(time.getAttribute("data-time")));
    if (!Number.isNaN(date.getTime())) time.textContent = timeFormat.format(date);
  }
  return template.content;
}

/**
 * @param {HTMLElement} root
 * @param {DocumentFragment} content
 * @param {(control: Control) => boolean} hasNewerValue whether a controlled control's value is newer than `content`
 */
export function morphContent(root, content, hasNewerValue) {
  /** @type {Map<Control, {identity: string, restoreValue: () => void}>} */
  const keptValues = new Map();
  for (const control of findControls(root)) {
    if (isControlled(control) ? hasNewerValue(control) : isModified(control)) {
      keptValues.set(control, { identity: getIdentity(control), restoreValue: captureValue(control) });
    }
  }

  Idiomorph.morph(root, [...content.childNodes], {
    morphStyle: "innerHTML",
    callbacks: {
      beforeNodeMorphed: needsMorphing,
      beforeNodeRemoved: (node) => !(node instanceof HTMLElement && "overlay" in node.dataset),
      // Whether something that is already on the page is open is the user's choice.
      beforeAttributeUpdated: (name, element) => name !== "open" || !element.hasChildNodes(),
    },
  });

  for (const control of findControls(root)) {
    const kept = keptValues.get(control);
    if (kept?.identity === getIdentity(control)) kept.restoreValue();
    else resetControl(control);
  }
  renderQrCodes(root);
}

/** @param {HTMLElement} root */
const findControls = (root) => [...root.querySelectorAll(CONTROL_SELECTOR)].filter(isControl);

/** An element with no id may be reused for a different control. @param {Control} control */
const getIdentity = (control) => `${control.id} ${control.name} ${control.type} ${control.dataset.action}`;

/** Skips equal subtrees, and updates text controls itself. @param {Node} oldNode @param {Node} newNode */
function needsMorphing(oldNode, newNode) {
  if (oldNode.isEqualNode(newNode)) return false;
  if (!(oldNode instanceof Element && newNode instanceof Element)) return true;
  if (oldNode.hasAttribute("data-qr")) return oldNode.getAttribute("data-qr") !== newNode.getAttribute("data-qr");
  if (!(oldNode instanceof HTMLInputElement || oldNode instanceof HTMLTextAreaElement)) return true;

  // Idiomorph would assign `value`, which moves the caret.
  for (const name of oldNode.getAttributeNames()) if (!newNode.hasAttribute(name)) oldNode.removeAttribute(name);
  for (const { name, value } of newNode.attributes)
    if (oldNode.getAttribute(name) !== value) oldNode.setAttribute(name, value);
  if (oldNode.textContent !== newNode.textContent) oldNode.textContent = newNode.textContent;
  return false;
}
