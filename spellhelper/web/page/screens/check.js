// The board as it was read, and correcting a tile.
import { command } from "../api.js";
import { h } from "../dom.js";
import { boardView, doubtAt, isCovered, tileAt } from "../parts/board.js";
import { button, choice, openDialog, sheet, stage } from "../parts/controls.js";
import { comparison, doubtList, onToNextDoubt, warningList } from "../parts/correcting.js";
import { go, set } from "../store.js";
import { pick } from "../upload.js";

/** @import { Cell, Game } from "../types.js" */

const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
const MINIMUMS = { 0: "None", 4: "4", 5: "5", 6: "6", 7: "7", 8: "8" };

/** @param {Game} game */
export function checkScreen(state, game) {
  const correct = (/** @type {Cell} */ cell) => openCorrection(game, cell);
  const asGrid = button("Not a tower?", () => command("as-grid"), {
    class: "quiet tucked",
    title: "Search it as a plain grid",
  });
  return stage(
    "Check the board",
    boardView(game.board, { onTap: correct, whole: true }),
    warningList(game.warnings),
    doubtList(game.board, correct, game.played.length === 0 && asGrid),
    h(
      "div.row.actions",
      {},
      button("New screenshot", () => pick("picture"), { class: "grow" }),
      game.plan
        ? button("Back to the plan", () => go("plan"), { class: "primary grow" })
        : button("Find words", () => go("words"), { class: "primary grow" }),
    ),
  );
}

/** @param {Game} game @param {Cell} cell */
function openCorrection({ board, position }, cell) {
  const tile = tileAt(board, cell);
  const draft = { star: tile?.star ?? false, minimum: tile?.min_length ?? 0 };
  const likely = doubtAt(board, cell)?.alternatives.map((text) => text[0]) ?? [];
  const current = !isCovered(board, cell) && (tile ? tile.face || "#" : ".");

  const save = async (/** @type {string} */ face) => {
    const marks = LETTERS.includes(face) ? `${draft.star ? "*" : ""}${draft.minimum || ""}` : "";
    const game = (await command("correct", { position, cell, tile: face + marks }))?.state.game;
    if (game) onToNextDoubt(board, game.board, cell, (next) => openCorrection(game, next));
  };
  /** @param {string} face @param {string} [label] */
  const key = (face, label = face) =>
    button(label, () => save(face), {
      class: [likely.includes(face) && "likely", label !== face && "wide"],
      "aria-pressed": face === current,
    });
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    const face = event.key.toUpperCase();
    if (!event.ctrlKey && !event.metaKey && [...LETTERS, "#", "."].includes(face)) void save(face);
  };

  openDialog(() => {
    const view = sheet(
      "Correct this tile",
      comparison(board, cell),
      h(
        "div.row.marks",
        {},
        choice("Shortest word", MINIMUMS, String(draft.minimum), (value) =>
          set(draft, { minimum: Number(value) }),
        ),
        button("Star", () => set(draft, { star: !draft.star }), {
          icon: "star",
          "aria-pressed": draft.star,
        }),
      ),
      h(
        "div.keys",
        {},
        LETTERS.map((letter) => key(letter)),
        key("#", "Blank"),
        key(".", "Empty"),
      ),
      current &&
        button(tile?.face ? `Keep ${current}` : "Keep it", () => save(current), {
          class: "primary",
        }),
    );
    return { ...view, props: { ...view.props, onkeydown } };
  });
}
