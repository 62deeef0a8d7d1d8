// Every way in which a board arrives: picked, photographed, pasted, dropped or typed.
import { ANY_STATE, command, send } from "./api.js";
import { button } from "./parts/controls.js";
import { go, route, store, tell } from "./store.js";

/** @import { Answer } from "./api.js" */
/** @import { State } from "./types.js" */

/** @param {Blob | string} content @param {"board" | "new-game" | "grid"} [kind] */
export const upload = (content, kind = "board") =>
  showNewBoard(send(kind, content, "Reading the board…"));

/** Where the player has something to do. @param {State} state @param {boolean} isNew Whether the board has just come. */
export function firstScreen({ game, settings }, isNew) {
  if (game && isNew && game.rises && settings.is_planning) return "plan";
  if (isNew && game && (game.board.doubts.length > 0 || game.warnings.length > 0)) return "board";
  return game && settings.is_planning ? "plan" : "words";
}

/** Show what a command opens, and the way back if it has set a game aside. @param {Promise<Answer | null>} opening */
export async function showNewBoard(opening) {
  const before = store.state?.game;
  const state = (await opening)?.state;
  if (!state || route()[1] === "enter") return; // A game that is being entered for review.
  const name = firstScreen(state, true);
  go(...(name === route()[0] ? route() : [name]));
  const id = state.way_back?.id;
  if (id && id === before?.id) tell("", { label: "Back to your game", action: () => resume(id) });
}

/** @param {number | null} id */
async function resume(id) {
  const state = (await command("resume", { id, ...ANY_STATE }))?.state;
  if (state) go(firstScreen(state, false));
}

/** @param {State} state */
export const wayBack = ({ way_back: left }) => left && button(left.label, () => resume(left.id));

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
