// Every way in which a board arrives: picked, photographed, pasted, dropped or typed.
import { send } from "./api.js";
import { go, route, set, store } from "./store.js";

/** @import { State } from "./types.js" */

/** @param {Blob | string} content @param {"board" | "grid"} [kind] */
export async function upload(content, kind = "board") {
  const limit = store.state?.upload_limit ?? Infinity;
  if (content instanceof Blob && content.size > limit) {
    set(store, { error: `That file is over ${limit / 2 ** 20} MB: choose a smaller one.` });
    return;
  }
  const answer = await send(kind, content, "Reading the board…");
  if (answer) showNewBoard(answer.state);
}

/** Go where the player has something to do. @param {State} state */
export function showNewBoard({ game, grid }) {
  if (grid || !game) go("words");
  else if (game.board.doubts.length > 0 || game.warnings.length > 0) go("board");
  else if (game.plan || game.planning) go(...(route()[0] === "plan" ? route() : ["plan"]));
  else go("words");
}

/** @param {"picture" | "camera"} which */
export function pick(which) {
  document.getElementById(`pick-${which}`)?.click();
}

/** @param {Event} event */
export function picked(event) {
  const input = /** @type {HTMLInputElement} */ (event.target);
  const file = input.files?.[0];
  if (file) void upload(file).then(() => (input.value = ""));
}

export function takePastesAndDrops() {
  /** @param {DataTransfer | null} data */
  const contentOf = (data) => data?.files[0] ?? data?.getData("text/plain");
  document.addEventListener("paste", (event) => {
    const content = contentOf(event.clipboardData);
    const typing = event.target instanceof Element && event.target.matches("input, textarea");
    if (!content || (typing && typeof content === "string")) return;
    event.preventDefault();
    void upload(content);
  });
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  document.addEventListener("dragleave", () => document.body.classList.remove("dropping"));
  document.addEventListener("drop", (event) => {
    document.body.classList.remove("dropping");
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    void upload(file);
  });
}
