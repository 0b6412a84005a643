// Small helpers for finding and creating elements.

/** Returns the element that the engine renders into, if the page has one. */
export const getToolRoot = () => document.getElementById("honk");

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tagName
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export const createElement = (tagName, properties) => Object.assign(document.createElement(tagName), properties);

/**
 * Returns the event's target or its nearest ancestor that matches `selector`.
 * @param {Event} event
 * @param {string} selector
 */
export function findTarget(event, selector) {
  const element = event.target instanceof Element ? event.target.closest(selector) : null;
  return element instanceof HTMLElement ? element : null;
}

/** As `findTarget`, for elements inside the tool. @param {Event} event @param {string} selector */
export const findToolTarget = (event, selector) => findTarget(event, `#honk :is(${selector})`);

/** Returns the action that `element` is bound to. @param {HTMLElement} element @returns {Action} */
export const readAction = (element, name = element.dataset.action ?? "") => ({
  name,
  arguments: JSON.parse(element.dataset.arguments || "{}"),
});

/** Runs `callback` once the whole document has been parsed. @param {() => void} callback */
export function runWhenParsed(callback) {
  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", callback);
  else callback();
}

/**
 * Adds an element of the scripts' own to the open dialog, outside which everything is inert, or else to the body.
 * @param {HTMLElement} element
 */
export function appendOverlay(element) {
  element.dataset.overlay = "";
  (document.querySelector("dialog[open]") ?? document.body).append(element);
}
