// Getting a board.
import { command } from "../api.js";
import { h } from "../dom.js";
import { boardView } from "../parts/board.js";
import { button, field, openDialog, sheet, textForm, VERBATIM } from "../parts/controls.js";
import { canShare } from "../share.js";
import { go } from "../store.js";
import { pick, showNewBoard, upload } from "../upload.js";
import { phoneDialog } from "./phone.js";

/** @import { Board, Cell, State } from "../types.js" */

/** @type {Board} */
const EMBLEM = {
  tiles: ["NSPATID", "IAEL#WO", "GUQLOEY", "AT#TNRM"].map((row) =>
    [...row].map((letter) => ({
      face: letter === "#" ? "" : letter,
      star: letter === "W",
      rare: letter === "Q",
      min_length: 0,
    })),
  ),
  doubts: [],
};
/** @type {Cell[]} */
// prettier-ignore
const EMBLEM_PATH = [[0, 1], [0, 2], [1, 2], [1, 3], [2, 3], [3, 3], [2, 4], [1, 5], [2, 5], [3, 5]];

/** @param {State} state */
export function startScreen(state) {
  const trySample = async () => {
    const answer = await command("sample");
    if (answer) showNewBoard(answer.state);
  };
  return h(
    "section.start",
    {},
    h("div.emblem", { "aria-hidden": true }, boardView(EMBLEM, { path: EMBLEM_PATH })),
    h(
      "div.stack",
      {},
      h("h1", {}, "Find the best word in your tower"),
      h(
        "p.muted",
        {},
        state.game
          ? "A later screenshot of the same game carries on from where you are. Any other starts a new game."
          : "Show it a screenshot of SpellTower. It reads the board, ranks every word and plans the whole game.",
      ),
      button("Choose a screenshot", () => pick("picture"), {
        class: "primary large",
        icon: "picture",
      }),
      h(
        "div.ways",
        {},
        button("Photograph", () => pick("camera"), { icon: "camera", class: "touch-only" }),
        canShare && button("Watch my game", () => go("live"), { icon: "live" }),
        button("Type or paste", () => openDialog(typingDialog), { icon: "keyboard" }),
        button("Try a sample", trySample, { icon: "star" }),
      ),
      h(
        "p.small.muted.mouse-only",
        {},
        "You can also drop or paste a picture anywhere. It never leaves your own devices.",
      ),
      button("Use it on your phone", () => openDialog(phoneDialog), {
        class: "quiet mouse-only",
        icon: "phone",
      }),
    ),
  );
}

function typingDialog() {
  /** @type {"board" | "grid"} */
  let kind = "board";
  const placeholder = "TOWE*R\nSPEL#\nLQUIZ";
  const input = { name: "text", rows: 8, required: true, autofocus: true, placeholder };
  return sheet(
    "Type or paste a board",
    textForm(
      (text) => upload(text, kind),
      field(
        "One row a line. A* is a star, # a blank, a full stop an empty cell.",
        h("textarea", { ...input, ...VERBATIM, autocapitalize: "characters" }),
      ),
      h(
        "div.row",
        {},
        h("button", { onclick: () => void (kind = "grid") }, "Another grid"),
        h("button.primary.grow", { onclick: () => void (kind = "board") }, "Find words"),
      ),
    ),
  );
}
