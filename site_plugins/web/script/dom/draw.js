// Puts a reply's HTML on the page: which typed values stay, the toast, the dialog and the keyboard focus.
import { draftBases, isControl, isControlled, isTextControl, readFields, resetControl } from "./controls.js";
import { morphContent, parseHtml } from "./morph.js";
import { isIncompleteNumber } from "./numbers.js";

const FOCUSABLE_SELECTOR = "input, select, textarea, button, summary, a[href]";

/** The element that had the focus when the dialog opened. @type {Element | null} */
let dialogOpener = null;

/**
 * @param {HTMLElement} root
 * @param {Job} job
 * @param {Reply} reply
 * @param {Set<unknown>} pendingSources elements whose actions have not been answered
 */
export function drawReply(root, job, reply, pendingSources) {
  const focused = document.activeElement;
  const focusRegion = root.contains(focused) ? focused?.parentElement?.closest("section, form, dialog, #honk") : null;
  const focusedText = isTextControl(focused) && isControlled(focused) ? focused : undefined;

  const content = parseHtml(reply.html);
  const isStillTyping = focusedText && keepsTypedValue(focusedText, content, job, reply);
  keepNotice(root, content, job, reply);
  morphContent(
    root,
    content,
    (control) =>
      pendingSources.has(control) || isIncompleteNumber(control) || (control === focusedText && !!isStillTyping),
  );
  root.inert = false;

  const dialog = root.querySelector("dialog");
  if (dialog && !pendingSources.has(dialog) && !dialog.matches(":modal")) {
    dialogOpener ??= focused;
    dialog.removeAttribute("open");
    dialog.showModal();
  } else if (focusRegion && !reply.focus && document.activeElement === document.body) {
    restoreFocus([dialog ? null : dialogOpener, focusRegion, root]);
  }
  if (!dialog) dialogOpener = null;
}

/**
 * Whether the focused control keeps its text although no keystroke is pending.
 * @param {HTMLInputElement | HTMLTextAreaElement} control
 * @param {DocumentFragment} content
 * @param {Job} job
 * @param {Reply} reply
 */
function keepsTypedValue(control, content, job, reply) {
  const rendered = control.id ? content.getElementById(control.id) : null;
  const renderedValue = isTextControl(rendered) ? rendered.defaultValue : undefined;
  if (job.source !== control) return Boolean(job.isBackground) && renderedValue === control.defaultValue;
  if (!job.isTyping) return false;
  // A draft that lost a conflict gives way to the stored text. The engine offers the typed one.
  if (!job.isDraft || reply.is_refused || renderedValue === undefined) return true;
  return collapseWhitespace(renderedValue) === collapseWhitespace(control.value);
}

/** @param {string} text */
const collapseWhitespace = (text) => text.normalize().trim().split(/\s+/).join(" ");

/**
 * Call for each answered job, drawn or not.
 * @param {Job} job
 * @param {Reply} reply
 * @param {Set<unknown>} pendingSources
 */
export function acknowledgeInput({ source, base, fields }, reply, pendingSources) {
  if (!source || pendingSources.has(source)) return;
  if (base !== undefined && reply.is_refused) draftBases.set(source, base);
  if (!(source instanceof HTMLFormElement) || reply.is_refused || reply.error) return;
  // The user may have begun the next entry already.
  const isUnchanged = Object.entries(readFields(source)).every(([name, value]) => (fields?.[name] ?? value) === value);
  for (const control of isUnchanged ? source.querySelectorAll("[name]") : []) {
    if (isControl(control) && !isControlled(control)) resetControl(control);
  }
}

/**
 * A redraw that the user did not ask for does not dismiss the toast.
 * @param {HTMLElement} root @param {DocumentFragment} content @param {Job} job @param {Reply} reply
 */
function keepNotice(root, content, job, reply) {
  if (content.querySelector(".notice")) return;
  const isRefresh = job.isBackground && job.action.name !== "shell.visit";
  const origin = reply.notice_html ? parseHtml(reply.notice_html) : isRefresh ? root : undefined;
  const notice = origin?.querySelector(".notice");
  // Another tab's change may have dropped the step that the button would undo.
  if (origin === root) notice?.querySelector('[data-action="shell.undo"]')?.remove();
  if (notice) ((notice.closest("dialog") && content.querySelector("dialog")) || content).append(notice.cloneNode(true));
}

/**
 * The focused control is gone, so the keyboard continues from the first of `candidates` that remains.
 * @param {(Element | null)[]} candidates
 */
function restoreFocus(candidates) {
  const candidate = candidates.find((element) => element?.isConnected && element !== document.body);
  const target = candidate?.closest("details.menu:not([open])")?.querySelector("summary") ?? candidate;
  if (!(target instanceof HTMLElement)) return;
  if (!target.matches(FOCUSABLE_SELECTOR)) target.tabIndex = -1;
  const top = scrollY; // Chrome on Android ignores preventScroll.
  target.focus({ preventScroll: true });
  if (scrollY !== top) scrollTo({ top });
}

/** Focuses a control, or the first empty field of a list item, and scrolls to it. @param {string} id */
export function focusElement(id) {
  const element = document.getElementById(id);
  if (!element) return;
  element.closest("details")?.setAttribute("open", "");
  const emptyInput = element.matches("li")
    ? [...element.querySelectorAll("input")].find((input) => !input.value)
    : null;
  const target = emptyInput ?? element;
  if (!target.matches(FOCUSABLE_SELECTOR)) target.tabIndex = -1;
  target.focus({ preventScroll: true });
  // The bar stands for the top of a new screen. On a phone it is fixed, and so always in view.
  if (id === "tool-bar") return scrollTo({ top: 0 });
  const { top, bottom, height } = element.getBoundingClientRect();
  const headerHeight = document.querySelector(".md-header")?.clientHeight ?? 0;
  // The scroll margins cover the bars that are fixed over the page.
  const { scrollMarginTop, scrollMarginBottom } = getComputedStyle(element);
  const minTop = Math.max(headerHeight, Number.parseFloat(scrollMarginTop));
  const maxBottom = innerHeight - Math.max(headerHeight, Number.parseFloat(scrollMarginBottom));
  if (top >= minTop && bottom <= maxBottom) return;
  if (height < innerHeight / 2 || element.closest("dialog")) element.scrollIntoView({ block: "center" });
  else scrollBy(0, top - headerHeight);
}
