// Past games, and progress over them.
import { command, load } from "../api.js";
import { h } from "../dom.js";
import {
  button,
  closeDialog,
  field,
  iconButton,
  notice,
  openDialog,
  placard,
  plural,
  points,
  sheet,
  textForm,
  VERBATIM,
  waiting,
} from "../parts/controls.js";
import { graph } from "../parts/graph.js";
import { go } from "../store.js";

/** @import { History, PastGame, State } from "../types.js" */

/** @param {string} value @param {string} label */
export const figure = (value, label) =>
  h("div.card.stat", {}, h("strong", {}, value), h("span.small.muted", {}, label));

/** @param {State} state */
export function gamesScreen(state) {
  /** @type {{value?: History, error?: string}} */
  const { value, error } = load("games", { version: state.version });
  const enter =
    state.game?.played.length === 0 &&
    !state.grid &&
    button("Enter the words I played on this board", () => openDialog(playedDialog));
  if (value?.games.length === 0) {
    const text = "Play a word, and its game is kept here to review turn by turn.";
    return placard("review", "No games yet", text, enter);
  }
  return h(
    "section.page.stack",
    {},
    h("h1", {}, "Your games"),
    error ? notice(error) : !value && waiting("Opening your games…"),
    value && progress(value),
    enter,
    h("ol.games", {}, value?.games.map(gameRow)),
  );
}

/** @param {History} history */
function progress({ games, count, best, accuracy }) {
  const oldestFirst = [...games].reverse();
  const scores = oldestFirst.map(({ score }) => score);
  const accuracies = oldestFirst.flatMap((game) => game.accuracy ?? []);
  /** @param {string} title @param {number[]} values */
  const trend = (title, values) =>
    values.length > 1 &&
    h(
      "div.card",
      {},
      h(
        "p.small.muted",
        {},
        `${title}: lowest ${points(Math.min(...values))}, highest ${points(Math.max(...values))}`,
      ),
      graph(`${title}: ${values.join(", ")}`, [{ name: "score", values }], {
        flagged: [values.length - 1],
      }),
    );
  return [
    h(
      "div.stats",
      {},
      figure(points(count), count === 1 ? "game" : "games"),
      figure(points(best), "best score"),
      figure(accuracy === null ? "–" : `${accuracy}%`, "accuracy"),
    ),
    trend("Scores", scores),
    trend("Accuracy", accuracies),
  ];
}

/** @param {PastGame} game */
function gameRow({ id, when, rules, score, estimated, words, best_word, accuracy }) {
  const day = when && new Date(when).toLocaleDateString([], { day: "numeric", month: "short" });
  const facts = [day, rules, plural(words, "word"), accuracy !== null && `${accuracy}%`];
  const remove = async () => (await command("delete-game", { id })) && closeDialog();
  const confirm = () =>
    sheet(
      "Delete this game?",
      h("p", {}, `It scored ${points(score, estimated)}. This cannot be undone.`),
      button("Delete it", remove, { class: "primary" }),
    );
  return h(
    "li.card.row",
    {},
    h(
      "a.row.grow",
      { href: `#review/${id}` },
      h(
        "span.grow",
        {},
        h("strong", {}, best_word.toUpperCase()),
        h("p.small.muted", {}, facts.filter(Boolean).join(" · ")),
      ),
      h("strong.points", {}, points(score, estimated)),
    ),
    iconButton("bin", `Delete the game of ${points(score)}`, () => openDialog(confirm), {
      class: "quiet",
    }),
  );
}

function playedDialog() {
  const enter = async (/** @type {string} */ words) => {
    const answer = await command("enter-words", { words }, "Finding their paths…");
    if (answer?.state.game) go("review", answer.state.game.id);
  };
  const input = { name: "text", rows: 5, required: true, placeholder: "SPICE:165, CAT, DOG" };
  return sheet(
    "The words you played",
    textForm(
      enter,
      field(
        "In order. A word's score, after a colon, helps to find its path.",
        h("textarea", { ...input, ...VERBATIM }),
      ),
      h("button.primary", {}, "Review this game"),
    ),
  );
}
