// A word's path: a bead for each letter on a ribbon whose colour runs from green to red. Where
// the ribbon crosses itself, the later stretch passes over the earlier one.
import { h } from "../dom.js";

/** @import { Cell } from "../types.js" */

/** The side of a tile, in the drawing's own units. */
export const PITCH = 40;
const BEAD = 15;
const [FIRST_HUE, LAST_HUE] = [155, 395];
/** A short word takes only the start of the colours, so that neighbours always look related. */
const LARGEST_HUE_STEP = 30;

/** The style that gives a letter its place along a word. @param {number} index @param {number} length */
export function along(index, length) {
  const step = Math.min(LARGEST_HUE_STEP, (LAST_HUE - FIRST_HUE) / Math.max(length - 1, 1));
  return `--hue: ${Math.round(FIRST_HUE + index * step)}`;
}

/** @param {Cell} cell */
export function centre([row, column]) {
  return [(column + 0.5) * PITCH, (row + 0.5) * PITCH];
}

/**
 * @param {Cell[]} path
 * @param {(cell: Cell) => string} letterAt
 * @param {{done: number, length: number}} options `done` letters are faded.
 */
export function pathDrawing(path, letterAt, { done, length }) {
  const links = path.slice(1).map((to, index) => {
    const [[x, y], [endX, endY]] = [centre(path[index]), centre(to)];
    const reach = Math.hypot(endX - x, endY - y);
    const turn = (Math.atan2(endY - y, endX - x) * 180) / Math.PI;
    return h(
      "g.link",
      {
        class: index + 1 < done && "done",
        style: along(index + 0.5, length),
        transform: `translate(${x} ${y}) rotate(${turn})`,
      },
      h("path.casing", { d: `M${BEAD} 0H${reach - BEAD}` }),
      h("path.ribbon", { d: `M0 0H${reach}` }),
      h("path.arrow", { d: `M${BEAD + 2.5} -3.2l4 3.2-4 3.2` }),
    );
  });
  const beads = path.map((cell, index) =>
    h(
      "g.bead",
      {
        class: [index < done && "done", index === done && "next"],
        style: along(index, length),
        transform: `translate(${centre(cell)})`,
      },
      index === done && h("circle.halo", { r: BEAD + 4.5 }),
      h("rect", {
        x: -BEAD,
        y: -BEAD,
        width: 2 * BEAD,
        height: 2 * BEAD,
        rx: index === length - 1 ? 6 : BEAD,
      }),
      h("text", {}, letterAt(cell)),
    ),
  );
  return h("g.path", { "aria-hidden": true }, h("g", {}, links), h("g", {}, beads));
}
