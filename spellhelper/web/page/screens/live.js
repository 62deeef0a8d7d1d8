// Live play from a shared tab: on this page, in a floating window, and on a paired phone.
import { ANY_STATE, command } from "../api.js";
import { h, patch } from "../dom.js";
import { guardDoubleTaps } from "../input.js";
import { forcedButton, setHelp } from "../parts/actions.js";
import { button, choice, iconButton, openDialog, placard, stage } from "../parts/controls.js";
import { boardOrCheer, cautions, statusCard } from "../parts/standing.js";
import { hintCard, marksOf } from "../parts/word.js";
import { canShare, isSharing, startSharing, stopSharing } from "../share.js";
import { redraw, set, store } from "../store.js";
import { gameDialog } from "./game.js";
import { phoneDialog } from "./phone.js";
import { key, searchLine } from "./plan.js";

/** @import { Child } from "../dom.js" */
/** @import { State } from "../types.js" */

const FLOATING_SIZE = { width: 320, height: 560 };
const SLEEP = "To keep a phone awake, lengthen its Auto-Lock or screen timeout.";
/** Where the browser can keep a window on top of the others. */
const floating = Reflect.get(window, "documentPictureInPicture");

/** @param {State} state */
export function liveScreen(state) {
  if (state.has_overlay) {
    return placard("live", "The overlay is running", "Quit it to carry on with its game here.");
  }
  if (!state.live) return invitation(state);
  const controls =
    isSharing() &&
    h(
      "div.row.wrap",
      {},
      h("strong.grow", {}, "Watching"),
      floating && button("Float", float, { icon: "float", class: "quiet" }),
      iconButton("phone", "Pair a phone", () => openDialog(phoneDialog), { class: "quiet" }),
      button("Stop", stopSharing, { class: "quiet" }),
    );
  const more = () => openDialog((now) => gameDialog(now, now.game?.hint));
  return hintStage(state, controls, iconButton("more", "This game", more));
}

/** @param {State} state @param {Child} [controls] @param {Child} [more] */
function hintStage({ game, live, settings }, controls, more) {
  if (!game || !live || live.status) {
    return placard("search", "Looking for the board", live?.status ?? "", controls);
  }
  const { hint, plan, search } = game;
  const marks = { ...marksOf(hint), saved: plan?.saved, done: live.done };
  const isForced = game.is_over ? more : game.revealed !== null && !game.should_pass;
  return stage(
    "Live",
    boardOrCheer(game, live.is_in_sight ? marks : {}),
    controls,
    cautions(game),
    search && searchLine(search),
    game.status ? statusCard(game) : hintCard(game, live.done),
    plan?.risk && plan.done === 0 && h("p.small.risky", {}, plan.risk),
    plan && key(plan),
    h(
      "div.row.actions",
      {},
      choice("Help", settings.options.help, settings.help, setHelp),
      more,
      isForced && forcedButton(game),
    ),
  );
}

/** @param {State} state */
function invitation({ is_local }) {
  const steps = canShare
    ? [
        "Open SpellTower in another tab or window.",
        "Press Watch my game, and choose it.",
        "Play. The hint shows here, in a floating window, or on your phone.",
      ]
    : [
        "On the computer that runs spellhelper, open this page.",
        "There, choose Live and press Watch my game.",
        `Each hint shows here as you play. ${SLEEP}`,
      ];
  const items = steps.map((step) => h("li", {}, step));
  return h(
    "section.page.stack",
    {},
    h("h1", {}, "Hints as you play"),
    h("ol.how", {}, items),
    canShare && button("Watch my game", startSharing, { class: "primary large", icon: "live" }),
    is_local && button("Draw over the game instead", () => command("overlay", ANY_STATE)),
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
    guardDoubleTaps(opened.document);
    redraw();
  } catch {
    set(store, { error: "The browser opened no floating window: put this one beside the game." });
  }
}

/** @param {State | null} state */
export function drawFloatingHint(state) {
  /** @type {Window | null | undefined} */
  const opened = floating?.window;
  if (!state || !isSharing()) opened?.close();
  else if (opened) patch(opened.document.body, [h("main.floating", {}, hintStage(state))]);
}
