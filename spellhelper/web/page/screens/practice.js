// A puzzle on the board, and an answer move by move: for practice, and for trying a turn again.
import { ANY_STATE, command } from "../api.js";
import { h } from "../dom.js";
import { boardView, tracedWord } from "../parts/board.js";
import { button, notice, stage, waiting } from "../parts/controls.js";
import { spelling } from "../parts/word.js";
import { go, set } from "../store.js";

/** @import { Child } from "../dom.js" */
/** @import { Board, Cell, State } from "../types.js" */
/** @typedef {{board: Board, caption: string, path: Cell[], cleared: Cell[], saved: Cell[], meaning: string}} Frame */
/** @typedef {{frames: Frame[], goal: string, feedback: string, is_solved: boolean, is_over: boolean, can_restart: boolean}} Exercise */
/** @typedef {{game: number | null, revision: number, progress: number | null, error: string, exercise: Exercise | null, turn: number | null, note: string}} Coach */

/** Which move of which answer is on the board. */
const shown = { answer: "", index: 0 };

/** None of these depends on the game in hand. @param {string} name @param {object} [values] @param {string} [busy] */
export const ask = (name, values, busy) => command(name, { ...values, ...ANY_STATE }, busy);

/** @param {Frame[]} frames @param {Child} about @param {Child} leave @param {Child} next */
export function answerStage(frames, about, leave, next) {
  const answer = JSON.stringify(frames);
  if (shown.answer !== answer) Object.assign(shown, { answer, index: 0 });
  const frame = frames[shown.index];
  const moves = frames.map(({ caption }, index) =>
    button(caption, () => set(shown, { index }), { "aria-pressed": index === shown.index }),
  );
  const onward = button("Next move", () => set(shown, { index: shown.index + 1 }), {
    class: "primary grow",
    "aria-keyshortcuts": "ArrowRight",
  });
  return stage(
    "The answer",
    boardView(frame.board, frame),
    h("div.row.wrap.moves", {}, moves),
    h(
      "div.card.word-card.small",
      { role: "status" },
      about,
      h(
        "p.muted",
        {},
        frame.saved.length > 0 ? "The marked tiles make the next word." : frame.meaning,
      ),
    ),
    h("div.row.actions", {}, leave, shown.index < frames.length - 1 ? onward : next),
  );
}

/** @param {Exercise} exercise @param {string} note @param {Child} leave @param {Child} next */
export function exerciseStage(exercise, note, leave, next) {
  const { frames, goal, feedback } = exercise;
  const said = h("p", { class: exercise.is_solved && "safe" }, [feedback, note].join(" "));
  if (exercise.is_over) return answerStage(frames, said, leave, next);
  const [{ board, path, saved }] = frames;
  const traced = tracedWord(board);
  return stage(
    "A puzzle",
    boardView(board, { path, saved, onTrace: (cells) => void ask("attempt", { path: cells }) }),
    h(
      "div.card.word-card.small",
      { role: "status" },
      traced.length > 1 ? spelling(traced) : h("strong", {}, goal),
      h("p", {}, feedback || `Drag a word on the board. ${note}`),
    ),
    h(
      "div.row.actions",
      {},
      leave,
      button("Nudge", () => ask("nudge-puzzle"), { class: "primary grow" }),
      button("Answer", () => ask("give-up")),
      exercise.can_restart && button("Restart", () => ask("restart-puzzle")),
    ),
  );
}

/** @param {string} title @param {Coach} coach @param {() => unknown} start */
export function waitingPage(title, { progress, error }, start) {
  return h(
    "section.page.stack",
    {},
    h("h1", {}, title),
    error && notice(error),
    progress === null
      ? button("Start", start, { class: "primary" })
      : [waiting("Going through your game…"), h("progress", { value: progress })],
    button("Back to your games", () => ask("close-review").then(() => go("review"))),
  );
}

/** @param {State} state @param {Child} leave */
export function practiceScreen(state, leave) {
  const /** @type {Coach} */ coach = state.review;
  const exercise = coach.turn === null && coach.exercise;
  const start = () => ask("practise");
  const next = button("Next puzzle", start, { class: "primary grow" });
  const resume = () => (exercise && !exercise.is_over) || start();
  return h(
    "div.fill",
    { key: `${state.run} practice`, mounted: resume },
    exercise
      ? exerciseStage(exercise, coach.note, leave, next)
      : waitingPage("Practice", coach, start),
  );
}
