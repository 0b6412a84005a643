// Inputs marked `data-complete` are sent only when their number is complete, so that "1,000" never stores 1.

/** Inputs with text that has not been sent. @type {Set<HTMLInputElement>} */
const incompleteInputs = new Set();

/** @param {Element} control */
export const isIncompleteNumber = (control) => control instanceof HTMLInputElement && incompleteInputs.has(control);

/**
 * Notes a keystroke in `input`, and returns whether it has the digit count that completes it.
 * @param {HTMLInputElement} input
 */
export function noteKeystroke(input) {
  incompleteInputs.add(input);
  return /^\d+$/.test(input.value) && input.value.length === Number(input.dataset.complete);
}

/** Returns the inputs with unsent text, which now count as complete. */
export function takeIncompleteNumbers() {
  const inputs = [...incompleteInputs].filter((input) => input.isConnected);
  incompleteInputs.clear();
  return inputs;
}
