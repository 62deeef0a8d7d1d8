// Planning a whole game: the request, the wait, the plan's best word, and then a step to a screen.
import { ANY_STATE, command, undoable } from "../api.js";
import { h } from "../dom.js";
import { actionRow, forcedButton, mainButton } from "../parts/actions.js";
import { same } from "../parts/board.js";
import * as ui from "../parts/controls.js";
import { boardOrCheer, cautions, statusCard } from "../parts/standing.js";
import { hintCard, marksOf, meaning, spelling } from "../parts/word.js";
import { go, set, store } from "../store.js";
import { getWordnik } from "./settings.js";

/** @import { Child } from "../dom.js" */
/** @import { Options } from "../parts/board.js" */
/** @import { Cell, Game, Plan, Search, State } from "../types.js" */

const TIMES = { 0: "Usual", 2: "2 s", 15: "15 s", 60: "1 min" };
/** What the player has chosen since the last plan began. @type {{goal?: string, seconds?: string}} */
const draft = {};
/** How far along a step's path the player has tapped. */
const progress = { key: "", done: 0 };

/** @param {State} state @param {Game} game @param {string[]} details The best word that the player has agreed to build. */
export function planScreen(state, game, [agreed]) {
  const { plan, search, hint } = game;
  const steps = ui.iconButton("steps", "Steps", () => ui.openDialog(planDialog), {
    class: "narrow-only",
    disabled: !plan,
  });
  /** @param {Options} marks @param {Child} main @param {(Child | Child[])[]} side */
  const stage = (marks, main, ...side) =>
    ui.stage(
      "Plan",
      boardOrCheer(game, marks),
      cautions(game),
      ...side,
      plan && !search && h("div.stack.wide-only.details", {}, details(state, game, plan)),
      actionRow(game, plan && hint, steps, main),
    );
  if (search) {
    const stop = () => command("stop-planning", ANY_STATE);
    const main = search.is_under_way
      ? mainButton("Use it", stop)
      : mainButton("Play", () => command("play", { path: hint?.path }), "p", !hint);
    return stage({ ...marksOf(hint) }, main, searchLine(search), hintCard(game));
  }
  if (game.status) return stage({}, forcedButton(game), statusCard(game));
  if (!plan || !hint) {
    const main = mainButton("Plan", () => startPlan(state));
    return stage({}, main, wordnikOffer(game), requestForm(state));
  }
  if (plan.done === 0 && plan.best_word && plan.best_word !== agreed) {
    const start = mainButton("Start", () => go("plan", plan.best_word), "ArrowRight");
    const marks = plan.saved.length > 0 ? { saved: plan.saved } : { ...marksOf(hint) };
    return stage(marks, start, key(plan), overview(plan), vetoes(game));
  }
  if (progress.key !== game.key) Object.assign(progress, { key: game.key, done: 0 });
  const onTap = (/** @type {Cell} */ cell) => {
    const done = hint.path.findIndex((other) => same(other, cell)) + 1;
    set(progress, { done: done === progress.done ? 0 : done });
  };
  return stage(
    { ...marksOf(hint), saved: plan.saved, done: progress.done, onTap },
    forcedButton(game) ?? mainButton("Next", () => command("play-hint"), "ArrowRight"),
    hintCard(game, progress.done),
    key(plan, hint.cleared.length > hint.path.length),
  );
}

/** @param {State} state */
const request = ({ settings }) => ({
  goal: draft.goal ?? settings.goal,
  seconds: draft.seconds ?? String(Number(settings.seconds) in TIMES ? (settings.seconds ?? 0) : 0),
});

/** @param {State} state */
async function startPlan(state) {
  if (!(await ui.closing(command("start-plan", request(state))))) return;
  set(draft, { goal: undefined, seconds: undefined });
  // The offer has been seen. From now on it is only in Settings.
  if (store.state?.game?.wordnik_offer) void command("decline-wordnik", ANY_STATE);
}

/** @param {State} state */
function requestForm(state) {
  const { goal, seconds } = request(state);
  const about = "Small words move letters into place for a huge one, and then clear up.";
  return [
    !state.game?.plan && !state.game?.rises && h("p.muted.roomy-only", {}, about),
    h(
      "div.row.request",
      {},
      ui.choice("Aim for", state.settings.options.goal, goal, (to) => set(draft, { goal: to })),
      ui.choice("Time", TIMES, seconds, (to) => set(draft, { seconds: to })),
    ),
  ];
}

/** @param {Game} game */
function wordnikOffer({ wordnik_offer: offer }) {
  const accept = ui.button("Get the list", () => ui.closing(getWordnik()), { class: "primary" });
  const ask = () => ui.openDialog(() => ui.sheet("More words", h("p", {}, offer), accept));
  const decline = () => command("decline-wordnik", ANY_STATE);
  return (
    offer &&
    h(
      "div.row.offer",
      {},
      ui.button("More words for Puzzmo…", ask, { class: "quiet grow" }),
      ui.iconButton("close", "No thanks", decline, { class: "quiet" }),
    )
  );
}

/** @param {Search} search */
export function searchLine({ text }) {
  const cancel = () => command("cancel-plan", ANY_STATE);
  const button = ui.button("Cancel", cancel, { class: "quiet tucked" });
  return h("div.row.small", {}, h("div.grow", {}, ui.waiting(text)), button);
}

/** @param {Plan} plan */
function overview(plan) {
  const word = plan.best_word;
  const veto = () => undoable("veto", "lift-veto", { word }, `Without ${word.toUpperCase()}`);
  const points = plan.steps.find((step) => step.word === word.toUpperCase())?.points;
  return h(
    "div.card.word-card",
    {},
    h("h2.tag.place", {}, "The plan builds"),
    h("div.row", {}, spelling(word), h("strong.points", {}, points)),
    h("div.roomy-only", {}, meaning(word)),
    plan.risk && h("p.small.risky", {}, plan.risk),
    h(
      "div.row",
      {},
      h("small.grow", {}, plan.summary),
      ui.button("Not this word", veto, { class: "quiet tucked" }),
    ),
  );
}

/** What the tints mean. @param {Plan} plan @param {boolean} [clears] */
export const key = ({ saved_key }, clears) =>
  h(
    "div.key",
    {},
    saved_key && h("p.saved", {}, saved_key),
    clears && h("p.cleared", { class: saved_key && "roomy-only" }, "Faded tiles go with the word."),
  );

/** @param {Game} game */
const vetoes = ({ vetoed }) =>
  ui.chips("Without", vetoed, "Allow", (word) => command("lift-veto", { word }));

/** @param {State} state */
function planDialog(state) {
  const { game } = state;
  return game?.plan ? ui.sheet("The plan", details(state, game, game.plan)) : null;
}

/** @param {State} state @param {Game} game @param {Plan} plan */
function details(state, game, plan) {
  const steps = plan.steps.map(({ word, points, purpose }, index) =>
    h(
      "li",
      { "aria-current": index === plan.done && "step", class: index < plan.done && "muted" },
      h("span.muted", {}, index + 1),
      h("span.grow", {}, word, h("small.muted", {}, purpose)),
      points,
    ),
  );
  const others = plan.others.map((label, index) =>
    ui.button(label, () => ui.closing(command("choose-plan", { index }))),
  );
  return [
    h("h3", {}, plan.heading || plan.place),
    steps.length > 0 && h("ol.steps", { "aria-label": "Steps", tabindex: 0 }, steps),
    others.length > 0 && h("h3", {}, "Other plans"),
    ...others,
    plan.done > 0 && vetoes(game),
    ...requestForm(state),
    ui.button("Plan again", () => startPlan(state), { disabled: game.is_over }),
  ];
}
