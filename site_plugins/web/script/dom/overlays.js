// Closing menus and the dialog.
import { isCompositionKey } from "./composition.js";
import { findTarget, findToolTarget } from "./elements.js";

const findOpenMenus = () => [...document.querySelectorAll("details.menu[open]")];

/** Closes `menu`, and keeps the focus from being lost inside it. @param {Element} menu */
function closeMenu(menu) {
  if (menu.contains(document.activeElement)) menu.querySelector("summary")?.focus({ preventScroll: true });
  menu.removeAttribute("open");
}

/** A menu closes on a choice, on a tap outside it, and on Escape. */
export function manageMenus() {
  document.addEventListener("click", (event) => {
    const isChoice = findTarget(event, "button, a[href], input[type=file]");
    for (const menu of findOpenMenus()) {
      if (isChoice || !event.composedPath().includes(menu)) closeMenu(menu);
    }
  });
  document.addEventListener("keydown", (event) => {
    const menus = event.key === "Escape" && !isCompositionKey(event) ? findOpenMenus() : [];
    menus.forEach(closeMenu);
    // Otherwise the dialog that holds the menu would close too.
    if (menus.length) event.preventDefault();
  });
}

/** @param {MouseEvent} event */
function isOnBackdrop({ target, clientX, clientY }) {
  if (!(target instanceof HTMLDialogElement)) return false;
  const { left, right, top, bottom } = target.getBoundingClientRect();
  return clientX < left || clientX > right || clientY < top || clientY > bottom;
}

/**
 * Closes the dialog on a tap on its backdrop, and reports every closing.
 * @param {(dialog: HTMLElement) => void} onClose
 */
export function manageDialog(onClose) {
  // A text selection that is dragged out of the dialog also ends in a click on the backdrop.
  let startedOnBackdrop = false;
  document.addEventListener("pointerdown", (event) => {
    startedOnBackdrop = isOnBackdrop(event);
  });
  document.addEventListener("click", (event) => {
    if (startedOnBackdrop && isOnBackdrop(event)) /** @type {HTMLDialogElement} */ (event.target).close();
  });
  const handleClose = (/** @type {Event} */ event) => {
    const dialog = findToolTarget(event, "dialog");
    if (dialog) onClose(dialog);
  };
  document.addEventListener("close", handleClose, { capture: true });
}
