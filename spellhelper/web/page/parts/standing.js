// How the game stands, as every screen that suggests a word must say.
import { command } from "../api.js";
import { h } from "../dom.js";
import { go } from "../store.js";
import { boardView } from "./board.js";
import { button, closing, notice, openDialog, placard, plural, sheet } from "./controls.js";

/** @import { Options } from "./board.js" */
/** @import { Game, Place } from "../types.js" */

/** The danger, and the most pressing of what the player can mend. @param {Game} game */
export function cautions({ board, warnings, danger, unsure, unlisted: word }) {
  /** @param {string} text @param {string} label @param {() => unknown} action */
  const offer = (text, label, action) =>
    notice(text, button(label, action, { class: "quiet tucked" }));
  const hidden = board.tiles.flat().filter((tile) => tile?.face === "?").length;
  const doubts = board.doubts.length;
  const trouble = hidden
    ? `${plural(hidden, "tile")} not seen.`
    : (warnings[0]?.cause ?? (doubts > 0 && `${plural(doubts, "tile")} may be misread.`));
  return [
    danger && h("div.notice.danger", { role: "alert" }, danger),
    (trouble && offer(trouble, "Check", () => go("board"))) ||
      (unsure && offer("Which word did you play?", "Choose", () => askWhichWord(unsure))) ||
      (word &&
        offer(`${word.toUpperCase()} is not in the word list.`, "Add it", () =>
          command("add-word", { word }),
        )),
  ];
}

/** @param {Place} place */
export function askWhichWord({ turns, choices }) {
  const choose = (/** @type {number} */ index) => closing(command("choose-word", { turns, index }));
  openDialog(({ game }) =>
    sheet(
      "Which word did you play?",
      h("p.muted", {}, game?.score_note),
      choices.map((label, index) => button(label, () => choose(index))),
    ),
  );
}

/** The board or, once it is empty, a cheer in its place. @param {Game} game @param {Options} [options] */
export function boardOrCheer({ board, is_over, rises }, options) {
  if (is_over && !board.tiles.flat().some(Boolean)) {
    return placard("star", "Cleared!", "Not a tile is left.");
  }
  return boardView(board, { ...options, whole: rises });
}

/** In the place of a word: the game's end, or the advice to pass. @param {Game} game */
export function statusCard({ status, plan, summary, should_pass }) {
  return h(
    "div.card.word-card",
    { role: "status" },
    h("h2", {}, status || plan?.place),
    h("p.small.muted", {}, should_pass ? plan?.purpose : summary),
  );
}
