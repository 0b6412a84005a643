// Turns clicks, form submissions and input into actions, as the `data-action` and `data-live` attributes say.
import { finishComposition, isComposing, watchComposition } from "./composition.js";
import { CONTROL_SELECTOR, draftBases, isControl, isTextControl, readFields, readValue } from "./controls.js";
import { findToolTarget, readAction } from "./elements.js";
import { noteKeystroke, takeIncompleteNumbers } from "./numbers.js";
import { trackBusy } from "./status.js";

/**
 * @typedef {object} ActionSink
 * @property {(input: JobInput) => void} enqueueAction
 * @property {() => readonly Job[]} getPendingJobs
 * @property {() => Promise<void>} waitUntilIdle
 */

/** @param {ActionSink} sink @param {import("./controls.js").Control} control */
function sendControl(sink, control) {
  const isTyping = isTextControl(control) && !("complete" in control.dataset);
  if (!("action" in control.dataset)) {
    const { form } = control;
    const name = form?.getAttribute("data-live");
    if (form && name)
      sink.enqueueAction({ action: readAction(form, name), fields: readFields(form), source: control, isTyping });
    return;
  }
  const value = readValue(control);
  const isDraft = "draft" in control.dataset;
  let base;
  if (isDraft && isTextControl(control)) {
    base = draftBases.get(control) ?? control.defaultValue;
    draftBases.set(control, value);
  }
  sink.enqueueAction({ action: readAction(control), fields: { value }, base, source: control, isTyping, isDraft });
}

/** Sends the input that is still being typed, so that the next action sees it. @param {ActionSink} sink */
export function flushInput(sink) {
  finishComposition();
  for (const input of takeIncompleteNumbers()) sendControl(sink, input);
}

/**
 * Sends a button's or a form's action, unless the same one is still pending.
 * @param {ActionSink} sink
 * @param {HTMLElement} element
 * @param {Fields} [fields]
 * @param {HTMLElement | null} [button] the button that submitted the form `element`
 */
export function sendElement(sink, element, fields, button) {
  flushInput(sink);
  const action = readAction(element);
  const identity = JSON.stringify([action, fields]);
  const lastJob = sink.getPendingJobs().findLast((job) => !job.isBackground);
  const isRepeatable = "repeat" in (button ?? element).dataset;
  if (!isRepeatable && lastJob && JSON.stringify([lastJob.action, lastJob.fields]) === identity) return;
  sink.enqueueAction({ action, fields, source: element, isDraft: "draft" in element.dataset });
}

/** @param {ActionSink} sink @param {HTMLFormElement} form @param {HTMLElement | null} submitter */
async function submitForm(sink, form, submitter) {
  // The form's action may depend on a search whose results have not been drawn yet.
  const isOwnSearch = (/** @type {Job} */ { source, isTyping }) =>
    isTyping && isControl(source) && source.form === form && "action" in source.dataset;
  if (sink.getPendingJobs().some(isOwnSearch)) await trackBusy(sink.waitUntilIdle());
  if (form.isConnected) sendElement(sink, form, readFields(form, submitter), submitter);
}

/** @param {ActionSink} sink @param {unknown} control */
function handleInput(sink, control) {
  if (!isControl(control) || control.type === "file") return;
  if (control instanceof HTMLInputElement && "complete" in control.dataset) {
    if (noteKeystroke(control) && !isComposing()) flushInput(sink);
  } else if (!isComposing() || "draft" in control.dataset) {
    // Android keyboards compose every word, so a draft does not wait for the composition's end.
    sendControl(sink, control);
  }
}

/** @param {ActionSink} sink @param {() => void} onCompositionEnd */
export function listenForActions(sink, onCompositionEnd) {
  document.addEventListener("click", (event) => {
    const button = findToolTarget(event, "button[data-action]");
    if (!(button instanceof HTMLButtonElement)) return;
    event.preventDefault();
    sendElement(sink, button, "fields" in button.dataset && button.form ? readFields(button.form, button) : undefined);
  });
  document.addEventListener("submit", (event) => {
    const form = findToolTarget(event, "form:not([method=dialog])");
    if (!(form instanceof HTMLFormElement)) return;
    event.preventDefault();
    if (form.hasAttribute("data-action")) submitForm(sink, form, event.submitter);
  });
  document.addEventListener("input", (event) => handleInput(sink, findToolTarget(event, CONTROL_SELECTOR)));
  watchComposition((element) => {
    if (element.closest("#honk")) handleInput(sink, element);
    onCompositionEnd();
  });

  for (const type of ["change", "focusout"]) {
    document.addEventListener(type, (event) => findToolTarget(event, "input[data-complete]") && flushInput(sink));
  }
  document.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !isComposing() && findToolTarget(event, "input[data-complete]")) flushInput(sink);
  });
  document.addEventListener("visibilitychange", () => document.hidden && flushInput(sink));
  addEventListener("pagehide", () => flushInput(sink));
}
