// A list of words to choose from: a column on a wide screen, a strip under the thumb on a phone.
import { h } from "../dom.js";

/** @import { Child } from "../dom.js" */

/**
 * @param {{word: string, figure: string, warned: boolean, fatal?: boolean}[]} items
 * @param {number} chosen
 * @param {(index: number) => void} choose
 * @param {string} contents Changes when the list is a new one, which starts again from its top.
 * @param {Child} [last]
 */
export function wordList(items, chosen, choose, contents, last) {
  const options = items.map(({ word, figure, warned, fatal }, index) =>
    h(
      "li",
      {},
      h(
        "button",
        {
          "aria-pressed": index === chosen,
          tabindex: index === chosen ? 0 : -1,
          onclick: () => choose(index),
        },
        h("span.word", {}, word.toUpperCase()),
        fatal
          ? h("span.tag.fatal", {}, "loses")
          : warned && h("span.flag", { role: "img", "aria-label": "has a warning" }, "!"),
        h("span.figure", {}, figure),
      ),
    ),
  );
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    const step = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 }[event.key];
    if (!step || !items[chosen + step]) return;
    event.preventDefault();
    choose(chosen + step);
    const list = /** @type {HTMLElement} */ (event.currentTarget);
    list.querySelectorAll("button")[chosen + step].focus();
  };
  return h(
    "ol.strip.words",
    { key: contents, "aria-label": "Words", onkeydown },
    options,
    last && h("li", {}, last),
  );
}
