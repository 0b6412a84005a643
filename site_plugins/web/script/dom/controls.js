// Reading form controls, and bringing them in line with the engine's HTML.

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */

export const CONTROL_SELECTOR = "input, select, textarea";

/**
 * The text that the next edit of each draft control starts from, where it is not the rendered one.
 * @type {WeakMap<object, string>}
 */
export const draftBases = new WeakMap();

/** @param {unknown} node @returns {node is Control} */
export const isControl = (node) =>
  node instanceof HTMLInputElement || node instanceof HTMLSelectElement || node instanceof HTMLTextAreaElement;

/** @param {unknown} node @returns {node is HTMLInputElement & {type: "checkbox" | "radio"}} */
export const isCheckable = (node) => node instanceof HTMLInputElement && ["checkbox", "radio"].includes(node.type);

/** @param {unknown} node @returns {node is HTMLInputElement | HTMLTextAreaElement} */
export const isTextControl = (node) =>
  node instanceof HTMLTextAreaElement ||
  (node instanceof HTMLInputElement && !isCheckable(node) && node.type !== "file");

/** Whether the engine hears of each change to `control`, and so owns its value. @param {Control} control */
export const isControlled = (control) =>
  "action" in control.dataset || Boolean(control.form?.hasAttribute("data-live"));

/** Returns the value that a lone control sends. @param {Control} control */
export function readValue(control) {
  if (isCheckable(control) && control.type === "checkbox") return control.checked ? "yes" : "";
  return control.value.toWellFormed();
}

/**
 * Returns a form's fields. Values that share a name are joined by newlines.
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} [submitter]
 */
export function readFields(form, submitter) {
  const entries = [...new FormData(form)];
  if (submitter instanceof HTMLButtonElement && submitter.name) entries.push([submitter.name, submitter.value]);
  /** @type {Map<string, string>} */
  const fields = new Map();
  for (const [name, value] of entries) {
    if (typeof value === "string") fields.set(name, fields.has(name) ? `${fields.get(name)}\n${value}` : value);
  }
  return Object.fromEntries(fields);
}

/** @param {HTMLSelectElement} select */
const getDefaultIndex = (select) =>
  Math.max(
    0,
    [...select.options].findIndex((option) => option.defaultSelected),
  );

/** Whether `control` shows something other than what the HTML says. @param {Control} control */
export function isModified(control) {
  if (control instanceof HTMLSelectElement)
    return control.length > 0 && control.selectedIndex !== getDefaultIndex(control);
  if (isCheckable(control)) return control.checked !== control.defaultChecked;
  return isTextControl(control) && control.value !== control.defaultValue;
}

/** Makes `control` show what the HTML says. @param {Control} control */
export function resetControl(control) {
  draftBases.delete(control);
  if (!isModified(control)) return;
  if (control instanceof HTMLSelectElement) control.selectedIndex = getDefaultIndex(control);
  else if (isCheckable(control)) control.checked = control.defaultChecked;
  else control.value = control.defaultValue;
}

/** Returns a function that gives `control` its present value back. @param {Control} control */
export function captureValue(control) {
  const { value } = control;
  const isChecked = isCheckable(control) && control.checked;
  return () => {
    if (isCheckable(control)) control.checked = isChecked;
    else if (control instanceof HTMLSelectElement && ![...control.options].some((option) => option.value === value)) {
      resetControl(control);
    } else if (control.value !== value) control.value = value;
  };
}
