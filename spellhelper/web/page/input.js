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
    if (event.detail === 0) return; // A key pressed it.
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
  const scope = () => document.querySelector("dialog[open]") ?? document;
  addEventListener("keydown", (event) => {
    const isTyping = /** @type {Element} */ (event.target).matches?.("input, textarea, select");
    const isTaken = event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey;
    const [within, selector] = [scope(), `[aria-keyshortcuts~="${CSS.escape(event.key)}" i]`];
    if (isTyping || isTaken || !within.querySelector(selector)) return;
    event.preventDefault();
    const control = () => /** @type {HTMLElement | null} */ (within.querySelector(selector));
    if (!event.repeat) inTurn(() => within === scope() && control()?.click());
  });
}
