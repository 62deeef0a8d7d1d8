// What the page knows: the server's latest state, and a little of its own about what is on show.

/** @import { State } from "./types.js" */
/** @import { View } from "./dom.js" */
/** @typedef {{label: string, action: () => unknown}} Offer */

const NOTE_MILLISECONDS = 3500;

export const store = {
  /** @type {State | null} */
  state: null,
  /** @type {"connected" | "lost" | "locked"} */
  link: "connected",
  /** What the player is waiting for. @type {string | null} */
  busy: null,
  /** @type {string | null} */
  error: null,
  /** @type {string | null} */
  note: null,
  /** @type {Offer | null} */
  offer: null,
  /** The open dialog. @type {((state: State) => View | null) | null} */
  dialog: null,
};

let draw = () => {};
let due = false;
let noteTimer = 0;

/** @param {() => void} drawPage */
export function drawWith(drawPage) {
  draw = drawPage;
}

/** Not by animation frame: those stop in a hidden tab, which may still own a floating hint. */
export function redraw() {
  if (due) return;
  due = true;
  queueMicrotask(() => {
    due = false;
    draw();
  });
}

/** Change part of an object that a screen shows. @template {object} T @param {T} target @param {Partial<T>} changes */
export function set(target, changes) {
  Object.assign(target, changes);
  redraw();
}

/** Answers can overtake each other, so only a later state is taken. @param {State} state */
export function accept(state) {
  const old = store.state;
  if (old && state.trouble && state.trouble.id !== old.trouble?.id)
    store.error = state.trouble.text;
  if (old?.run !== state.run || old.version <= state.version) set(store, { state });
}

/** Show a passing message, or one that stays with its button until the next command. @param {string} note @param {Offer | null} [offer] */
export function tell(note, offer = null) {
  clearTimeout(noteTimer);
  if (!offer) noteTimer = setTimeout(() => set(store, { note: null }), NOTE_MILLISECONDS);
  set(store, { note, offer });
}

/** The screen's name and its arguments. They are in the address, so that a reload keeps them. */
export const route = () => location.hash.slice(1).split("/");

/** @param {(string | number)[]} parts */
export function go(...parts) {
  location.hash = parts.join("/");
  set(store, { dialog: null });
}
