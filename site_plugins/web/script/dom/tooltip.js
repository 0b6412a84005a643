// Shows an element's `data-explanation` on tap, focus or hover.
import { appendOverlay, createElement, findTarget } from "./elements.js";

const MARGIN_PIXELS = 8;
const tooltip = createElement("div", { id: "honk-tooltip", className: "tooltip" });
tooltip.setAttribute("role", "tooltip");
tooltip.style.position = "fixed";
/** @type {HTMLElement | undefined} */
let anchor;

function hideTooltip() {
  anchor?.removeAttribute("aria-describedby");
  anchor = undefined;
  tooltip.remove();
}

function positionTooltip() {
  if (!anchor) return;
  const { left, top, bottom, width } = anchor.getBoundingClientRect();
  // Its width depends on the space to its right.
  tooltip.style.left = "0";
  const { offsetWidth, offsetHeight } = tooltip;
  const maxLeft = document.documentElement.clientWidth - offsetWidth - MARGIN_PIXELS;
  tooltip.style.left = `${Math.max(MARGIN_PIXELS, Math.min(left + (width - offsetWidth) / 2, maxLeft))}px`;
  tooltip.style.top = `${top > offsetHeight + MARGIN_PIXELS ? top - offsetHeight : bottom}px`;
}

/** @param {Event} event */
function updateTooltip(event) {
  const element = findTarget(event, "[data-explanation]");
  if (event.target === tooltip || (element && element === anchor)) return;
  hideTooltip();
  if (!element?.dataset.explanation) return;
  anchor = element;
  tooltip.textContent = element.dataset.explanation;
  element.setAttribute("aria-describedby", tooltip.id);
  appendOverlay(tooltip);
  positionTooltip();
}

/** Call after a redraw, which may have changed or removed the explanation. */
export function hideOutdatedTooltip() {
  if (anchor && (!anchor.isConnected || anchor.dataset.explanation !== tooltip.textContent)) hideTooltip();
}

export function listenForTooltips() {
  for (const type of ["pointerover", "focusin", "click"]) document.addEventListener(type, updateTooltip);
  document.addEventListener("keydown", ({ key }) => key === "Escape" && hideTooltip());
  document.addEventListener("scroll", positionTooltip, { capture: true, passive: true });
}
