// How the game stands, as every screen that suggests a word must say.
import { command } from "../api.js";
import { h } from "../dom.js";
import { go } from "../store.js";
import { boardView } from "./board.js";
import {
  button,
  closeDialog,
  iconButton,
  notice,
  openDialog,
  plural,
  points,
  sheet,
} from "./controls.js";
import { icon } from "./icons.js";
import { spelling } from "./word.js";

/** @import { Options } from "./board.js" */
/** @import { Game } from "../types.js" */

/** @param {Game} game */
export function cautions({ board, warnings }) {
  const count = board.doubts.filter(({ code }) => code !== warnings[0]?.code).length;
  const doubts = count > 0 && `${plural(count, "tile")} may be misread.`;
  const text = [warnings[0]?.cause, doubts].filter(Boolean).join(" ");
  const check = button("Check", () => go("board"), { class: "quiet tucked" });
  return text ? notice(text, check) : null;
}

/** The board or, once it is empty, a cheer in its place. @param {Game} game @param {Options} [options] */
export function boardOrCheer({ board, played }, options) {
  if (played.length === 0 || board.tiles.flat().some(Boolean)) return boardView(board, options);
  return h("div.finale", {}, icon("star"), spelling("cleared"));
}

/** @param {Game} game @param {string} [title] */
export function gameOver(game, title = "No word left") {
  const bonus = game.bonus > 0 ? ` + ${points(game.bonus)} bonus` : "";
  return h(
    "div.card.row",
    { role: "status" },
    h(
      "div.grow",
      {},
      h("h2", {}, title),
      h("p.total", {}, points(game.score + game.bonus, game.estimated)),
      h("p.small.muted", {}, `${plural(game.played.length, "word")}${bonus}`),
    ),
    game.played.length > 0 && button("Review", () => go("review", game.id), { icon: "review" }),
  );
}

/** @param {Game} game */
export function unlistedOffer({ unlisted: word }) {
  const add = button("Add it", () => command("add", { word }), { class: "quiet tucked" });
  return word && notice(`${word.toUpperCase()} is not in the word list.`, add);
}

export const getWordnik = () => command("wordnik", { wanted: true }, "Downloading the list…");

/** One line, so that the board keeps its room. @param {Game} game */
export function wordnikOffer({ offer }) {
  if (!offer) return null;
  const answer = async (/** @type {boolean} */ wanted) => {
    if (await (wanted ? getWordnik() : command("wordnik", { wanted }))) closeDialog();
  };
  const details = () =>
    sheet(
      "More words for Puzzmo",
      h("p", {}, offer),
      button("Get Wordnik's list", () => answer(true), { class: "primary large" }),
    );
  return h(
    "div.row.offer",
    {},
    button("Get more words for Puzzmo…", () => openDialog(details), { class: "quiet grow" }),
    iconButton("close", "No thanks", () => answer(false), { class: "quiet" }),
  );
}
