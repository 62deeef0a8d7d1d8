// Every word on the board, and playing one.
import { command, load } from "../api.js";
import { h } from "../dom.js";
import { same, tileAt, tracedWord } from "../parts/board.js";
import { wordList } from "../parts/choices.js";
import {
  button,
  choice,
  closeDialog,
  field,
  iconButton,
  notice,
  openDialog,
  plural,
  points,
  sheet,
  stage,
  typed,
  VERBATIM,
  waiting,
} from "../parts/controls.js";
import { nudgeButton, nudgeSwitch } from "../parts/nudge.js";
import { boardOrCheer, cautions, gameOver, unlistedOffer } from "../parts/standing.js";
import { marksOf, meaning, spelling, wordCard } from "../parts/word.js";
import { set } from "../store.js";

/** @import { Cell, Game, Move } from "../types.js" */

const PAGE = 60;
const ORDERS = { score: "Points", length: "Length", alphabet: "A to Z" };
const LENGTHS = { 0: "Any", 4: "4 or more", 5: "5 or more", 7: "7 or more", 9: "9 or more" };

const view = {
  position: "",
  chosen: 0,
  top: PAGE,
  filtering: false,
  text: "",
  sort: "score",
  length: "0",
  /** Only words through this tile. @type {Cell | null} */
  cell: null,
};

/** @param {Partial<typeof view>} changes */
const refilter = (changes) => set(view, { ...changes, chosen: 0, top: PAGE });

/** @param {Game} game */
export function wordsScreen(state, game) {
  if (view.position !== game.position) {
    Object.assign(view, { position: game.position, chosen: 0, top: PAGE, cell: null });
  }
  const { text, sort, length, cell, top, position } = view;
  const query = { of: position, text, sort, length, cell: cell?.join(",") ?? "" };
  /** @type {{value?: {moves: Move[], count: number}, error?: string}} */
  const { value: found, error } = game.nudging ? {} : load("words", { ...query, top });
  const move = game.nudging ? game.hint : found?.moves[view.chosen];
  const board = boardOrCheer(game, {
    ...marksOf(move),
    selected: game.nudging ? null : cell,
    onTap: (tapped) => {
      const lets = !game.nudging && !same(tapped, cell) && tileAt(game.board, tapped)?.face;
      refilter({ cell: lets ? tapped : null });
    },
    onTrace: (path) => play(game, path),
  });
  return stage(
    "Words",
    board,
    cautions(game),
    unlistedOffer(game),
    !game.nudging && game.plan?.at_stake && h("p.small.muted", {}, game.plan.at_stake),
    game.over ? gameOver(game) : chosenWord(game, move, !found && !error),
    error && notice(error),
    !game.nudging && !game.over && [filters(game, found?.count), list(game, found, query)].flat(),
    h(
      "div.row.actions",
      {},
      iconButton("undo", "Undo", () => command("undo"), {
        disabled: !game.can_undo,
        "aria-keyshortcuts": "u",
      }),
      iconButton("redo", "Redo", () => command("redo"), {
        disabled: !game.can_redo,
        "aria-keyshortcuts": "r",
      }),
      nudgeSwitch(game),
      !game.nudging &&
        iconButton("search", "Filter", () => toggleFilters(), {
          class: "narrow-only",
          "aria-pressed": view.filtering,
        }),
      game.nudging
        ? nudgeButton(game)
        : button("Play", () => move && play(game, move.path), {
            class: "primary grow",
            disabled: !move,
            "aria-keyshortcuts": "p",
          }),
    ),
  );
}

function toggleFilters() {
  refilter({ filtering: !view.filtering, text: "", length: "0", sort: "score" });
}

/** @param {Game} game @param {Move | null | undefined} move @param {boolean} loading */
function chosenWord(game, move, loading) {
  const traced = tracedWord(game.board);
  if (traced.length > 1) {
    return h(
      "div.card.word-card",
      {},
      h("div.row", {}, spelling(traced, { length: traced.length })),
      h("p.meaning.small.muted", {}, "Let go to play it."),
    );
  }
  if (!move) {
    return h("div.card.word-card", {}, loading ? waiting("Finding words…") : "No word fits.");
  }
  if (game.nudging) {
    return wordCard(move, game, h("p.meaning.small.muted", {}, "Drag the word when you see it."));
  }
  const ban = () => command("ban", { word: move.word });
  return wordCard(
    move,
    game,
    h(
      "div.row",
      {},
      meaning(move.word),
      iconButton("ban", `Ban ${move.word.toUpperCase()}`, ban, { class: "quiet tucked" }),
    ),
  );
}

/** @param {Game} game @param {number | undefined} count */
function filters(game, count) {
  const oninput = (/** @type {Event} */ event) => refilter({ text: typed(event) });
  const through = view.cell && tileAt(game.board, view.cell)?.face;
  return [
    h(
      "div.row.filters",
      { class: !view.filtering && "wide-only" },
      field("Contains", h("input", { value: view.text, oninput, maxlength: 40, ...VERBATIM })),
      choice("Letters", LENGTHS, view.length, (length) => refilter({ length })),
      choice("Order", ORDERS, view.sort, (sort) => refilter({ sort })),
    ),
    h(
      "p.small.muted.count",
      { class: !through && "wide-only" },
      count === undefined ? "…" : plural(count, "word"),
      through ? ` through this ${through}. Tap it again for all.` : ". Tap a tile, or drag a word.",
    ),
  ];
}

/** @param {Game} game @param {{moves: Move[], count: number} | undefined} found @param {object} query */
function list(game, found, query) {
  const moves = found?.moves ?? [];
  return wordList(
    moves.map(({ word, score, notes }) => ({
      word,
      figure: points(score, game.estimated),
      warned: notes.length > 0,
    })),
    view.chosen,
    (chosen) => set(view, { chosen }),
    JSON.stringify(query),
    moves.length < (found?.count ?? 0) &&
      button("More words", () => set(view, { top: view.top * 4 }), { class: "quiet" }),
  );
}

/** @param {Game} game @param {Cell[]} path */
async function play({ position }, path) {
  const answer = await command("play", { position, path });
  if (!answer?.unlisted) return;
  const word = answer.unlisted.toUpperCase();
  const playAnyway = async (/** @type {boolean} */ add) => {
    if (await command("play", { position, path, unlisted: true, add })) closeDialog();
  };
  openDialog(() =>
    sheet(
      `${word} is not in the word list`,
      h("p", {}, "If the game takes it, add it, and it will be suggested from now on."),
      button("Add it and play", () => playAnyway(true), { class: "primary" }),
      button("Play it this once", () => playAnyway(false)),
    ),
  );
}
