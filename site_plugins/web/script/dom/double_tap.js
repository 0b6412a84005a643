// Ignores the second tap of a double tap, whatever the first one has put under the finger.
import { findTarget } from "./elements.js";

const MAX_INTERVAL_MS = 350;
const MAX_DISTANCE_PIXELS = 24;
/** The longest double-click interval that desktop systems offer by default is 500 ms. */
const MAX_DOUBLE_CLICK_INTERVAL_MS = 1000;
const GUARDED_SELECTOR = "#honk :is(button, [type=checkbox], [type=radio]), a[href]";

/**
 * The last tap that activated a control.
 * @type {{time: number, x: number, y: number, isStepper: boolean} | undefined}
 */
let lastTap;

/** @param {MouseEvent} event */
function isSecondTap(event) {
  if (!lastTap || (lastTap.isStepper && findTarget(event, "[data-repeat]"))) return false;
  const interval = event.timeStamp - lastTap.time;
  const isNear = Math.hypot(event.clientX - lastTap.x, event.clientY - lastTap.y) <= MAX_DISTANCE_PIXELS;
  return isNear && interval < (event.detail === 2 ? MAX_DOUBLE_CLICK_INTERVAL_MS : MAX_INTERVAL_MS);
}

/** @param {MouseEvent} event */
function filterClick(event) {
  // A click from the keyboard or from a script has no position.
  if (event.detail === 0) return;
  if (lastTap && isSecondTap(event)) {
    lastTap.time = event.timeStamp;
    event.preventDefault();
    event.stopImmediatePropagation();
  } else if (findTarget(event, GUARDED_SELECTOR)) {
    const isStepper = Boolean(findTarget(event, "[data-repeat]"));
    lastTap = { time: event.timeStamp, x: event.clientX, y: event.clientY, isStepper };
  } else {
    lastTap = undefined;
  }
}

export function guardDoubleTaps() {
  addEventListener("click", filterClick, { capture: true });
  // Two taps with a key press between them are two gestures.
  const forgetTap = () => {
    lastTap = undefined;
  };
  addEventListener("keydown", forgetTap, { capture: true });
}
