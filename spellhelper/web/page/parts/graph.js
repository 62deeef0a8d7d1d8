// A small line graph. It stretches to its box, so its dots are drawn as strokes, which do not.
import { h } from "../dom.js";

/**
 * @param {string} label What the graph shows, for those who cannot see it.
 * @param {{name: string, values: number[]}[]} series Each name is a class. The first has the dots.
 * @param {{flagged?: number[], current?: number, onPick?: (index: number) => void}} [options]
 */
export function graph(label, series, { flagged = [], current, onPick } = {}) {
  const last = Math.max(series[0].values.length - 1, 1);
  const top = Math.max(1, ...series.flatMap(({ values }) => values));
  const x = (/** @type {number} */ index) => (100 * index) / last;
  const y = (/** @type {number} */ value) => 100 - (100 * value) / top;
  const lines = series.flatMap(({ name, values }) => {
    const line = `M${values.map((value, index) => `${x(index)} ${y(value)}`).join("L")}`;
    return [
      h("path.area", { class: name, d: `${line}V100H0z` }),
      h("path.line", { class: name, d: line }),
    ];
  });
  const dots = flagged.map((index) =>
    h("path.dot", { d: `M${x(index)} ${y(series[0].values[index])}h0.001` }),
  );
  const onclick = (/** @type {MouseEvent} */ event) => {
    const box = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
    onPick?.(Math.round((last * (event.clientX - box.left)) / box.width));
  };
  return h(
    "svg.graph",
    {
      viewBox: "0 0 100 100",
      preserveAspectRatio: "none",
      role: "img",
      "aria-label": label,
      class: onPick && "pickable",
      onclick,
    },
    lines,
    current !== undefined && h("path.now", { d: `M${x(current)} 0V100` }),
    dots,
  );
}
