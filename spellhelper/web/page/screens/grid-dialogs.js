// Changing a grid's letters, its list and how it is searched.
import { ANY_STATE, command, send } from "../api.js";
import { h } from "../dom.js";
import { tileAt } from "../parts/board.js";
import {
  button,
  choice,
  closing,
  field,
  openDialog,
  sheet,
  textForm,
  VERBATIM,
} from "../parts/controls.js";
import { comparison, onToNextDoubt } from "../parts/correcting.js";

/** @import { Board, Cell, Doubt, Warning } from "../types.js" */

// `play/grid_view.py` says what these fields mean.
/** @typedef {{neighbours: number, min_length: number, straight: boolean, ignore_accents: boolean, words_only: boolean, backend: string}} Options */
/** @typedef {{id: string, key: string, rows: (string | string[])[], text: string, doubts: Doubt[], picture: string | null, warnings: Warning[], choices: Partial<Options>, backends: string[]}} Grid */
/** @typedef {{word: string, label: string, note: string, is_missing: boolean, is_ticked: boolean, marks: Cell[][], path_count: number, colour: number}} GridWord */
/** @typedef {Record<"key" | "list_name" | "list_text" | "summary" | "left_over" | "stats", string> & {options: Options, is_puzzle: boolean, sorts: Record<string, string>, words: GridWord[], count: number, warnings: Warning[]}} GridWords */

const LENGTHS = Object.fromEntries(
  Array.from({ length: 12 }, (_, less) => [less + 1, less ? `${less + 1} or more` : "Any"]),
);

/** @param {keyof Options} name @param {string | number | boolean} value */
export const choose = (name, value) => command("grid-choice", { name, value, ...ANY_STATE });

/** @param {Grid} grid @param {GridWords} [found] */
export function optionsDialog(grid, found) {
  const options = { ...found?.options, ...grid.choices };
  /** @param {string} label @param {"ignore_accents" | "words_only"} name */
  const toggle = (label, name) =>
    button(label, () => choose(name, !options[name]), {
      "aria-pressed": !!options[name],
      class: "grow",
    });
  const backends = Object.fromEntries(grid.backends.map((name) => [name, name]));
  return sheet(
    "Search options",
    h(
      "div.row",
      {},
      choice(
        "Neighbours",
        { 8: "All 8", 4: "No diagonals" },
        String(options.neighbours ?? 8),
        (n) => choose("neighbours", n),
      ),
      !found?.is_puzzle &&
        choice("Letters", LENGTHS, String(options.min_length ?? 1), (n) => choose("min_length", n)),
    ),
    h(
      "div.row",
      {},
      toggle("Ignore accents", "ignore_accents"),
      toggle("Words only", "words_only"),
    ),
    choice("Back end", backends, options.backend ?? grid.backends[0], (name) =>
      choose("backend", name),
    ),
    h("p.small.muted", { role: "status" }, found?.key === grid.key ? found.stats : "Searching…"),
  );
}

/** @param {string} label @param {string} text What it starts with. */
const textArea = (label, text) =>
  field(label, h("textarea", { name: "text", rows: 6, required: true, ...VERBATIM }, text));

/** @param {Grid} grid @param {GridWords} [found] */
export function openList(grid, found) {
  const use = (/** @type {Blob | string} */ list) =>
    closing(send("grid-list", list, "Reading the list…"));
  const onchange = (/** @type {Event} */ event) => {
    const file = /** @type {HTMLInputElement} */ (event.target).files?.[0];
    if (file) void use(file);
  };
  openDialog(() =>
    sheet(
      "Words to look for",
      textForm(
        use,
        textArea(`Now: ${found?.list_name ?? "…"}. One entry a line.`, found?.list_text ?? ""),
        h("button.primary", {}, "Use this list"),
      ),
      h("input", { type: "file", hidden: true, id: "pick-list", onchange }),
      h(
        "div.row.wrap.list-sources",
        {},
        button("A file", () => document.getElementById("pick-list")?.click()),
        button("Any word", () => use("")),
        grid.picture && button("Printed list", () => closing(command("grid-printed-list"))),
      ),
    ),
  );
}

/** @param {Grid} grid */
export function openGridText({ text }) {
  const use = (/** @type {string} */ rows) => closing(send("grid", rows, "Reading the grid…"));
  openDialog(() =>
    sheet(
      "Edit the grid",
      textForm(
        use,
        textArea("One row a line. Spaces or commas part tiles such as Qu.", text),
        h("button.primary", {}, "Use this grid"),
      ),
    ),
  );
}

/** @param {Board} board @param {Cell} cell @param {(grid: Grid) => Board} boardOf */
export function openCorrection(board, cell, boardOf) {
  const save = async (/** @type {string} */ text) => {
    const grid = (await command("correct-grid", { cell, text }))?.state.grid;
    if (!grid) return;
    const after = boardOf(grid);
    onToNextDoubt(board, after, cell, (next) => openCorrection(after, next, boardOf));
  };
  const focus = (/** @type {HTMLElement} */ input) => input.focus();
  const placeholder = tileAt(board, cell)?.face;
  const input = { name: "text", required: true, autofocus: true, maxlength: 16, placeholder };
  openDialog(() =>
    sheet(
      "Correct this tile",
      comparison(board, cell),
      textForm(
        save,
        field(
          "Its letters, or a full stop for none",
          h("input", { ...input, ...VERBATIM, key: String(cell), mounted: focus }),
        ),
        h("button.primary", {}, "Save"),
      ),
    ),
  );
}
