// A grid as a sheet of letters, with words marked as by a highlighter. A large one scrolls, and a
// row is one element, so that ten thousand cells redraw at once.
import { h } from "../dom.js";
import { redraw } from "../store.js";
import { box, place, pointed, same, within } from "./board.js";
import { centre, PITCH } from "./path.js";

/** @import { View } from "../dom.js" */
/** @import { Board, Cell, Tile } from "../types.js" */
/** @typedef {{path: Cell[], colour: number, isFaded: boolean, isChosen: boolean}} Mark */

/** @type {Record<string, Cell>} */
const KEYS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-10, 0],
  PageDown: [10, 0],
  Home: [0, -10],
  End: [0, 10],
};
/** Turning by the golden angle keeps the colours of neighbours in a list far apart. */
const HUE_STEP = 137.5;
/** A larger grid scrolls rather than shrinks. */
const MOST_FITTED = 25;
/** Scripts in which a row can be one text: none joins its letters or runs from the right. */
const ONE_PLAIN_LETTER = /^[!-\u02ff\u0370-\u058f\u3040-\ud7af]$/;

/** @type {Cell} */
let cursor = [0, 0];
/** @type {{tiles?: Board["tiles"], rows: View[]}} */
let drawn = { rows: [] };

/** @param {Tile | null} tile */
const faceOf = (tile) => (tile ? tile.face || "#" : "·");

/** @param {number} colour */
export const hue = (colour) => `--hue: ${(50 + colour * HUE_STEP) % 360}`;

/** @param {Board} board @param {{marks?: Mark[], selected?: Cell | null, onTap: (cell: Cell) => void}} options */
export function letterSheet(board, { marks = [], selected, onTap }) {
  const { tiles, doubts } = board;
  const [rows, columns] = [tiles.length, tiles[0].length];
  if (drawn.tiles !== tiles)
    drawn = { tiles, rows: tiles.map((row, at) => rowView(row.map(faceOf), at)) };
  cursor = within(board, cursor);
  const isDoubtful = doubts.some(({ cell }) => same(cell, cursor));
  const drawing = h(
    "svg.board.sheet",
    {
      class: Math.max(rows, columns) > MOST_FITTED && "large",
      viewBox: `0 0 ${columns * PITCH} ${rows * PITCH}`,
      style: `--columns: ${columns}; --rows: ${rows}`,
      tabindex: 0,
      role: "grid",
      "aria-label": `Grid, ${rows} rows by ${columns} columns`,
      "aria-description": "Arrows move and Enter picks a tile.",
      "aria-activedescendant": `letter-${cursor.join("-")}`,
      /** @param {MouseEvent} event */
      onclick(event) {
        cursor = within(board, pointed(event).cell);
        onTap(cursor);
      },
      /** @param {KeyboardEvent} event */
      onkeydown(event) {
        const step = KEYS[event.key];
        if (step) cursor = within(board, [cursor[0] + step[0], cursor[1] + step[1]]);
        else if (event.key === "Enter") onTap(cursor);
        else return;
        event.preventDefault();
        redraw();
        bringIntoView(/** @type {Element} */ (event.currentTarget), ".cursor", "nearest");
      },
    },
    h(
      "g",
      { "aria-hidden": true },
      h(
        "g",
        {},
        doubts.map(({ cell }) => h("rect.in-doubt", box(cell))),
      ),
      h("g", {}, marks.map(markView)),
      h("g", {}, drawn.rows),
      selected && h("rect.selection", box(selected)),
    ),
    h(
      "g",
      { role: "row" },
      h("rect.cursor", {
        ...box(cursor),
        id: `letter-${cursor.join("-")}`,
        role: "gridcell",
        "aria-label": `${faceOf(tiles[cursor[0]][cursor[1]])}, ${place(cursor)}${isDoubtful ? ", doubtful" : ""}`,
      }),
    ),
  );
  return h("div.board-area.sheet-area", {}, drawing);
}

/** @param {string[]} faces @param {number} row */
function rowView(faces, row) {
  const y = (row + 0.5) * PITCH;
  const xs = faces.map((_, column) => (column + 0.5) * PITCH);
  if (faces.every((face) => ONE_PLAIN_LETTER.test(face))) {
    return h("text", { x: xs.join(" "), y }, faces.join(""));
  }
  const texts = faces.map((face, column) =>
    h("text", { x: xs[column], y, class: [...face].length > 1 && "narrow" }, face),
  );
  return h("g", {}, texts);
}

/** @param {Mark} mark */
function markView({ path, colour, isFaded, isChosen }) {
  const [cx, cy] = centre(path[0]);
  const d = `M${cx} ${cy}L${path.map((cell) => centre(cell).join(" ")).join("L")}`;
  return h(
    "g.mark",
    {
      key: isChosen && d,
      class: [isFaded && "faded", isChosen && "chosen"],
      style: hue(colour),
      mounted: (/** @type {Element} */ mark) => isChosen && bringIntoView(mark, "path", "center"),
    },
    h("path.band", { d }),
    isChosen && h("path.thread", { d }),
    h("circle", { cx, cy, r: 16 }),
  );
}

/** @param {Element} parent @param {string} selector @param {ScrollLogicalPosition} where */
function bringIntoView(parent, selector, where) {
  requestAnimationFrame(() =>
    parent.querySelector(selector)?.scrollIntoView({ block: where, inline: where }),
  );
}
