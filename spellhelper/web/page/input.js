// What holds for every tap and every key, whatever the screen.
import { inTurn } from "./api.js";

const DOUBLE_TAP_MILLISECONDS = 400;
const DOUBLE_TAP_PIXELS = 20;

/**
 * The second tap of a double tap does nothing, even if the first has put another button there.
 * @param {Document} page
 */
export function guardDoubleTaps(page) {
  /** @type {{time: number, x: number, y: number, control: Element | null}} */
  let last = { time: -Infinity, x: 0, y: 0, control: null };
  const guard = (/** @type {MouseEvent} */ event) => {
    const target = /** @type {Element} */ (event.target);
    if (event.detail === 0 || target.closest("label")) return; // A key, or a click passed on.
    const [control, x, y] = [target.closest("button"), event.clientX, event.clientY];
    const isNear = Math.hypot(x - last.x, y - last.y) < DOUBLE_TAP_PIXELS;
    const isSoon = event.timeStamp - last.time < DOUBLE_TAP_MILLISECONDS;
    if (isSoon && (isNear || (control && control === last.control))) {
      event.preventDefault();
      event.stopPropagation();
    } else last = { time: event.timeStamp, x, y, control };
  };
  page.addEventListener("click", guard, { capture: true });
}

/** A control says which key presses it, by `aria-keyshortcuts`. Keys wait their turn. */
export function takeShortcuts() {
  /** @param {string} key */
  const controlFor = (key) =>
    (document.querySelector("dialog[open]") ?? document).querySelector(
      `[aria-keyshortcuts~="${CSS.escape(key)}" i]`,
    );
  addEventListener("keydown", (event) => {
    const isTyping = /** @type {Element} */ (event.target).matches?.("input, textarea, select");
    const isTaken = event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey;
    if (isTyping || isTaken || !controlFor(event.key)) return;
    event.preventDefault();
    if (!event.repeat) inTurn(() => /** @type {HTMLElement} */ (controlFor(event.key))?.click());
  });
}
