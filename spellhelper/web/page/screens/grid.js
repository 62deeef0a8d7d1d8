// A grid that is not a tower: a solved word search, or every word with its paths.
import { ANY_STATE, command, download, load } from "../api.js";
import { h } from "../dom.js";
import { boardView, same } from "../parts/board.js";
import { wordList } from "../parts/choices.js";
import {
  button,
  choice,
  field,
  iconButton,
  notice,
  openDialog,
  placard,
  stage,
  typed,
  VERBATIM,
  waiting,
} from "../parts/controls.js";
import { doubtList, warningList } from "../parts/correcting.js";
import { hue, letterSheet } from "../parts/letters.js";
import { meaning } from "../parts/word.js";
import { go, set } from "../store.js";
import { choose, openCorrection, openGridText, openList, optionsDialog } from "./grid-dialogs.js";

/** @import { Board, Cell } from "../types.js" */
/** @import { Grid, GridWord, GridWords } from "./grid-dialogs.js" */

const PAGE = 100;
/** A larger grid is drawn as a sheet of letters. */
const MOST_TILES = 144;
const fresh = () => ({
  id: "",
  pattern: "",
  sort: "",
  top: PAGE,
  /** The chosen word, and which of its paths is on show. */
  word: "",
  index: 0,
  /** @type {Cell | null} */
  cell: null,
  /** The last answer, which stays on show beside an error. @type {GridWords | undefined} */
  found: undefined,
});
const view = fresh();

/** @param {Grid} grid @param {string} tab */
export function gridScreen(grid, tab) {
  if (view.id !== grid.id) Object.assign(view, fresh(), { id: grid.id });
  if (tab === "board") return checkView(grid);
  if (tab !== "plan") return wordsView(grid);
  return placard(
    "plan",
    "Plans are for towers",
    "This board is being searched as a plain grid, where no tile falls.",
    button("Play it as a tower", () => command("as-tower"), { class: "primary" }),
  );
}

/** Kept while the letters stay the same, which spares a large sheet its layout. */
const drawn = { text: "", tiles: /** @type {Board["tiles"]} */ ([]) };

/** @param {Grid} grid @returns {Board} */
function boardOf({ rows, text: all, doubts, picture }) {
  const tile = (/** @type {string} */ text) => {
    const [first, ...rest] = text;
    const capital = first.toUpperCase().length === first.length ? first.toUpperCase() : first;
    const face = text === "#" ? "" : capital + rest.join("").toLowerCase();
    return text === "." ? null : { face, star: false, rare: false, min_length: 0 };
  };
  if (drawn.text !== all)
    Object.assign(drawn, { text: all, tiles: rows.map((row) => [...row].map(tile)) });
  return { tiles: drawn.tiles, doubts, picture };
}

/** @param {Board} board */
const isSmall = ({ tiles }) => tiles.length * tiles[0].length <= MOST_TILES;

/** @param {Grid} grid */
function wordsView(grid) {
  const { pattern, sort, top, cell } = view;
  const query = { key: grid.key, cell: cell?.join(",") ?? "" };
  const { value, error } = load("grid-words", { of: grid.id, ...query, pattern, sort, top });
  const found = (view.found = /** @type {GridWords | undefined} */ (value) ?? view.found);
  const words = error ? [] : (found?.words ?? []);
  const chosen =
    words.find(({ word }) => word === view.word) ?? (found?.is_puzzle ? null : words[0]);
  const index = chosen?.word === view.word && view.index < chosen.path_count ? view.index : 0;
  const other = index && load("grid-path", { of: view.word, word: view.word, index, ...query });
  /** @type {Cell[][]} */
  const paths = (other && other.value?.marks) || chosen?.marks || [];
  const marks = words.flatMap((item) =>
    (item === chosen ? paths : found?.is_puzzle ? item.marks : []).map((path) => ({
      path,
      colour: item.colour,
      isChosen: item === chosen,
      isFaded: chosen ? item !== chosen : item.is_ticked,
    })),
  );
  const board = boardOf(grid);
  const onTap = (/** @type {Cell} */ tapped) =>
    set(view, { cell: same(tapped, cell) ? null : tapped, index: 0, top: PAGE });
  const options = error || !found ? { ...found?.options, ...grid.choices } : found.options;
  return stage(
    "Words in the grid",
    isSmall(board) && found && !found.is_puzzle
      ? boardView(board, { path: paths[0], selected: cell, onTap, whole: true })
      : letterSheet(board, { marks, selected: cell, onTap }),
    h("div.stack", { role: "alert" }, error && notice(error)),
    h(
      "div.row.grid-heading",
      {},
      found || error
        ? h("h2.grow", { "aria-live": "polite" }, error ? "No words" : found?.summary)
        : waiting("Finding words… The very first search is slow to start."),
      !error && found && !found.is_puzzle && found.key !== grid.key && h("span.spinner"),
      cell && button("Show all", () => set(view, { cell: null }), { class: "quiet tucked" }),
      chosen && chosen.path_count > 1 && pathStepper(chosen, index),
    ),
    found?.is_puzzle ? tickList(words, chosen) : found && everyWord(found, words, chosen),
    h("div.stack", {}, warningList(found?.warnings ?? [])),
    !found?.is_puzzle && chosen && h("div.roomy-only", {}, meaning(chosen.word)),
    found?.is_puzzle &&
      h("p.small.left-over", {}, h("span.muted", {}, "Left over: "), found.left_over || "nothing"),
    found && filters(found),
    h(
      "div.row.actions.grid-actions",
      {},
      choice(
        "Paths",
        { true: "Straight", false: "Bent" },
        String(options.straight ?? false),
        (straight) => choose("straight", straight === "true"),
      ),
      button("List", () => openList(grid, found)),
      iconButton("settings", "Search options", () =>
        openDialog(({ grid: now }) => now && optionsDialog(now, view.found)),
      ),
      found?.is_puzzle &&
        iconButton("picture", "Save the solution as a picture", () =>
          download("grid-picture", {}, "word-search.png"),
        ),
    ),
  );
}

/** @param {GridWord} chosen @param {number} index */
function pathStepper({ word, path_count: count }, index) {
  const next = () => set(view, { word, index: (index + 1) % count });
  return button(`Path ${index + 1} of ${count}`, next, { class: "quiet tucked" });
}

/** @param {GridWord[]} words @param {GridWord | null} chosen */
function tickList(words, chosen) {
  const items = words.map((item) => {
    const { word, label, note, is_ticked: isTicked, is_missing: isMissing } = item;
    const tick = () => command("grid-tick", { word, on: !isTicked, ...ANY_STATE });
    const pick = () => set(view, { word: item === chosen ? "" : word, index: 0 });
    const remark = [isMissing && "not found", note].filter(Boolean).join(", ");
    return h(
      "li",
      { class: [isMissing && "missing", isTicked && "ticked"], style: hue(item.colour) },
      h("button.tick", {
        role: "checkbox",
        "aria-checked": isTicked,
        "aria-label": label,
        onclick: tick,
      }),
      h(
        "button.entry",
        { "aria-pressed": item === chosen, onclick: pick },
        h("span", {}, label),
        remark && h("small", {}, remark),
      ),
    );
  });
  return h("ul.ticks", { "aria-label": "The list" }, items);
}

/** @param {GridWords} found @param {GridWord[]} words @param {GridWord | null} chosen */
function everyWord(found, words, chosen) {
  const more = () => set(view, { top: view.top * 4 });
  return wordList(
    words.map(({ word, note }) => ({ word, figure: String([...word].length), warned: !!note })),
    chosen ? words.indexOf(chosen) : 0,
    (index) => set(view, { word: words[index].word, index: 0 }),
    JSON.stringify([view.pattern, view.sort, view.cell]),
    words.length > 0 &&
      words.length < found.count &&
      button("More words", more, { class: "quiet" }),
  );
}

/** @param {GridWords} found */
function filters({ sorts }) {
  const oninput = (/** @type {Event} */ event) => set(view, { pattern: typed(event), top: PAGE });
  const input = { type: "search", placeholder: "^re.*s$", value: view.pattern, oninput };
  const sort = view.sort in sorts ? view.sort : Object.keys(sorts)[0];
  return h(
    "div.row.grid-filters",
    {},
    field("Filter", h("input", { ...input, ...VERBATIM, autocapitalize: "none" })),
    choice("Order", sorts, sort, (order) => set(view, { sort: order, word: "" })),
  );
}

/** @param {Grid} grid */
function checkView(grid) {
  const board = boardOf(grid);
  const onTap = (/** @type {Cell} */ cell) => openCorrection(board, cell, boardOf);
  return stage(
    "Check the grid",
    isSmall(board) ? boardView(board, { onTap, whole: true }) : letterSheet(board, { onTap }),
    warningList(grid.warnings),
    doubtList(
      board,
      onTap,
      button("It is a tower", () => command("as-tower"), { class: "quiet tucked" }),
    ),
    h(
      "div.row.actions",
      {},
      button("Edit text", () => openGridText(grid), { class: "grow" }),
      button("Find words", () => go("words"), { class: "primary grow" }),
    ),
  );
}
