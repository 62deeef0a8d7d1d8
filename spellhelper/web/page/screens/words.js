// Every word on the board, and playing one.
import { command, load } from "../api.js";
import { h } from "../dom.js";
import { actionRow, forcedButton, mainButton, setHelp } from "../parts/actions.js";
import { same, tileAt, tracedWord } from "../parts/board.js";
import { wordList } from "../parts/choices.js";
import * as ui from "../parts/controls.js";
import { boardOrCheer, cautions, statusCard } from "../parts/standing.js";
import { hintCard, marksOf, meaning, spelling, wordCard } from "../parts/word.js";
import { set } from "../store.js";

/** @import { Cell, Game, Move, State } from "../types.js" */
/** @typedef {{value?: {moves: Move[], count: number}, error?: string}} Found */

const ORDERS = { score: "Points", length: "Length", alphabet: "A to Z" };
const LENGTHS = { 0: "Any", 4: "4+", 5: "5+", 7: "7+", 9: "9+" };
const FIRST = { chosen: 0, path: 0, top: 40 };
/** `cell` keeps only the words through a tile. `path` counts among the chosen word's. */
const view = { ...FIRST, of: "", pattern: "", sort: "score", length: "0", cell: "" };

/** @param {Partial<typeof view>} changes */
const refilter = (changes) => set(view, { ...changes, ...FIRST });
const query = ({ of, pattern, sort, length, cell } = view) => ({ of, pattern, sort, length, cell });
/** @returns {Found} */
const find = () => load("words", { ...query(), top: view.top });

/** @param {State} state @param {Game} game */
export function wordsScreen(state, game) {
  if (game.revealed !== null) return nudgeView(state, game);
  if (view.of !== game.key) Object.assign(view, FIRST, { of: game.key, cell: "" });
  const found = game.is_over ? {} : find();
  const isPlain = !view.pattern && !view.cell && view.sort === "score" && view.length === "0";
  // The state already holds the best word, so it need not wait for the list.
  const word =
    found.value?.moves[view.chosen] ?? (isPlain && !state.settings.is_planning ? game.hint : null);
  /** @type {Move[]} */
  const paths =
    (word && load("paths", { of: view.of + word.letters, word: word.letters }).value?.moves) || [];
  const shown = paths.findIndex(({ path }) => String(path) === String(word?.path));
  const index = (Math.max(shown, 0) + view.path) % paths.length;
  const move = view.path ? paths[index] : word;
  const selected = view.cell ? /** @type {Cell} */ (view.cell.split(",").map(Number)) : null;
  const onTap = (/** @type {Cell} */ cell) =>
    refilter({ cell: !same(cell, selected) && tileAt(game.board, cell)?.face ? String(cell) : "" });
  const nextPath =
    paths.length > 1 &&
    ui.button(`${index + 1}/${paths.length}`, () => set(view, { path: view.path + 1 }), {
      class: "quiet tucked",
      icon: "path",
      "aria-label": `Path ${index + 1}/${paths.length}: show the next`,
    });
  const none = found.error ?? (found.value ? "No word fits." : "Finding words…");
  const card = move
    ? wordCard(move, {}, h("div.row", {}, meaning(move.letters), nextPath))
    : h("div.card.word-card", {}, none);
  const advice = game.should_pass ? game.plan?.summary : game.plan?.at_stake;
  return ui.stage(
    "Words",
    boardOrCheer(game, { ...marksOf(move), selected, onTap, onTrace: play }),
    cautions(game),
    move && advice && h("p.small.muted", { class: !game.should_pass && "roomy-only" }, advice),
    tracedCard(game) || (game.status && !move ? statusCard(game) : card),
    !game.is_over && [h("div.wide-only", {}, filters(game, found)), list(found)],
    actionRow(
      game,
      move,
      ui.iconButton("search", "All words", () => ui.openDialog(listDialog), {
        class: "narrow-only",
        "aria-pressed": !isPlain,
      }),
      (!move && forcedButton(game)) ||
        mainButton("Play", () => move && play(move.path), "p", !move),
    ),
  );
}

/** @param {State} state @param {Game} game */
function nudgeView({ settings }, game) {
  const { hint } = game;
  const answers = () => setHelp(settings.is_planning ? "plan" : "best");
  return ui.stage(
    "Words",
    boardOrCheer(game, { ...marksOf(hint), onTrace: play }),
    cautions(game),
    tracedCard(game) || (game.status ? statusCard(game) : hintCard(game)),
    actionRow(
      game,
      hint,
      ui.iconButton("nudge", "Show the answers", answers),
      forcedButton(game) ?? mainButton("Play", () => command("play-hint"), "p"),
    ),
  );
}

/** @param {Game} game */
function tracedCard({ board }) {
  const traced = tracedWord(board);
  const about = h("p.meaning.small.muted", {}, "Let go to play it.");
  return (
    traced.length > 1 && h("div.card.word-card", {}, h("div.row", {}, spelling(traced)), about)
  );
}

/** @param {State} state */
function listDialog({ game }) {
  return game && ui.sheet("All words", filters(game, find()), list(find(), ui.closeDialog));
}

/** @param {Game} game @param {Found} found */
function filters({ board }, { value, error }) {
  const oninput = (/** @type {Event} */ event) => refilter({ pattern: ui.typed(event) });
  const [row, column] = view.cell.split(",").map(Number);
  const input = { value: view.pattern, oninput, maxlength: 40, placeholder: "ing$" };
  const tip = view.cell
    ? ` through this ${tileAt(board, [row, column])?.face}. Tap it again for all.`
    : ". Tap a tile for its words, or drag a word.";
  return [
    h(
      "div.row.filters",
      {},
      ui.field("Filter", h("input", { ...input, ...ui.VERBATIM, autocapitalize: "none" })),
      ui.choice("Letters", LENGTHS, view.length, (length) => refilter({ length })),
      ui.choice("Order", ORDERS, view.sort, (sort) => refilter({ sort })),
    ),
    h("p.small.muted", {}, error ?? (value && ui.plural(value.count, "word") + tip)),
  ];
}

/** @param {Found} found @param {() => void} [then] */
function list({ value: { moves, count } = { moves: [], count: 0 } }, then) {
  return wordList(
    moves.map(({ letters, points, notes, fatal }) => ({
      word: letters,
      figure: points,
      warned: notes.length > 0,
      fatal,
    })),
    view.chosen,
    (chosen) => (set(view, { chosen, path: 0 }), then?.()),
    JSON.stringify(query()),
    moves.length < count &&
      ui.button("More words", () => set(view, { top: view.top * 4 }), { class: "quiet" }),
  );
}

/** @param {Cell[]} path */
async function play(path) {
  const answer = await command("play", { path });
  if (!answer?.unlisted) return;
  const anyway = (/** @type {object} */ how) =>
    ui.closing(command("play", { path, stamp: answer.state.stamp, ...how }));
  ui.openDialog(() =>
    ui.sheet(
      `${answer.unlisted.toUpperCase()} is not in the word list`,
      h("p", {}, "If the game takes it, add it, and it will be suggested from now on."),
      ui.button("Add it and play", () => anyway({ add: true }), { class: "primary" }),
      ui.button("Play it this once", () => anyway({ unlisted: true })),
    ),
  );
}
