// Every way in which a board arrives: picked, photographed, pasted, dropped or typed.
import { send } from "./api.js";
import { go, route } from "./store.js";

/** @import { State } from "./types.js" */

/** @param {Blob | string} content @param {"board" | "grid"} [kind] */
export async function upload(content, kind = "board") {
  const answer = await send(kind, content, "Reading the board…");
  if (answer) showNewBoard(answer.state);
}

/** Where the player has something to do. @param {State} state @param {boolean} isNew Whether the board has just come. */
export function firstScreen({ game, settings }, isNew) {
  if (isNew && game && (game.board.doubts.length > 0 || game.warnings.length > 0)) return "board";
  return game && settings.is_planning ? "plan" : "words";
}

/** @param {State} state */
export function showNewBoard(state) {
  const name = firstScreen(state, true);
  go(...(name === route()[0] ? route() : [name]));
}

/** @param {"picture" | "camera" | "file"} which */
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
