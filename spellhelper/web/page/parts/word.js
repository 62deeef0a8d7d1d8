// One word: its letters in the path's colours, its points, its warnings and its meaning.
import { load } from "../api.js";
import { h } from "../dom.js";
import { along } from "./path.js";

/** @import { Child } from "../dom.js" */
/** @import { Game, Move } from "../types.js" */

/** A longer word takes two rows, or its letters would be too small to read on a phone. */
const MOST_IN_A_ROW = 13;

/** @param {string} word @param {{done?: number, length?: number}} [options] A nudge's word is shorter than its `length`. */
export function spelling(word, { done = 0, length = [...word].length } = {}) {
  const letters = [...word.toUpperCase()];
  const hidden = length > letters.length ? `${length} letters, beginning ` : "";
  const across = length > MOST_IN_A_ROW ? Math.ceil(length / 2) : length;
  return h(
    "div.spelling",
    {
      class: across < length && "long",
      role: "img",
      "aria-label": hidden + letters.join(""),
      style: `--across: ${across}`,
    },
    Array.from({ length }, (_, index) =>
      h(
        "span.letter",
        {
          class: [index < done && "done", !letters[index] && "hidden"],
          style: along(index, length),
        },
        letters[index],
      ),
    ),
  );
}

/** @param {string} word */
export function meaning(word) {
  const { value } = load("meaning", { of: word });
  return h("p.meaning.small.muted", {}, value?.meaning);
}

/** @param {Move} move @param {{done?: number}} options @param {Child[]} more */
export function wordCard(move, { done }, ...more) {
  const notes = move.notes.map((note) => h("span.tag", {}, note));
  return h(
    "div.card.word-card",
    { "aria-live": "polite", class: move.fatal && "fatal" },
    h(
      "div.row",
      {},
      spelling(move.letters, { done, length: move.length }),
      h("strong.points", {}, move.points),
    ),
    h("div.row.notes", {}, notes),
    more,
  );
}

/** The word to play now, with what it is for or else what it means. @param {Game} game @param {number} [done] */
export function hintCard({ hint, plan, revealed }, done) {
  if (!hint) return h("div.card.word-card.muted", {}, "Ask for a letter when you want one.");
  const about = plan?.purpose || (revealed !== null && "Trace the word when you see it.");
  return wordCard(
    hint,
    { done },
    plan && h("h2.tag.place", {}, plan.place),
    about ? h("p.purpose.small", {}, about) : meaning(hint.letters),
  );
}

/** How the board shows a move. @param {Move | null | undefined} move */
export const marksOf = (move) =>
  move && { path: move.path, cleared: move.cleared, length: move.length };
