// Live play from a shared tab: on this page, in a floating window, and on a paired phone.
import { command } from "../api.js";
import { h, patch } from "../dom.js";
import { button, iconButton, notice, openDialog, placard, stage } from "../parts/controls.js";
import { nudgeButton, nudgeSwitch } from "../parts/nudge.js";
import {
  boardOrCheer,
  cautions,
  gameOver,
  unlistedOffer,
  wordnikOffer,
} from "../parts/standing.js";
import { hintCard, marksOf } from "../parts/word.js";
import { canShare, isSharing, startSharing, stopSharing } from "../share.js";
import { redraw, set, store } from "../store.js";
import { phoneDialog } from "./phone.js";
import { openRefusal, planningCard, startPlan, stepHeading } from "./plan.js";

/** @import { Child } from "../dom.js" */
/** @import { Game, State } from "../types.js" */

const FLOATING_SIZE = { width: 320, height: 560 };
/** Where the browser can keep a window on top of the others. */
const floating = Reflect.get(window, "documentPictureInPicture");

/** @param {State} state */
export function liveScreen(state) {
  const { game, live } = state;
  if (!live) return invitation();
  const controls =
    isSharing() &&
    h(
      "div.row.wrap",
      {},
      h("span.tag.good", {}, "Watching"),
      h("span.grow"),
      floating && button("Float", float, { icon: "float", class: "quiet" }),
      iconButton("phone", "Pair a phone", () => openDialog(phoneDialog), { class: "quiet" }),
      button("Stop", stopSharing, { class: "quiet" }),
    );
  if (!game || !live.found) return looking(controls);
  const { hint } = game;
  return stage(
    "Live",
    hintBoard(state, game),
    controls,
    hintCards(state, game),
    unlistedOffer(game),
    wordnikOffer(game),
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

/** @param {Child} [controls] */
const looking = (controls) =>
  placard(
    "search",
    "Looking for the board",
    "Bring the whole tower into view in the shared tab.",
    controls,
  );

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
  if (planning) return [cautions(game), planningCard(game, planning)];
  if (!hint) return [cautions(game), gameOver(game)];
  return [
    cautions(game),
    plan?.steps[plan.step] && stepHeading(game, plan),
    // In the word's own place, so that the board does not jump.
    live?.hidden
      ? h("div.card.word-card", { role: "status" }, notice(live.hidden))
      : hintCard(game, hint, live?.done),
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
  const game = state?.live?.found && state.game;
  const content = game
    ? stage(
        "Hint",
        hintBoard(state, game),
        hintCards(state, game),
        game.nudging && nudgeButton(game),
      )
    : looking();
  patch(opened.document.body, [h("main.floating", {}, content)]);
}
