// Input-method composition, as for Korean or Japanese. A redraw or a shortcut in its course would corrupt the text.

/** @type {Element | undefined} */
let composingElement;

export const isComposing = () => composingElement !== undefined && composingElement === document.activeElement;

/** Safari sends the key that ends a composition afterwards, with this key code. @param {KeyboardEvent} event */
export const isCompositionKey = (event) => event.isComposing || event.keyCode === 229 || isComposing();

/** Ends the composition, keeping its text. A tap on a button does not do so in every browser. */
export function finishComposition() {
  if (isComposing() && composingElement instanceof HTMLElement) composingElement.blur();
}

/** @param {(element: Element) => void} onEnd */
export function watchComposition(onEnd) {
  document.addEventListener("compositionstart", ({ target }) => {
    composingElement = target instanceof Element ? target : undefined;
  });
  for (const type of ["compositionend", "focusout"]) {
    document.addEventListener(type, ({ target }) => {
      if (!composingElement || target !== composingElement) return;
      const element = composingElement;
      composingElement = undefined;
      onEnd(element);
    });
  }
}
