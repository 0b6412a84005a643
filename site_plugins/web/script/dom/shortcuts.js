// Keyboard shortcuts: undo and redo, and the shop's search.
import { isCompositionKey } from "./composition.js";
import { isControl, isTextControl } from "./controls.js";
import { findToolTarget, getToolRoot } from "./elements.js";

/** @param {KeyboardEvent} event @param {(name: string) => void} sendAction */
function handleShortcut(event, sendAction) {
  const key = event.key?.toLowerCase();
  const { target } = event;
  const shopSearch = document.getElementById("shop-search");
  if ((event.ctrlKey || event.metaKey) && !event.altKey && (key === "z" || key === "y")) {
    // Text that is not stored has the browser's own undo.
    const isUnstoredText = isTextControl(target) && !target.matches("[data-draft], [data-complete]");
    if (isUnstoredText || !getToolRoot()?.hasAttribute("data-eager")) return;
    event.preventDefault();
    sendAction(key === "y" || event.shiftKey ? "shell.redo" : "shell.undo");
  } else if (
    key === "/" &&
    shopSearch &&
    !isTextControl(target) &&
    !(isControl(target) && target.type.startsWith("select"))
  ) {
    event.preventDefault();
    shopSearch.focus();
  } else if (
    (key === "arrowdown" || key === "arrowup") &&
    shopSearch &&
    findToolTarget(event, "#shop-search, #offers .buy")
  ) {
    const stops = [shopSearch, ...document.querySelectorAll("#offers .buy")];
    const nextStop = stops[stops.indexOf(/** @type {Element} */ (target)) + (key === "arrowdown" ? 1 : -1)];
    event.preventDefault();
    if (nextStop instanceof HTMLElement) nextStop.focus();
  }
}

/** @param {(name: string) => void} sendAction */
export function listenForShortcuts(sendAction) {
  document.addEventListener("keydown", (event) => {
    if (!isCompositionKey(event)) handleShortcut(event, sendAction);
    // The theme takes single letters as shortcuts: "n" would leave the page.
    if (event.defaultPrevented || findToolTarget(event, "*")) event.stopPropagation();
  });
}
