// What is on show beside every screen. Messages have a line of their own, and cover nothing.
import { h } from "../dom.js";
import { gameDialog } from "../screens/game.js";
import { settingsDialog } from "../screens/settings.js";
import { set, store } from "../store.js";
import { button, iconButton, openDialog } from "./controls.js";
import { icon } from "./icons.js";

/** @import { Icon } from "./icons.js" */
/** @import { State } from "../types.js" */

/** @type {[string, Icon, string][]} */
const TABS = [
  ["new", "plus", "New"],
  ["board", "board", "Board"],
  ["words", "words", "Words"],
  ["plan", "plan", "Plan"],
  ["review", "review", "Review"],
  ["live", "live", "Live"],
];

/** @param {string} current */
export function rail(current) {
  const tabs = TABS.map(([name, picture, label]) =>
    h(
      "a",
      { href: `#${name}`, "aria-current": name === current ? "page" : null },
      icon(picture),
      label,
    ),
  );
  return h(
    "nav.rail",
    { "aria-label": "Screens" },
    h("div.brand", {}, h("img", { src: "icon.svg", alt: "", width: 24 }), "spellhelper"),
    tabs,
    button("Settings", () => openDialog(settingsDialog), { icon: "settings" }),
  );
}

/** @param {State | null} state @param {boolean} isAboutTheGame */
export function statusLine(state, isAboutTheGame) {
  const { dialog, error, note, offer, link } = store;
  const busy = link === "lost" ? "Reconnecting: is spellhelper running?" : !dialog && store.busy;
  const game = isAboutTheGame && state?.game;
  const rules =
    game && button(game.rules_line, () => openDialog(gameDialog), { class: "quiet rules" });
  const dismiss = () => set(store, { error: null });
  return h(
    "header.status",
    {},
    h(
      "div.row",
      {},
      game && h("strong.score", {}, game.score_line),
      h("p.row.grow", { role: "status" }, busy && h("span.spinner"), busy || note),
      !busy && (offer ? button(offer.label, offer.action, { class: "quiet" }) : !note && rules),
    ),
    error &&
      !dialog &&
      h(
        "div.notice.error",
        { role: "alert" },
        h("span.grow", {}, error),
        iconButton("close", "Dismiss", dismiss, { class: "quiet tucked" }),
      ),
  );
}
