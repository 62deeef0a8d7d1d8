// Past games, progress over them, and entering a game that was played elsewhere.
import { load } from "../api.js";
import { h } from "../dom.js";
import { boardView } from "../parts/board.js";
import {
  button,
  closeDialog,
  closing,
  field,
  iconButton,
  notice,
  openDialog,
  placard,
  sheet,
  stage,
  textForm,
  VERBATIM,
  waiting,
} from "../parts/controls.js";
import { go, store } from "../store.js";
import { pick, upload } from "../upload.js";
import { ask } from "./practice.js";

/** @import { State } from "../types.js" */
/** @typedef {{id: number, title: string, facts: string, score: string}} PastGame */
/** @typedef {{games: PastGame[], progress: string[], trends: Record<string, number[]>, practice: string}} History */

/** @param {State} state */
export function gamesScreen(state) {
  /** @type {{value?: History, error?: string}} */
  const { value, error } = load("games", { version: state.version });
  const graphs = Object.entries(value?.trends ?? {}).map(([title, values]) => graph(title, values));
  return h(
    "section.page.stack",
    {},
    h("h1", {}, "Your games"),
    error ? notice(error) : !value && waiting("Opening your games…"),
    value && button(value.practice, () => go("review", "practice"), { class: "primary large" }),
    button("Enter a game to review", () => go("review", "enter")),
    value &&
      h(
        "div.card.stack.small",
        {},
        value.progress.map((text) => h("p", {}, text)),
      ),
    h("div.row", {}, graphs),
    h("ol.games", {}, value?.games.map(gameRow)),
  );
}

/** @param {string} title @param {number[]} values */
function graph(title, values) {
  const top = Math.max(1, ...values);
  const line = values.map(
    (value, index) => `${(100 * index) / (values.length - 1)} ${100 - (100 * value) / top}`,
  );
  const box = { viewBox: "0 0 100 100", preserveAspectRatio: "none" };
  return h(
    "div.card.grow",
    {},
    h("p.small.muted", {}, title),
    h(
      "svg.graph",
      { ...box, role: "img", "aria-label": values.join(", ") },
      h("path", { d: `M${line.join("L")}` }),
    ),
  );
}

/** @param {PastGame} game */
function gameRow({ id, title, facts, score }) {
  const resume = async () => (await ask("resume", { id })) && go("words");
  const remove = () => closing(ask("delete-game", { id }));
  const confirm = () =>
    sheet(
      "Delete this game?",
      h("p", {}, `It scored ${score}. Its puzzles go with it. This cannot be undone.`),
      button("Delete it", remove, { class: "primary" }),
    );
  return h(
    "li.card.row",
    {},
    h("a.grow", { href: `#review/${id}` }, h("strong", {}, title), h("p.small.muted", {}, facts)),
    iconButton("redo", `Resume game ${id}`, resume, { class: "quiet" }),
    iconButton("bin", `Delete game ${id}`, () => openDialog(confirm), { class: "quiet" }),
  );
}

/** @param {string} typed @param {string} [id] By default, the game in hand. */
export function wordsForm(typed, id) {
  const enter = async (/** @type {string} */ words) => {
    const answer = await ask("enter-words", { words, id }, "Finding their paths…");
    if (answer) go("review", answer.state.review.game);
  };
  const input = { name: "text", rows: 2, required: true, placeholder: "SPICE:165, CAT, DOG" };
  return textForm(
    enter,
    field(
      "Your words in order, with their scores if you have them.",
      h("textarea", { ...input, ...VERBATIM }, typed),
    ),
    h("button.primary", {}, "Review this game"),
  );
}

function typingDialog() {
  const rows = h("textarea", { name: "text", rows: 8, required: true, ...VERBATIM });
  const take = async (/** @type {string} */ text) => {
    await upload(text);
    if (!store.error) closeDialog();
  };
  const form = textForm(
    take,
    field("One row a line. A* is a star.", rows),
    h("button.primary", {}, "Use this board"),
  );
  return sheet("The first board", form);
}

/** Help is turned off before any board can come. @param {State} state */
export function enteringScreen({ game, grid, run }) {
  const ways = [
    button("Choose a screenshot", () => pick("picture"), { icon: "picture" }),
    button("Type or paste", () => openDialog(typingDialog), { icon: "keyboard" }),
  ];
  const about =
    "Give the game's first board, and then your words. No answer is shown until you ask.";
  const check = button("Check the tiles", () => go("board"));
  const content =
    game && !grid && game.played.length === 0
      ? stage(
          "Enter a game",
          boardView(game.board),
          game.warnings.map(({ text }) => notice(text)),
          h("div", { key: game.id }, wordsForm(game.typed_words)),
          h("div.row.wrap.buttons", {}, check, ways),
        )
      : placard("review", "Enter a game", about, ...ways);
  return h("div.fill", { key: run, mounted: () => ask("set-help", { level: "quiet" }) }, content);
}
