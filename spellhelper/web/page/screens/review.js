// One game reviewed: its summary, each turn, and trying a turn again before seeing its lesson.
import { load } from "../api.js";
import { h } from "../dom.js";
import { boardView } from "../parts/board.js";
import { button, iconButton, notice, openDialog, sheet, stage } from "../parts/controls.js";
import { go, set } from "../store.js";
import { enteringScreen, wordsForm } from "./games.js";
import { answerStage, ask, exerciseStage, practiceScreen, waitingPage } from "./practice.js";

/** @import { State } from "../types.js" */
/** @import { Coach, Frame } from "./practice.js" */
/** @typedef {{frame: Frame, grade: string, remark: string, is_key: boolean, has_lesson: boolean, can_retry: boolean}} Turn */
/** @typedef {{summary: string[], warnings: string[], typed_words: string, turns: Turn[]}} Review */

/** @type {{turn: string, showing: "played" | "retry" | "lesson"}} */
const view = { turn: "", showing: "played" };

/** @param {string} label @param {() => unknown} action */
const back = (label, action) =>
  iconButton("back", label, action, { "aria-keyshortcuts": "ArrowLeft" });

/** @param {State} state @param {string[]} details The game's id, and a turn's number. */
export function reviewScreen(state, [id, number]) {
  if (id === "practice")
    return practiceScreen(
      state,
      iconButton("back", "Your games", () => go("review")),
    );
  if (id === "enter") return enteringScreen(state);
  const /** @type {Coach} */ coach = state.review;
  const isDone = String(coach.game) === id && coach.progress === null && !coach.error;
  /** @type {Review | undefined} */
  const review = isDone ? load("review", { of: id, revision: coach.revision }).value : undefined;
  const start = () => ask("review", { id });
  const place = `${id} ${number}`;
  if (view.turn !== place) Object.assign(view, { turn: place, showing: "played" });
  let content = !isDone && waitingPage("Review", coach, start);
  if (review) {
    const at = Number(number);
    content = review.turns[at - 1] ? turnStage(id, at, review, coach) : summary(id, review);
  }
  return h("div.fill", { key: `${state.run} ${id}`, mounted: start }, content);
}

/** @param {Turn} turn */
const gradeTag = ({ grade }) =>
  grade !== "unknown" &&
  h("span.tag", { class: ["best", "good"].includes(grade) && "good" }, grade);

/** @param {string} id @param {Review} review @param {(turn: Turn) => unknown} wanted */
function turnLinks(id, review, wanted) {
  const link = (/** @type {Turn} */ turn, /** @type {number} */ index) =>
    h(
      "a.row.grow",
      { href: `#review/${id}/${index + 1}` },
      h(
        "span.grow",
        {},
        h("strong", {}, `${index + 1}. ${turn.frame.caption}`),
        h("p.small.muted", {}, turn.remark),
      ),
      gradeTag(turn),
    );
  return h(
    "ol.games",
    {},
    review.turns.map((turn, index) => !!wanted(turn) && h("li.card.row", {}, link(turn, index))),
  );
}

/** @param {string} id @param {Review} review */
function summary(id, review) {
  const hasKeyTurns = review.turns.some((turn) => turn.is_key);
  const edit = () => sheet("The words you played", wordsForm(review.typed_words, id));
  return h(
    "section.page.stack",
    {},
    h(
      "div.row",
      {},
      iconButton("back", "Your games", () => go("review"), { class: "quiet tucked" }),
      h("h1.grow", {}, "Review"),
      review.typed_words && button("Edit words", () => openDialog(edit)),
    ),
    review.warnings.map((text) => notice(text)),
    h(
      "div.card.stack",
      {},
      review.summary.map((text, index) => h(index ? "p.small" : "strong", {}, text)),
    ),
    h("h2", {}, hasKeyTurns ? "The turns that mattered" : "No turn of yours cost much"),
    turnLinks(id, review, (turn) => turn.is_key),
    hasKeyTurns &&
      button("Practise your misses", () => go("review", "practice"), { class: "primary" }),
    h("h2", {}, "Every turn"),
    turnLinks(id, review, () => true),
  );
}

/** @param {string} id @param {number} number @param {Review} review @param {Coach} coach */
function turnStage(id, number, review, coach) {
  const turn = review.turns[number - 1];
  const show = (/** @type {typeof view.showing} */ showing) => () => set(view, { showing });
  const onward = () => go("review", id, number < review.turns.length ? number + 1 : 0);
  const leave = back("Your move", show("played"));
  const next = button("Next turn", onward, {
    class: "primary grow",
    "aria-keyshortcuts": "ArrowRight",
  });
  if (view.showing === "retry" && coach.exercise && coach.turn === number) {
    return exerciseStage(coach.exercise, "", leave, next);
  }
  const lesson = view.showing === "lesson" && load("lesson", { id, of: number }).value;
  if (lesson) return answerStage(lesson.frames, h("p", {}, lesson.text), leave, next);
  const retry = async () => (await ask("retry", { id, turn: number })) && show("retry")();
  return stage(
    "Review",
    boardView(turn.frame.board, turn.frame),
    h(
      "div.card.word-card",
      { role: "status" },
      h("a.small", { href: `#review/${id}` }, `Turn ${number} of ${review.turns.length}`),
      h("div.row", {}, h("strong.grow", {}, turn.frame.caption), gradeTag(turn)),
      h("p.small", {}, turn.remark),
    ),
    h(
      "div.row.actions",
      {},
      back("Previous turn", () => go("review", id, number - 1)),
      turn.can_retry && button("Retry", retry, { class: "primary grow" }),
      turn.has_lesson && button("Lesson", show("lesson"), { class: "grow" }),
      turn.has_lesson
        ? iconButton("next", "Next turn", onward, { "aria-keyshortcuts": "ArrowRight" })
        : next,
    ),
  );
}
