// A grid that is not a tower: its words and paths, against our list or a pasted one.
import { command, load, send } from "../api.js";
import { h } from "../dom.js";
import { boardView, same, tileAt } from "../parts/board.js";
import { wordList } from "../parts/choices.js";
import {
  button,
  choice,
  closeDialog,
  field,
  notice,
  openDialog,
  placard,
  plural,
  sheet,
  stage,
  textForm,
  VERBATIM,
  waiting,
} from "../parts/controls.js";
import { comparison, doubtList, onToNextDoubt, warningList } from "../parts/correcting.js";
import { meaning, spelling, tags } from "../parts/word.js";
import { go, set } from "../store.js";
import { pick } from "../upload.js";

/** @import { Board, Cell, Findings, Grid } from "../types.js" */

const PAGE = 100;
const SHAPES = { 8: "Any turn", 4: "No diagonals", straight: "Straight lines" };
const LENGTHS = { 1: "Any", 3: "3 or more", 4: "4 or more", 5: "5 or more" };
const view = {
  size: "",
  search: "",
  chosen: 0,
  top: PAGE,
  shape: "8",
  length: "3",
  /** @type {Cell | null} */
  cell: null,
};

/** @param {Grid} grid @param {string} tab */
export function gridScreen(grid, tab) {
  if (tab === "board") return checkView(grid);
  if (tab === "plan") {
    return placard(
      "plan",
      "Plans are for towers",
      "This board is being searched as a plain grid, where no tile falls.",
      button("Play it as a tower", () => command("as-tower"), { class: "primary" }),
    );
  }
  const size = `${grid.board.tiles.length} ${grid.board.tiles[0].length}`;
  if (view.size !== size) Object.assign(view, { size, shape: grid.usual_shape, cell: null });
  const { shape, length, cell } = view;
  const query = { of: grid.id, shape, length, cell: cell?.join(",") ?? "" };
  const search = JSON.stringify(query);
  if (view.search !== search) Object.assign(view, { search, chosen: 0, top: PAGE });
  /** @type {{value?: Findings, error?: string}} */
  const { value: found, error } = load("grid-words", { ...query, top: view.top });
  const words = found?.words ?? [];
  const word = words[view.chosen];
  const onTap = (/** @type {Cell} */ tapped) =>
    set(view, { cell: same(tapped, cell) ? null : tapped });
  return stage(
    "Words in the grid",
    boardView(grid.board, { path: word?.path, selected: cell, onTap }),
    error ? notice(error) : warningList(found?.warnings ?? []),
    h(
      "div.card.word-card",
      { "aria-live": "polite" },
      word && h("div.row", {}, spelling(word.word), word.doubtful && tags(["doubtful tile"])),
      word ? meaning(word.word) : found || error ? "No word fits." : waiting("Finding words…"),
    ),
    h(
      "p.small.muted.count",
      {},
      found ? plural(found.count, "word") : "…",
      cell && " through this tile",
      found?.missing.length ? `. Not found: ${found.missing.join(", ").toUpperCase()}` : "",
    ),
    wordList(
      words.map((item) => ({
        ...item,
        figure: String([...item.word].length),
        warned: item.doubtful,
      })),
      view.chosen,
      (chosen) => set(view, { chosen }),
      search,
      words.length < (found?.count ?? 0) &&
        button("More words", () => set(view, { top: view.top * 4 }), { class: "quiet" }),
    ),
    h(
      "div.row.filters",
      {},
      choice("Paths", SHAPES, shape, (value) => set(view, { shape: value })),
      choice("Letters", LENGTHS, length, (value) => set(view, { length: value })),
      button(grid.own_list ? "My list" : "List", () => openDialog(() => listDialog(grid)), {
        "aria-pressed": grid.own_list,
      }),
    ),
  );
}

/** @param {Grid} grid */
function listDialog(grid) {
  const use = async (/** @type {string} */ text) => {
    if (await send("grid-list", text, "Reading the list…")) closeDialog();
  };
  return sheet(
    "Words to look for",
    textForm(
      use,
      field("Paste a list", h("textarea", { name: "text", rows: 7, required: true, ...VERBATIM })),
      h("button.primary", {}, "Use this list"),
    ),
    grid.own_list && button("Use spellhelper's list", () => use("")),
  );
}

/** @param {Board} board @param {Cell} cell */
function openCorrection(board, cell) {
  const save = async (/** @type {string} */ text) => {
    const grid = (await command("correct-grid", { cell, text }))?.state.grid;
    if (grid) onToNextDoubt(board, grid.board, cell, (next) => openCorrection(grid.board, next));
  };
  const focus = (/** @type {HTMLElement} */ input) => input.focus();
  const placeholder = tileAt(board, cell)?.face;
  const input = { name: "text", required: true, autofocus: true, maxlength: 4, placeholder };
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

/** @param {Grid} grid */
function checkView({ board, warnings }) {
  const correct = (/** @type {Cell} */ cell) => openCorrection(board, cell);
  return stage(
    "Check the grid",
    boardView(board, { onTap: correct, whole: true }),
    warningList(warnings),
    doubtList(
      board,
      correct,
      button("It is a tower", () => command("as-tower"), { class: "quiet tucked" }),
    ),
    h(
      "div.row.actions",
      {},
      button("New picture", () => pick("picture"), { class: "grow" }),
      button("Find words", () => go("words"), { class: "primary grow" }),
    ),
  );
}
