// The row of buttons under a game. It is the same on every screen, so that none moves under a finger.
import { ANY_STATE, command, undoable } from "../api.js";
import { h } from "../dom.js";
import { gameDialog } from "../screens/game.js";
import { go } from "../store.js";
import { button, iconButton, openDialog } from "./controls.js";

/** @import { Child } from "../dom.js" */
/** @import { Game, Move } from "../types.js" */

/** @param {string} label @param {() => unknown} action @param {string} [keys] @param {boolean} [disabled] */
export const mainButton = (label, action, keys, disabled) =>
  button(label, action, { class: "primary grow", "aria-keyshortcuts": keys, disabled });

/** @param {Game} game @param {Move | null | undefined} move The one on show. @param {Child} own The screen's own button. @param {Child} main */
export function actionRow(game, move, own, main) {
  return h(
    "div.row.actions",
    {},
    iconButton("undo", "Back", () => command("back"), {
      disabled: !game.can_go_back,
      "aria-keyshortcuts": "ArrowLeft u",
    }),
    iconButton("redo", "Forward", () => command("forward"), {
      disabled: !game.can_go_forward,
      "aria-keyshortcuts": "r",
    }),
    own,
    iconButton("more", "This game", () => openDialog((state) => gameDialog(state, move))),
    main,
  );
}

/** The main button where the game, and not the screen, decides it. @param {Game} game */
export function forcedButton({ id, is_over, played, should_pass, revealed, hint }) {
  if (is_over && played.length > 0) return mainButton("Review", () => go("review", id ?? ""));
  if (is_over) return mainButton("New board", () => go("new"));
  if (should_pass) return mainButton("Add Row", () => command("add-row"), "ArrowRight p");
  if (revealed === null || (hint && hint.path.length === hint.length)) return null;
  return mainButton("A letter", () => command("reveal"), "n");
}

/** @param {string} level */
export const setHelp = (level) => command("set-help", { level, ...ANY_STATE });

/** @param {string} word */
export const ban = (word) => undoable("ban", "forget-word", { word, ...ANY_STATE });
