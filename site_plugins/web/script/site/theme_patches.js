// Corrections to Material's behaviour, for which it has no setting.
import { findTarget } from "../dom/elements.js";

function patchAccessibility() {
  document.querySelector(".md-search[role=dialog]")?.setAttribute("aria-label", "Search");
  // What scrolls must be reachable by keyboard.
  for (const element of document.querySelectorAll(".md-typeset__scrollwrap, .md-typeset pre > code")) {
    element.setAttribute("tabindex", "0");
  }
}

/**
 * Closes the search and the drawer now. On a phone the theme pins the page while its search is open, and restores the
 * old scroll position some time after a result is chosen, which would undo the scroll to that result.
 */
function closeOverlays() {
  const { body } = document;
  if ("mdScrolllock" in body.dataset) {
    const scrollPosition = -Number.parseInt(body.style.top, 10);
    delete body.dataset.mdScrolllock;
    body.style.top = "";
    scrollTo(0, scrollPosition);
  }
  for (const toggle of document.querySelectorAll("#__search:checked, #__drawer:checked")) {
    /** @type {HTMLElement} */ (toggle).click();
  }
}

/** Call once the document has been parsed. */
export function patchTheme() {
  patchAccessibility();
  const patchAfterTheme = () => window.document$?.subscribe(() => setTimeout(patchAccessibility));
  patchAfterTheme();
  addEventListener("honk:theme-loaded", patchAfterTheme);

  const handleClick = (/** @type {MouseEvent} */ event) => {
    if (findTarget(event, ".md-search-result a[href]") && !event.ctrlKey && !event.metaKey) closeOverlays();
  };
  document.addEventListener("click", handleClick, { capture: true });
  addEventListener("honk:navigated", () => {
    closeOverlays();
    window.location$?.next(new URL(location.href));
    window.document$?.next(document);
  });
}
