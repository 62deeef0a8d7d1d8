// Live play from a shared tab: on this page, in a floating window, and on a paired phone.
import { command } from "../api.js";
import { h, patch } from "../dom.js";

import { button, iconButton, notice, openDialog, stage } from "../parts/controls.js";
import { nudgeButton, nudgeSwitch } from "../parts/nudge.js";
import {
  boardOrCheer,
  cautions,
  gameOver,
  unlistedOffer,
  wordnikOffer,
} from "../parts/standing.js";
import { marksOf, meaning, wordCard } from "../parts/word.js";
import { canShare, isSharing, startSharing, stopSharing } from "../share.js";
import { redraw, set, store } from "../store.js";
import { phoneDialog } from "./phone.js";
import { openRefusal, planningCard, startPlan, stepHeading } from "./plan.js";

/** @import { Game, State } from "../types.js" */

const FLOATING_SIZE = { width: 320, height: 560 };
/** Where the browser can keep a window on top of the others. */
const floating = Reflect.get(window, "documentPictureInPicture");

/** @param {State} state */
export function liveScreen(state) {
  const { game, live } = state;
  if (!live) return invitation();
  const controls = h(
    "div.row.wrap",
    {},
    h("span.tag.good.watching", {}, "Watching"),
    h("span.grow"),
    isSharing() && floating && button("Float", float, { icon: "float", class: "quiet" }),
    isSharing() && iconButton("phone", "Pair a phone", pair, { class: "quiet" }),
    isSharing() && button("Stop", stopSharing, { class: "quiet" }),
  );
  if (!game || !live.found) {
    return h(
      "section.page.stack",
      {},
      h("h1", {}, "Looking for the board"),
      status(state),
      controls,
    );
  }
  const { hint } = game;
  return stage(
    "Live",
    hintBoard(state, game),
    controls,
    status(state),
    hintCards(state, game),
    unlistedOffer(game),
    wordnikOffer(state),
    h(
      "div.row.actions",
      {},
      nudgeSwitch(game),
      game.nudging && nudgeButton(game),
      !game.nudging &&
        button("Refused", () => hint && openRefusal(hint.word), { disabled: !hint, icon: "ban" }),
      game.plan || game.planning
        ? button("Drop the plan", () => command("drop-plan"), { class: "grow" })
        : button("Plan my game", startPlan, { class: "primary grow", disabled: game.over }),
    ),
  );
}

const pair = () => openDialog(phoneDialog);

/** @param {State} state */
function status({ live, game }) {
  return live?.hidden ? notice(live.hidden) : game && cautions(game);
}

/** @param {State} state @param {Game} game */
function hintBoard({ live }, game) {
  const marks = live?.hidden
    ? {}
    : { ...marksOf(game.hint), saved: game.plan?.saved, done: live?.done };
  return boardOrCheer(game, marks);
}

/** @param {State} state @param {Game} game */
function hintCards({ live }, game) {
  const { hint, plan, planning } = game;
  if (planning) return [planningCard(game, planning)];
  if (!hint) return [gameOver(game)];
  if (live?.hidden) return [];
  const purpose = plan?.purpose && h("p.meaning.small", {}, plan.purpose);
  return [
    plan?.steps[plan.step] && stepHeading(game, plan),
    wordCard(hint, { ...game, done: live?.done }, purpose || (!game.nudging && meaning(hint.word))),
    plan?.step === 0 &&
      !game.nudging &&
      h(
        "div.row.small",
        {},
        h(
          "p.grow",
          { class: plan.risk && "risky" },
          plan.risk || `Building ${plan.best.word.toUpperCase()}.`,
        ),
        button("Not this word", () => command("veto", { word: plan.best.word }), {
          class: "quiet tucked",
        }),
      ),
  ];
}

function invitation() {
  const steps = canShare
    ? [
        "Open SpellTower in another tab or window.",
        "Press Watch my game, and choose it.",
        "Play. The best word shows here, in a floating window, or on your phone.",
      ]
    : [
        "On the computer that runs spellhelper, open this page at the link that it printed.",
        "There, choose Live and press Watch my game.",
        "Keep this screen open. Each hint shows here as you play.",
      ];
  return h(
    "section.page.stack",
    {},
    h("h1", {}, "Hints as you play"),
    h(
      "ol.how",
      {},
      steps.map((step) => h("li", {}, step)),
    ),
    canShare && button("Watch my game", startSharing, { class: "primary large", icon: "live" }),
    h("p.small.muted", {}, "The pictures go to spellhelper on your computer, and nowhere else."),
  );
}

async function float() {
  try {
    /** @type {Window} */
    const opened = await floating.requestWindow(FLOATING_SIZE);
    for (const { href } of document.styleSheets) {
      const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
      opened.document.head.append(link);
    }
    opened.document.title = "spellhelper";
    redraw();
  } catch {
    set(store, { error: "The browser opened no floating window: put this one beside the game." });
  }
}

/** @param {State} state */
export function drawFloatingHint(state) {
  /** @type {Window | null | undefined} */
  const opened = floating?.window;
  if (!opened) return;
  if (!isSharing()) return opened.close();
  const game = state.live?.found && state.game;
  const content = game
    ? stage(
        "Hint",
        hintBoard(state, game),
        status(state),
        hintCards(state, game),
        game.nudging && nudgeButton(game),
      )
    : h("div.page", {}, status(state));
  patch(opened.document.body, [h("main.floating", {}, content)]);
}
