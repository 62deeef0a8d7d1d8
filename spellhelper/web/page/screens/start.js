// Getting a board.
import { ANY_STATE, command } from "../api.js";
import { h } from "../dom.js";
import { boardView } from "../parts/board.js";
import { button, field, openDialog, sheet, typed, VERBATIM } from "../parts/controls.js";
import { canShare } from "../share.js";
import { go, set, store } from "../store.js";
import { pick, showNewBoard, upload, wayBack } from "../upload.js";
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

const GRAB_MILLISECONDS = 3000;
/** What was last typed, which closing the dialog does not lose. */
const draft = { text: "" };

/** @param {State} state */
export function startScreen(state) {
  const about = state.game
    ? "A later screenshot carries your game on. Any other starts a new one."
    : "Show it a screenshot of SpellTower. It ranks every word and plans the whole game.";
  const [touch, mouse] = ["touch-only", "mouse-only"];
  // While the screen is grabbed, no board of ours may be on it.
  const emblem = !store.busy && boardView(EMBLEM, { path: EMBLEM_PATH });
  return h(
    "section.start",
    {},
    h("div.emblem", { "aria-hidden": true }, emblem),
    h(
      "div.stack",
      {},
      h("h1", {}, "Find the best word in your tower"),
      h("p.muted", {}, about),
      button("Choose a screenshot", () => pick("picture"), { class: "primary large" }),
      h(
        "div.ways",
        {},
        button("Photo", () => pick("camera"), { icon: "camera", class: touch }),
        button("Type", () => openTyping(draft.text || state.grid?.text), { icon: "keyboard" }),
        button("Sample", () => showNewBoard(command("sample", ANY_STATE)), { icon: "star" }),
        button("Any file", () => pick("file"), { icon: "picture" }),
        state.is_local && button("Grab screen", grab, { icon: "board", class: mouse }),
        canShare && button("Watch", () => go("live"), { icon: "live", class: mouse }),
      ),
      wayBack(state),
      h(
        "div.row.buttons.roomy-only",
        {},
        button("Review a game", () => go("review", "enter"), { class: "quiet" }),
        button("Practise", () => go("review", "practice"), { class: "quiet" }),
        button("Use a phone", () => openDialog(phoneDialog), { class: "quiet mouse-only" }),
      ),
      h("p.small.muted.mouse-only", {}, "Or drop or paste a picture. It stays on your devices."),
    ),
  );
}

async function grab() {
  if (store.busy) return;
  set(store, { busy: "Bring the game into view…" });
  await new Promise((resolve) => setTimeout(resolve, GRAB_MILLISECONDS));
  await showNewBoard(command("grab", ANY_STATE, "Reading the screen…"));
}

/** @param {string} [text] @param {"board" | "new-game"} [kind] What a tower's text is sent as. */
export function openTyping(text = "", kind = "board") {
  draft.text = text;
  const oninput = (/** @type {Event} */ event) => set(draft, { text: typed(event) });
  const input = { rows: 8, autofocus: true, placeholder: "TOWE*R\nSPEL#\nLQUIZ", oninput };
  openDialog(() => {
    const disabled = !draft.text.trim();
    return sheet(
      "Type or paste a board",
      field(
        "One row a line. A* is a star, # a blank, a full stop an empty cell.",
        h("textarea", { ...input, ...VERBATIM, value: draft.text, autocapitalize: "characters" }),
      ),
      h(
        "div.row",
        {},
        button("Word search", () => upload(draft.text, "grid"), { disabled }),
        button("Tower", () => upload(draft.text, kind), { class: "primary grow", disabled }),
      ),
    );
  });
}
