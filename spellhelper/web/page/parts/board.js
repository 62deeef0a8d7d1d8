// The board: drawn, tapped, dragged over, and worked from the keyboard.
import { h } from "../dom.js";
import { redraw } from "../store.js";
import { centre, pathDrawing, PITCH } from "./path.js";

/** @import { Board, Cell, Tile } from "../types.js" */

/**
 * @typedef {object} Options
 * @property {Cell[]} [path]
 * @property {number} [length] The whole word's, when `path` is only its start.
 * @property {number} [done] How many of the path's tiles the player has been over.
 * @property {Cell[]} [cleared] Tiles that go with the word.
 * @property {Cell[]} [saved] Tiles that a later word needs.
 * @property {boolean} [whole] Keep the empty rows at the top.
 * @property {Cell | null} [selected]
 * @property {(cell: Cell) => void} [onTap]
 * @property {(path: Cell[]) => void} [onTrace] Makes the board draggable.
 */

const MARGIN = 4;
const FEWEST_ROWS = 6;
/** A finger takes a tile only this near its middle, so that it can cut across corners. */
const GRIP = 0.42 * PITCH;
const STAR = "M0-18L5.3-7.3 17.1-5.6 8.6 2.8 10.6 14.6 0 9-10.6 14.6-8.6 2.8-17.1-5.6-5.3-7.3z";
/** @type {Record<string, Cell>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** The tiles under the finger so far. @type {Cell[]} */
let trace = [];
/** @type {Cell} */
let cursor = [0, 0];
/** Whether the last press stayed on one tile. */
let isTap = true;

/** @param {Cell | null | undefined} a @param {Cell | null | undefined} b */
export const same = (a, b) => !!a && !!b && a[0] === b[0] && a[1] === b[1];
/** @param {Cell} cell */
export const place = ([row, column]) => `row ${row + 1}, column ${column + 1}`;
/** The letters being dragged over. @param {Board} board */
export const tracedWord = (board) => trace.map((cell) => tileAt(board, cell)?.face).join("");
/** @param {Board} board @param {Cell} cell */
export const tileAt = (board, [row, column]) => board.tiles[row]?.[column] ?? null;

/** @param {Board} board @param {Cell} cell */
export const doubtAt = (board, cell) => board.doubts.find((doubt) => same(doubt.cell, cell));
/** @param {Board} board @param {Cell} cell */
export const isCovered = (board, cell) => tileAt(board, cell)?.face === "?";

/** @param {Board} board @param {Options} [options] */
export function boardView(board, options = {}) {
  const [rows, columns] = [board.tiles.length, board.tiles[0].length];
  const tracing = options.onTrace && trace.length > 0;
  const path = tracing ? trace : (options.path ?? []);
  const marks = tracing ? {} : options;
  const active = options.onTap || options.onTrace;
  const first = options.whole ? 0 : firstRowShown(board);
  const [width, height] = [columns * PITCH + 2 * MARGIN, (rows - first) * PITCH + 2 * MARGIN];
  const top = first * PITCH - MARGIN;
  cursor = within(board, [Math.max(cursor[0], first), cursor[1]]);
  const drawing = h(
    "svg.board",
    {
      class: [path.length > 0 && !tracing && "with-path", options.onTrace && "draggable"],
      viewBox: `${-MARGIN} ${top} ${width} ${height}`,
      style: `--columns: ${columns}; --rows: ${rows - first}`,
      role: "grid",
      "aria-label": `Board, ${rows} rows by ${columns} columns`,
      ...(active && {
        tabindex: 0,
        "aria-activedescendant": `tile-${cursor.join("-")}`,
        "aria-description": `Arrows move and Enter picks a tile.${
          options.onTrace ? " Space adds a tile to your word, and Enter then plays it." : ""
        }`,
        ...handlers(board, options),
      }),
    },
    h("rect.tray", { x: -MARGIN, y: top, width, height, rx: 11 }),
    h(
      "g",
      { role: "rowgroup" },
      board.tiles.map(
        (tiles, row) =>
          row >= first &&
          h(
            "g",
            { role: "row" },
            tiles.map((tile, column) => tileView(board, tile, [row, column], path, marks)),
          ),
      ),
    ),
    pathDrawing(path, (cell) => tileAt(board, cell)?.face ?? "", {
      done: marks.done ?? 0,
      length: tracing ? path.length + 1 : (marks.length ?? path.length),
    }),
    h(
      "g",
      { "aria-hidden": true },
      board.doubts.filter(({ cell }) => !isCovered(board, cell)).map(doubtBadge),
    ),
    active && h("rect.cursor", box(cursor)),
    marks.selected && h("rect.selection", box(marks.selected)),
  );
  return h("div.board-area", {}, drawing);
}

/** Empty rows at the top are left out, so that the tiles can grow. @param {Board} board */
function firstRowShown({ tiles, doubts }) {
  const filled = tiles.findIndex((row) => row.some(Boolean));
  const lowest = tiles.length - FEWEST_ROWS;
  return Math.max(0, Math.min(filled, lowest, ...doubts.map(({ cell }) => cell[0])));
}

/** @param {Board} board @param {Tile | null} tile @param {Cell} cell @param {Cell[]} path @param {Options} marks */
function tileView(board, tile, cell, path, marks) {
  /** @param {Cell[] | undefined} cells */
  const among = (cells) => cells?.some((other) => same(other, cell));
  const [doubt, covered] = [doubtAt(board, cell), isCovered(board, cell)];
  const order = path.findIndex((other) => same(other, cell)) + 1;
  const label = [
    covered ? "covered" : tile ? tile.face || "blank" : "empty",
    tile?.star && "star",
    tile?.min_length && `needs ${tile.min_length} letters`,
    doubt && !covered && "doubtful",
    among(marks.saved) && "saved",
    order && `letter ${order} of the word`,
  ];
  return h(
    "g.tile",
    {
      id: `tile-${cell.join("-")}`,
      role: "gridcell",
      "aria-label": label.filter(Boolean).join(", "),
      class: [
        tile ? !tile.face && "blank" : "empty",
        tile?.rare && "rare",
        doubt && "doubtful",
        order ? "used" : among(marks.cleared) && "cleared",
        among(marks.saved) && "saved",
      ],
      transform: `translate(${centre(cell)})`,
    },
    h("rect", { x: -18.5, y: -18.5, width: 37, height: 37, rx: 7 }),
    tile?.star && h("path.star", { d: STAR }),
    h("text", { class: (tile?.face.length ?? 0) > 1 && "narrow" }, tile?.face),
    !!tile?.min_length && h("text.minimum", { x: 12, y: -11 }, tile.min_length),
  );
}

/** @param {{cell: Cell}} doubt */
function doubtBadge({ cell }) {
  const [x, y] = centre(cell);
  return h(
    "g.doubt-badge",
    { transform: `translate(${x + 14} ${y - 14})` },
    h("circle", { r: 7.5 }),
    h("text", {}, "?"),
  );
}

/** @param {Cell} cell */
export function box([row, column]) {
  return { x: column * PITCH, y: row * PITCH, width: PITCH, height: PITCH, rx: 8 };
}

/** @param {Board} board @param {Cell} cell @returns {Cell} */
export function within(board, [row, column]) {
  return [
    Math.max(0, Math.min(row, board.tiles.length - 1)),
    Math.max(0, Math.min(column, board.tiles[0].length - 1)),
  ];
}

/** Take a neighbouring tile, or go back to one already taken. @param {Board} board @param {Cell} cell */
function extend(board, cell) {
  const last = trace.at(-1);
  const touches = !last || Math.max(Math.abs(last[0] - cell[0]), Math.abs(last[1] - cell[1])) === 1;
  const isLetter = tileAt(board, cell)?.face && !isCovered(board, cell);
  if (same(trace.at(-2), cell)) trace = trace.slice(0, -1);
  else if (touches && isLetter && !trace.some((other) => same(other, cell))) {
    trace = [...trace, cell];
  }
  redraw();
}

/** @param {MouseEvent} event */
export function pointed(event) {
  const drawing = /** @type {SVGSVGElement} */ (event.currentTarget);
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(
    drawing.getScreenCTM()?.inverse(),
  );
  /** @type {Cell} */
  const cell = [Math.floor(y / PITCH), Math.floor(x / PITCH)];
  const [middleX, middleY] = centre(cell);
  return { cell, gripped: Math.hypot(x - middleX, y - middleY) < GRIP };
}

/** @param {Board} board @param {Options} options */
function handlers(board, { onTap, onTrace }) {
  const drop = () => {
    trace = [];
    redraw();
  };
  /** @param {boolean} tapped */
  const finish = (tapped) => {
    const path = trace;
    isTap = path.length < 2;
    drop();
    if (path.length > 1) onTrace?.(path);
    else if (tapped) onTap?.(cursor);
  };
  return {
    /** @param {PointerEvent} event */
    onpointerdown(event) {
      if (event.button !== 0) return;
      cursor = within(board, pointed(event).cell);
      trace = [];
      if (!onTrace) return;
      /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
      extend(board, cursor);
    },
    /** @param {PointerEvent} event */
    onpointermove(event) {
      const { cell, gripped } = pointed(event);
      if (trace.length > 0 && event.buttons && gripped) extend(board, cell);
    },
    // A click, not the pointer's release: a dialog opened then would receive the click itself.
    /** @param {PointerEvent} event */
    onclick: (event) => void (isTap && same(pointed(event).cell, cursor) && onTap?.(cursor)),
    onpointerup: () => finish(false),
    onpointercancel: drop,
    onblur: drop,
    /** @param {KeyboardEvent} event */
    onkeydown(event) {
      const step = ARROWS[event.key];
      if (step) cursor = within(board, [cursor[0] + step[0], cursor[1] + step[1]]);
      else if (event.key === " " && onTrace) extend(board, cursor);
      else if (event.key === "Enter") finish(true);
      else if (event.key === "Escape") drop();
      else return;
      event.preventDefault();
      event.stopPropagation();
      redraw();
    },
  };
}
