// The dialog about the game in hand: its help, its rules, its history, and saving it.
import { command, download } from "../api.js";
import { h } from "../dom.js";
import { ban, setHelp } from "../parts/actions.js";
import { button, choice, closeDialog, closing, sheet } from "../parts/controls.js";
import { askWhichWord } from "../parts/standing.js";
import { pick, wayBack } from "../upload.js";

/** @import { Game, Move, Place, State } from "../types.js" */

/** @param {State} state @param {Move | null} [move] The one on show. */
export function gameDialog(state, move) {
  const { game, settings } = state;
  if (!game) return null;
  const isAnswer = game.revealed === null;
  /** @param {"rules" | "mode"} name @param {string} label */
  const rule = (name, label) => {
    const options = Object.entries(settings.options[name]).filter(([key]) => key !== "auto");
    const rescore = (/** @type {string} */ value) => command("rescore", { [name]: value });
    return choice(label, Object.fromEntries(options), game[name], rescore);
  };
  /** @param {string} label @param {string} query @param {string} filename */
  const save = (label, query, filename) => button(label, () => download(query, {}, filename));
  return sheet(
    "This game",
    h(
      "div.row.wrap.buttons",
      {},
      isAnswer &&
        move &&
        button(`The game refused ${move.label}`, () => closing(ban(move.letters))),
      game.can_pass && button("Add Row", () => closing(command("add-row"))),
      button("New screenshot", () => (closeDialog(), pick("picture"))),
      wayBack(state),
    ),
    choice("Help", settings.options.help, settings.help, setHelp),
    h("div.row", {}, rule("rules", "Played in"), rule("mode", "Mode")),
    h("p.small.muted", {}, game.rules_note || `${game.rules_line}.`, " A change rescores it."),
    history(game),
    h("h3", {}, "Save"),
    h(
      "div.row.wrap.buttons",
      {},
      save("Board as text", "board-text", "board.txt"),
      isAnswer && save("Picture of the words", "words-picture", "words.png"),
      isAnswer && game.plan && save("Picture of the plan", "plan-picture", "plan.png"),
    ),
  );
}

/** @param {Game} game */
function history(game) {
  /** @param {Place} place */
  const entry = (place) => {
    const { label, line, turns, is_here, choices } = place;
    const visit = () => closing(command("go-to", { line, turns }));
    return h(
      "li.row",
      {},
      button(label, visit, { "aria-current": is_here && "step" }),
      choices.length > 0 && button("Which?", () => askWhichWord(place), { class: "quiet" }),
    );
  };
  const isVariation = game.history[0].line > 0;
  return [
    h("h3", {}, "History"),
    game.score_note && h("p.small.muted", {}, game.score_note),
    h("ol.row.wrap.chips", { "aria-label": "History" }, game.history.map(entry)),
    game.lines.length > 0 &&
      h("ul.row.wrap.chips", { "aria-label": "Lines" }, game.lines.map(entry)),
    isVariation && button("Make this the main line", () => command("make-main-line")),
  ];
}
