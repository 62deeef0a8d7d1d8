// The board as it was read, and correcting a tile.
import { command, inTurn } from "../api.js";
import { h } from "../dom.js";
import { actionRow, mainButton } from "../parts/actions.js";
import { boardView, doubtAt, isCovered, tileAt } from "../parts/board.js";
import { button, choice, iconButton, openDialog, sheet, stage } from "../parts/controls.js";
import { comparison, doubtList, onToNextDoubt, warningList } from "../parts/correcting.js";
import { go, set, store } from "../store.js";
import { firstScreen } from "../upload.js";
import { openTyping } from "./start.js";

/** @import { Cell, Game, State } from "../types.js" */

const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
const MINIMUMS = { 0: "None", 4: "4", 5: "5", 6: "6", 7: "7", 8: "8" };
/** @type {{state: State | null, cell: Cell, star: boolean, minimum: number}} */
const draft = { state: null, cell: [0, 0], star: false, minimum: 0 };

/** @param {State} state @param {Game} game */
export function checkScreen(state, game) {
  const correct = (/** @type {Cell} */ cell) => openCorrection(state, cell);
  const asGrid = button("Not a tower?", () => command("as-grid"), { class: "quiet tucked" });
  return stage(
    "Check the board",
    boardView(game.board, { onTap: correct, whole: true }),
    game.teaching_offer && button(game.teaching_offer, () => command("teach")),
    game.can_unteach && button("Forget that shape again", () => command("unteach")),
    doubtList(game.board, correct, game.played.length === 0 && asGrid),
    warningList(game.warnings),
    actionRow(
      game,
      null,
      iconButton("keyboard", "Edit as text", () => openTyping(game.first_board, "new-game")),
      mainButton("Done", () => go(firstScreen(state, false))),
    ),
  );
}

/** @param {State} state The one that the correction is made on. @param {Cell} cell */
function openCorrection(state, cell) {
  const tile = state.game && tileAt(state.game.board, cell);
  Object.assign(draft, { state, cell, star: tile?.star ?? false, minimum: tile?.min_length ?? 0 });
  openDialog(keypad);
}

/** Each key waits its turn, and then goes to the tile that is open. @param {string} face */
async function save(face) {
  const { state, cell, star, minimum } = draft;
  const before = state?.game;
  if (!before || store.dialog !== keypad) return;
  const tile = face + (LETTERS.includes(face) ? `${star ? "*" : ""}${minimum || ""}` : "");
  const after = (await command("correct", { stamp: state.stamp, cell, tile }))?.state;
  if (!after?.game) return;
  onToNextDoubt(before.board, after.game.board, cell, (next) => openCorrection(after, next));
}

function keypad() {
  const { state, cell } = draft;
  if (!state?.game) return null;
  const { board } = state.game;
  const tile = tileAt(board, cell);
  const likely = doubtAt(board, cell)?.alternatives.map((text) => text[0]) ?? [];
  const current = !isCovered(board, cell) && (tile ? tile.face || "#" : ".");
  /** @param {string} face @param {string} [label] */
  const key = (face, label = face) =>
    button(label, () => inTurn(() => save(face)), {
      class: [likely.includes(face) && "likely", label !== face && "wide"],
      "aria-pressed": face === current,
      "aria-keyshortcuts": face,
    });
  const toggleStar = () => inTurn(() => set(draft, { star: !draft.star }));
  const setMinimum = (/** @type {string} */ value) => set(draft, { minimum: Number(value) });
  const star = { class: "wide", "aria-pressed": draft.star, "aria-keyshortcuts": "*" };
  return sheet(
    "Correct this tile",
    comparison(board, cell),
    h(
      "div.keys",
      {},
      LETTERS.map((letter) => key(letter)),
      button("Star", toggleStar, star),
      key("#", "Blank"),
      key(".", "Empty"),
      current && button("Keep", () => save(current), { class: "primary" }),
    ),
    choice("Its shortest word", MINIMUMS, String(draft.minimum), setMinimum),
  );
}
