// What a tool shows before the engine has answered: a pre-rendered ready-made character, or the last screen.
import { loadScreen } from "../storage/tab_state.js";
import { parseHtml } from "./morph.js";

/**
 * The ready-made characters' buttons, which remain usable after a redraw has removed them.
 * @type {Map<string, HTMLElement>}
 */
const premadeButtons = new Map();

/** Call before the pre-rendered screen is replaced. @param {HTMLElement} root */
export function collectPremadeButtons(root) {
  for (const button of root.querySelectorAll("[data-premade][data-action]")) {
    premadeButtons.set(button.getAttribute("data-premade") ?? "", /** @type {HTMLElement} */ (button.cloneNode()));
  }
}

/** If the address names a ready-made character, clears it from there and returns the character's button. */
export function takeLinkedPremade() {
  const button = premadeButtons.get(new URLSearchParams(location.hash.slice(1)).get("premade") ?? "");
  if (button) history.replaceState(history.state, "", location.pathname);
  return button;
}

/** @param {HTMLElement} root @param {string} key @returns {boolean} whether the character has a pre-rendered screen */
export function showPremade(root, key) {
  const template = document.getElementById(`premade-${key}`);
  if (!template) return false;
  root.replaceChildren(parseHtml(template.textContent));
  scrollTo({ top: 0 });
  return true;
}

/** @param {HTMLElement} root @param {string} session @returns {boolean} whether a screen was cached for `session` */
export function showCachedScreen(root, session) {
  const html = loadScreen(root.dataset.page ?? "", session);
  if (!html) return false;
  const content = parseHtml(html);
  content.querySelector(".notice")?.remove();
  root.replaceChildren(content);
  return true;
}
