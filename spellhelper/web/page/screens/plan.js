// Planning a whole game: the request, the wait, the choice of plan, and then one step to a screen.
import { command } from "../api.js";
import { h } from "../dom.js";
import { boardView, same } from "../parts/board.js";
import {
  button,
  choice,
  closeDialog,
  iconButton,
  openDialog,
  plural,
  points,
  sheet,
  stage,
  waiting,
} from "../parts/controls.js";
import { nudgeSwitch } from "../parts/nudge.js";
import { boardOrCheer, cautions, gameOver, wordnikOffer } from "../parts/standing.js";
import { hintCard, marksOf, meaning, wordCard } from "../parts/word.js";
import { go, set } from "../store.js";
import { pick } from "../upload.js";

/** @import { Cell, Game, Plan, Planning, State } from "../types.js" */

const TIMES = { 2: "2 seconds", 5: "5 seconds", 15: "15 seconds", 60: "A minute" };
const request = { goal: "score", seconds: "5" };
/** How far along a step's path the player has tapped. */
const progress = { position: "", done: 0 };

/**
 * @param {State} state
 * @param {Game} game
 * @param {string[]} details The best word that the player has agreed to build.
 */
export function planScreen(state, game, details) {
  const { plan, planning } = game;
  if (planning) return planningView(game, planning);
  if (!plan) return requestView(state, game);
  // The overview would give a nudge's best word away.
  const hasStarted = plan.step > 0 || game.nudging || details[0] === plan.best.word;
  return hasStarted ? stepView(game, plan) : overview(game, plan);
}

export async function startPlan() {
  await command("plan", { goal: request.goal, seconds: Number(request.seconds) });
}

/** @param {State} state @param {Game} game */
function requestView(state, game) {
  if (game.over) return stage("Plan", boardOrCheer(game), gameOver(game));
  return stage(
    "Plan",
    boardView(game.board),
    cautions(game),
    h(
      "div.wide-only",
      {},
      h("h2", {}, "Plan the whole game"),
      h("p.muted", {}, "Small words move letters into place for a huge one, and then clear up."),
    ),
    wordnikOffer(game),
    h(
      "div.row",
      {},
      choice("Aim for", state.goals, request.goal, (goal) => set(request, { goal })),
      choice("Think for", TIMES, request.seconds, (seconds) => set(request, { seconds })),
    ),
    button("Plan my game", () => startPlan().then(() => go("plan")), { class: "primary large" }),
  );
}

/** @param {Game} game @param {Planning} planning */
export function planningCard(game, { total, words, seconds, compiling }) {
  return h(
    "div.card.stack",
    {},
    waiting(compiling ? "Preparing the planner…" : "Planning…"),
    compiling &&
      h("p.small.muted", {}, "The first time takes about a minute. Words works meanwhile."),
    !compiling && h("div.timer", { style: `--seconds: ${seconds}s` }),
    !compiling &&
      h(
        "div",
        {},
        h("p.total", {}, points(total, game.estimated)),
        h("p.small.muted", {}, `so far, in ${plural(words, "word")}`),
      ),
  );
}

/** @param {Game} game @param {Planning} planning */
function planningView(game, planning) {
  return stage(
    "Planning",
    boardView(game.board),
    planningCard(game, planning),
    h(
      "div.row.actions",
      {},
      button("Cancel", () => command("drop-plan"), { class: "large" }),
      button("Use this plan", () => command("stop-plan"), {
        class: "primary large grow",
        disabled: planning.words === 0,
      }),
    ),
  );
}

/** @param {Game} game @param {Plan} plan */
function overview(game, plan) {
  const { best } = plan;
  const others = plan.alternatives.map((other, index) =>
    h(
      "button.alternative",
      { onclick: () => void command("choose-plan", { index }) },
      h("span.word", {}, other.best.word.toUpperCase()),
      h(
        "span.small.muted",
        {},
        `${points(other.total, game.estimated)} in all`,
        other.odds > 0 && `, ${Math.round(100 * other.odds)}% risk`,
      ),
    ),
  );
  return stage(
    "Your plan",
    boardView(game.board, plan.saved.length > 0 ? { saved: plan.saved } : marksOf(best)),
    cautions(game),
    h(
      "div.row",
      {},
      h("p.total", {}, points(plan.total, game.estimated)),
      h("p.small.muted.grow", {}, `in ${plural(plan.steps.length, "step")}. ${plan.ending}`),
      iconButton("close", "Drop this plan", () => command("drop-plan"), { class: "quiet tucked" }),
    ),
    wordCard(
      best,
      game,
      meaning(best.word),
      h(
        "p.small",
        { class: plan.risk ? "risky" : "safe" },
        plan.risk || "The game should take this word.",
      ),
    ),
    plan.saved.length > 0 &&
      h(
        "p.small.muted.wide-only",
        {},
        "Its tiles are tinted. The first steps bring them together.",
      ),
    others.length > 0 && h("h2.wide-only", {}, "Or build another word"),
    others.length > 0 && h("div.strip", { role: "group", "aria-label": "Other plans" }, others),
    h(
      "div.row.actions",
      {},
      button("Not this word", () => command("veto", { word: best.word }), { class: "large" }),
      button("Start", () => go("plan", best.word), {
        class: "primary large grow",
        "aria-keyshortcuts": "ArrowRight",
      }),
    ),
  );
}

/** @param {Game} game @param {Plan} plan */
export function stepHeading(game, plan) {
  return h(
    "div.step-heading",
    {},
    h(
      "div.row",
      {},
      h("h2.grow", {}, `Step ${plan.step + 1} of ${plan.steps.length}`),
      h("span.small.muted", {}, `Heading for ${points(plan.total, game.estimated)}`),
    ),
    h("progress", { max: plan.steps.length, value: plan.step, "aria-label": "Steps played" }),
  );
}

/** @param {Game} game @param {Plan} plan */
function stepView(game, plan) {
  if (progress.position !== game.position) {
    Object.assign(progress, { position: game.position, done: 0 });
  }
  const move = plan.steps[plan.step] && game.hint;
  const stepBack = async () => {
    const answer = await command("step-back");
    if (answer) go(...(answer.stepped && !game.nudging ? ["plan", plan.best.word] : ["plan"]));
  };
  const back = button("Back", stepBack, {
    class: "large",
    icon: "back",
    disabled: game.nudging && plan.step === 0,
    "aria-keyshortcuts": "ArrowLeft",
  });
  if (!move) {
    const again = game.over
      ? button("New board", () => go("new"), { class: "primary large grow" })
      : button("Plan on", startPlan, { class: "primary large grow" });
    const actions = h("div.row.actions", {}, back, again);
    return stage(
      "Plan",
      boardOrCheer(game),
      gameOver(game, "Plan complete"),
      actions,
      stepList(game, plan),
    );
  }
  const onTap = (/** @type {Cell} */ cell) => {
    const done = move.path.findIndex((other) => same(other, cell)) + 1;
    set(progress, { done: done === progress.done ? 0 : done });
  };
  const { done } = progress;
  return stage(
    "Plan",
    boardView(game.board, { ...marksOf(move), saved: plan.saved, done, onTap }),
    cautions(game),
    stepHeading(game, plan),
    hintCard(game, move, done),
    h(
      "div.row.aside",
      {},
      game.nudging
        ? button("One more letter", () => command("nudge"), { class: "quiet", icon: "nudge" })
        : button("The game refused it", () => openRefusal(move.word), { class: "quiet" }),
      button("New screenshot", () => pick("picture"), { class: "quiet" }),
    ),
    h(
      "div.row.actions",
      {},
      game.nudging && nudgeSwitch(game),
      back,
      button("Next", () => command("step"), {
        class: "primary large grow",
        "aria-keyshortcuts": "ArrowRight",
      }),
    ),
    !game.nudging && stepList(game, plan),
  );
}

/** @param {Game} game @param {Plan} plan */
function stepList(game, plan) {
  const first = plan.steps[plan.step] ? Math.max(plan.step - 1, 0) : 0;
  return h(
    "ol.steps.wide-only",
    { "aria-label": "Steps", tabindex: 0, start: first + 1 },
    plan.steps
      .slice(first)
      .map(({ word, score }, index) =>
        h(
          "li",
          { "aria-current": first + index === plan.step ? "step" : null },
          h("span.muted", {}, first + index + 1),
          h("span.grow", {}, word.toUpperCase()),
          points(score, game.estimated),
        ),
      ),
  );
}

/** @param {string} word */
export function openRefusal(word) {
  const refuse = async () => (await command("ban", { word })) && closeDialog();
  openDialog(() =>
    sheet(
      `The game refused ${word.toUpperCase()}?`,
      h("p", {}, "It will not be suggested again, and a plan is made afresh from this board."),
      button("Yes, it was refused", refuse, { class: "primary large" }),
    ),
  );
}
