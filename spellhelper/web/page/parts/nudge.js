import { command } from "../api.js";
import { button, iconButton } from "./controls.js";

/** @import { Game } from "../types.js" */

/** @param {Game} game */
export const nudgeSwitch = (game) =>
  iconButton("nudge", "Nudges, not answers", () => command("nudge-mode", { on: !game.nudging }), {
    "aria-pressed": game.nudging,
  });

/** @param {Game} game */
export const nudgeButton = ({ hint }) =>
  button("One more letter", () => command("nudge"), {
    class: "primary grow",
    disabled: !hint || hint.path.length === hint.length,
    "aria-keyshortcuts": "n",
  });
