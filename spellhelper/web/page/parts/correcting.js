// Checking a reading against its picture, for towers and other grids alike.
import { command, load } from "../api.js";
import { h } from "../dom.js";
import { place, same, tileAt } from "./board.js";
import { button, notice, plural } from "./controls.js";

/** @import { Board, Cell, Warning } from "../types.js" */

/** The part of the player's own picture that a cell was read from. @param {Board} board @param {Cell} cell */
export function crop(board, [row, column]) {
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
  const doubt = board.doubts.find((other) => same(other.cell, cell));
  const tile = tileAt(board, cell);
  const reading = tile ? `${tile.face || "a blank"}${tile.star ? " with a star" : ""}` : "empty";
  return h(
    "div.row.comparison",
    {},
    crop(board, cell),
    h(
      "div.grow",
      {},
      h("strong", {}, doubt?.code === "covered" ? "Covered" : `Read as ${reading}`),
      h("p.small.muted", {}, place(cell), doubt && `: ${doubt.reason}`),
    ),
  );
}

/** @param {Board} board @param {(cell: Cell) => void} correct */
export function doubtList(board, correct) {
  const count = board.doubts.length;
  if (count === 0) {
    return h(
      "div",
      {},
      h("h2", {}, "No tile is in doubt"),
      h("p.small.muted", {}, "Tap any tile to change it."),
    );
  }
  return h(
    "div.stack.doubts",
    {},
    h("h2", {}, `Check ${plural(count, "tile")}`),
    h(
      "div.strip",
      {},
      board.doubts.map(({ cell }) =>
        h("button.doubt", { onclick: () => correct(cell) }, comparison(board, cell)),
      ),
    ),
  );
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
