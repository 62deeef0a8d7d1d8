// Checking a reading against its picture, for towers and other grids alike.
import { command, load } from "../api.js";
import { h } from "../dom.js";
import { doubtAt, isCovered, place, same, tileAt } from "./board.js";
import { button, closeDialog, notice, plural } from "./controls.js";

/** @import { Child } from "../dom.js" */
/** @import { Board, Cell, Warning } from "../types.js" */

/** The part of the player's own picture that a cell was read from. @param {Board} board @param {Cell} cell */
function crop(board, [row, column]) {
  const source = board.picture && load("picture", { of: board.picture }).value;
  if (!source) return null;
  // The picture has a margin of one cell all round.
  const [width, height] = [board.tiles[0].length + 2, board.tiles.length + 2];
  return h(
    "svg.crop",
    {
      viewBox: `${column + 0.7} ${row + 0.7} 1.6 1.6`,
      role: "img",
      "aria-label": `Your picture at ${place([row, column])}`,
    },
    h("image", { href: source, width, height, preserveAspectRatio: "none" }),
    h("rect", { x: column + 1, y: row + 1, width: 1, height: 1, rx: 0.12 }),
  );
}

/** @param {Board} board @param {Cell} cell */
export function comparison(board, cell) {
  const [doubt, covered] = [doubtAt(board, cell), isCovered(board, cell)];
  const tile = tileAt(board, cell);
  const reading = tile ? `${tile.face || "a blank"}${tile.star ? " with a star" : ""}` : "empty";
  return h(
    "div.row.comparison",
    {},
    crop(board, cell),
    h(
      "div.grow",
      {},
      h("strong", {}, covered ? "Covered" : `Read as ${reading}`),
      h("p.small.muted", {}, place(cell), doubt && !covered && `: ${doubt.reason}`),
    ),
  );
}

/** @param {Board} board @param {(cell: Cell) => void} correct @param {Child} aside Beside the heading. */
export function doubtList(board, correct, aside) {
  const count = board.doubts.length;
  const title = count > 0 ? `Check ${plural(count, "tile")}` : "No tile is in doubt";
  const doubts = board.doubts.map(({ cell }) =>
    h("button.doubt", { onclick: () => correct(cell) }, comparison(board, cell)),
  );
  return h(
    "div.stack.doubts",
    {},
    h("div.row", {}, h("h2.grow", {}, title), aside),
    count > 0 ? h("div.strip", {}, doubts) : h("p.small.muted", {}, "Tap any tile to change it."),
  );
}

/**
 * Once a doubtful tile is settled, the next takes its place in the dialog.
 * @param {Board} before @param {Board} after @param {Cell} settled @param {(cell: Cell) => void} correct
 */
export function onToNextDoubt(before, after, settled, correct) {
  const index = before.doubts.findIndex(({ cell }) => same(cell, settled));
  const next =
    index >= 0 && before.doubts.slice(index + 1).find(({ cell }) => doubtAt(after, cell));
  if (next) correct(next.cell);
  else closeDialog();
}

/** Warnings that the page can mend with one press: by code, the label and the command. */
const MENDS = /** @type {Record<string, [string, string]>} */ ({
  "several-grids": ["Next grid", "next-grid"],
  "maybe-square": ["Make it square", "square-grid"],
});

/** @param {Warning[]} warnings */
export function warningList(warnings) {
  return warnings.map(({ code, text }) => {
    const [label, name] = MENDS[code] ?? [];
    return notice(
      text,
      label && button(label, () => command(name, {}, "Reading the board…"), { class: "quiet" }),
    );
  });
}
