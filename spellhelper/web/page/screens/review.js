// One game reviewed: its summary, each turn, and trying a turn again before seeing the answer.
import { command, load } from "../api.js";
import { h } from "../dom.js";
import { boardView, tracedWord } from "../parts/board.js";
import { button, iconButton, notice, points, stage, waiting } from "../parts/controls.js";
import { graph } from "../parts/graph.js";
import { marksOf, meaning, spelling, wordCard } from "../parts/word.js";
import { go, set } from "../store.js";
import { figure } from "./games.js";

/** @import { Cell, Review, State, Turn } from "../types.js" */

const FRESH = {
  /** @type {"played" | "trying" | "answer"} */
  showing: "played",
  /** The answer's first letters, once asked for. @type {{text: string, path: Cell[]} | null} */
  clue: null,
  /** @type {{text: string, solved: boolean, path: Cell[]} | null} */
  attempt: null,
};
const view = { turn: "", ...FRESH };

/** @param {State} state @param {string[]} details The game's id, and a turn's number. */
export function reviewScreen(state, [id, number]) {
  const job = state.review?.game === id ? state.review : null;
  /** @type {{value?: Review, error?: string}} */
  const { value: review, error } = job?.done ? load("review", { of: job.id }) : {};
  const start = () => command("review", { id });
  let content;
  if (review) {
    const turn = review.turns[Number(number) - 1];
    content = turn ? turnView(id, review, turn) : summary(id, review);
  } else {
    const failure = error ?? job?.error;
    content = h(
      "section.page.stack",
      {},
      h("h1", {}, "Review"),
      failure && notice(failure),
      job && !failure && waiting("Weighing every move…"),
      job && !failure && h("progress", { value: job.progress, "aria-label": "Reviewed so far" }),
      (!job || failure) && button("Review this game", start, { class: "primary" }),
      button("Back to your games", () => command("stop-review").then(() => go("review"))),
    );
  }
  return h("div.fill", { key: `${state.run} ${id}`, mounted: start }, content);
}

/** @param {string} id @param {Review} review @param {number} [current] */
function gameGraph(id, review, current) {
  return graph(
    `Your score rose to ${review.score}, and the best total within reach began at ${review.par}`,
    [
      { name: "reach", values: review.within_reach },
      { name: "score", values: review.scored },
    ],
    { flagged: review.key_turns, current, onPick: (turn) => go("review", id, Math.max(turn, 1)) },
  );
}

/** @param {Turn} turn */
const grade = (turn) =>
  h("span.tag", { class: !turn.costly && turn.grade !== "unknown" && "good" }, turn.grade);

/** @param {string} id @param {Review} review */
function summary(id, review) {
  const { estimated } = review;
  const keyTurns = review.key_turns.map((number) => review.turns[number - 1]);
  return h(
    "section.page.stack",
    {},
    h(
      "div.row",
      {},
      iconButton("back", "Your games", () => go("review"), { class: "quiet tucked" }),
      h("h1", {}, "Review"),
    ),
    review.warnings.map((text) => notice(text)),
    h(
      "div.stats",
      {},
      figure(points(review.score, estimated), review.finished ? "your score" : "so far"),
      figure(points(review.par, estimated), "par"),
      figure(`${review.accuracy}%`, "accuracy"),
    ),
    h(
      "div.card",
      {},
      gameGraph(id, review),
      h(
        "p.row.wrap.small.muted",
        {},
        h("span.legend.reach", {}, `Best total in reach, from ${points(review.par, estimated)}`),
        h("span.legend.score", {}, "Your score"),
      ),
    ),
    h(
      "p.small.muted",
      {},
      `Best word ${review.best_word.toUpperCase()}. Longest ${review.longest_word.toUpperCase()}.`,
    ),
    h("h2", {}, keyTurns.length > 0 ? "The turns that mattered" : "No turn cost you much"),
    h(
      "ol.games",
      {},
      keyTurns.map((turn) =>
        h(
          "li.card.row",
          {},
          h(
            "a.row.grow",
            { href: `#review/${id}/${turn.number}` },
            h(
              "span.grow",
              {},
              h("strong", {}, `${turn.number}. ${turn.move?.word.toUpperCase()}`),
              h("p.small.muted", {}, turn.reasons[0]?.label ?? `Gave up ${points(turn.loss)}`),
            ),
            grade(turn),
          ),
        ),
      ),
    ),
    button("Go through every turn", () => go("review", id, 1), { class: "primary large" }),
  );
}

/** @param {string} id @param {Review} review @param {Turn} turn */
function turnView(id, review, turn) {
  const { number } = turn;
  if (view.turn !== `${id} ${number}`) Object.assign(view, FRESH, { turn: `${id} ${number}` });
  const { showing } = view;
  const move = showing === "answer" ? turn.better : turn.move;
  const onTrace = async (/** @type {Cell[]} */ path) => {
    const answer = await command("attempt", { id, turn: number, path }, "Weighing your word…");
    if (answer) set(view, { attempt: { ...answer.attempt, path } });
  };
  const marks =
    showing === "trying" ? { path: view.attempt?.path ?? view.clue?.path, onTrace } : marksOf(move);
  const reasons = turn.reasons.map(({ label, text }) =>
    showing === "answer" ? text : `${label}.`,
  );
  const about = showing === "answer" ? `Why not ${turn.move?.word.toUpperCase()}? ` : "";
  const last = number === review.turns.length;
  return stage(
    "Review",
    boardView(turn.board, marks),
    gameGraph(id, review, number),
    h(
      "div.row",
      {},
      h("h2", {}, `Turn ${number} of ${review.turns.length}`),
      grade(turn),
      h("span.grow"),
      turn.loss > 0 && h("span.small.muted", {}, `gave up ${points(turn.loss, review.estimated)}`),
    ),
    showing === "trying" && puzzle(turn),
    showing !== "trying" &&
      (move
        ? wordCard(
            move,
            review,
            reasons.length > 0 && h("p.small.reasons", {}, about + reasons.join(" ")),
            (showing === "answer" || reasons.length === 0) && meaning(move.word),
          )
        : h("p.card.word-card", {}, "No word was identified on this turn.")),
    h(
      "div.row.actions",
      {},
      iconButton("back", "Previous turn", () => go("review", id, number - 1), {
        "aria-keyshortcuts": "ArrowLeft",
      }),
      turn.better
        ? turnActions(id, turn)
        : button("Summary", () => go("review", id), { class: "grow" }),
      iconButton("next", "Next turn", () => go("review", id, last ? 0 : number + 1), {
        "aria-keyshortcuts": "ArrowRight",
      }),
    ),
    turnList(id, review, number),
  );
}

/** @param {string} id @param {Review} review @param {number} current */
function turnList(id, review, current) {
  return h(
    "ol.steps.wide-only",
    { "aria-label": "Turns" },
    review.turns.map((turn) =>
      h(
        "li",
        { "aria-current": turn.number === current ? "step" : null },
        h("span.muted", {}, turn.number),
        h(
          "a.grow",
          { href: `#review/${id}/${turn.number}` },
          turn.move?.word.toUpperCase() ?? "Unknown",
        ),
        turn.costly && grade(turn),
        turn.move && points(turn.move.score, review.estimated),
      ),
    ),
  );
}

/** @param {Turn} turn */
function puzzle(turn) {
  const { attempt, clue } = view;
  const traced = tracedWord(turn.board);
  return h(
    "div.card.word-card",
    { role: "status" },
    traced.length > 1
      ? h("div.row", {}, spelling(traced))
      : h("p.small", { class: attempt?.solved && "safe" }, attempt?.text ?? turn.prompt),
    h("p.small.muted", {}, clue?.text ?? (!attempt?.solved && "Drag a word on the board.")),
  );
}

/** @param {string} id @param {Turn} turn */
function turnActions(id, turn) {
  const show = (/** @type {typeof view.showing} */ showing) => () => set(view, { showing });
  const askClue = async () => {
    const letters = (view.clue?.path.length ?? 0) + 1;
    const answer = await command("clue", { id, turn: turn.number, letters });
    if (answer) set(view, { clue: answer.clue, attempt: null });
  };
  return [
    view.showing === "trying"
      ? button("Clue", askClue, { class: "grow", icon: "nudge" })
      : button("Try again", show("trying"), { class: "primary grow" }),
    view.showing === "answer"
      ? button("Mine", show("played"), { title: "The word I played" })
      : button("Answer", show("answer")),
  ];
}
