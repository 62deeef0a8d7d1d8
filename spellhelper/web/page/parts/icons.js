import { h } from "../dom.js";

const STROKES = {
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  close: "M6 6l12 12M18 6L6 18",
  plus: "M12 5v14M5 12h14",
  lock: "M5 11h14v10H5zM8 11V7a4 4 0 018 0v4M12 15v2",
  board: "M4 4h6.5v6.5H4zM13.5 4H20v6.5h-6.5zM4 13.5h6.5V20H4zM13.5 13.5H20V20h-6.5z",
  words: "M3 19L8.5 5 14 19M5 14.5h7M17 9h4M18 14h3M19 19h2",
  plan: "M6 21V4M6 4h12l-3 4 3 4H6",
  review: "M4 4v16h16M8 15l4-5 3 3 5-7",
  live: "M3 5h18v12H3zM8 21h8M10.5 8.5v5l4-2.5z",
  picture: "M4 4h16v16H4zM4 16l5-5 4 4 2-2 5 5M15.5 8.5h.01",
  camera: "M3 8h4l2-3h6l2 3h4v11H3zM12 10a3 3 0 100 6 3 3 0 000-6z",
  keyboard: "M3 6h18v12H3zM7 10h.01M12 10h.01M17 10h.01M8 14.5h8",
  star: "M12 3l2.7 5.9 6.3.7-4.7 4.3 1.3 6.3L12 17l-5.6 3.2 1.3-6.3L3 9.6l6.3-.7z",
  settings:
    "M4 7h9M19 7h1M4 17h1M11 17h9M16 4a3 3 0 100 6 3 3 0 000-6zM8 14a3 3 0 100 6 3 3 0 000-6z",
  undo: "M8 4L3 9l5 5M3 9h11a5.5 5.5 0 010 11h-4",
  redo: "M16 4l5 5-5 5M21 9H10a5.5 5.5 0 000 11h4",
  search: "M10.5 4a6.5 6.5 0 100 13 6.5 6.5 0 000-13zM15.5 15.5L21 21",
  nudge: "M9 21h6M9 17c0-3-3-4-3-8a6 6 0 0112 0c0 4-3 5-3 8z",
  ban: "M12 3a9 9 0 100 18 9 9 0 000-18zM5.7 5.7l12.6 12.6",
  warning: "M12 3L2 20h20zM12 10v4M12 17h.01",
  phone: "M7 2.5h10v19H7zM11 18h2",
  float: "M3 5h18v14H3zM12 12h6v4h-6z",
  more: "M5 11.5v1M12 11.5v1M19 11.5v1",
  steps: "M4 6h.01M4 12h.01M4 18h.01M9 6h11M9 12h11M9 18h11",
  path: "M4 18l5-12 6 12 5-12",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
};

/** @typedef {keyof typeof STROKES} Icon */

/** @param {Icon} name */
export function icon(name) {
  return h(
    "svg.icon",
    { viewBox: "0 0 24 24", "aria-hidden": true },
    h("path", { d: STROKES[name] }),
  );
}
