// The frame round every screen, and the start of the page.
import { enter, forgetUnasked, listen, reconnect } from "./api.js";
import { h, patch } from "./dom.js";
import { iconButton, openDialog, points, waiting } from "./parts/controls.js";
import { icon } from "./parts/icons.js";
import { checkScreen } from "./screens/check.js";
import { gamesScreen } from "./screens/games.js";
import { gridScreen } from "./screens/grid.js";
import { drawFloatingHint, liveScreen } from "./screens/live.js";
import { lockedScreen } from "./screens/locked.js";
import { planScreen } from "./screens/plan.js";
import { reviewScreen } from "./screens/review.js";
import { settingsDialog } from "./screens/settings.js";
import { startScreen } from "./screens/start.js";
import { wordsScreen } from "./screens/words.js";
import { isSharing } from "./share.js";
import { drawWith, go, redraw, route, set, store } from "./store.js";
import { picked, takePastesAndDrops } from "./upload.js";

/** @import { State } from "./types.js" */

const TABS = /** @type {const} */ ({
  board: "Board",
  words: "Words",
  plan: "Plan",
  review: "Review",
  live: "Live",
});
const app = /** @type {HTMLElement} */ (document.getElementById("app"));

/** @param {State} state @param {string} name @param {string[]} details */
function screen(state, name, details) {
  const { game, grid } = state;
  if (name === "live") return liveScreen(state);
  if (name === "review") return details[0] ? reviewScreen(state, details) : gamesScreen(state);
  if (name !== "new" && grid) return gridScreen(grid, name);
  if (name === "new" || !game) return startScreen(state);
  if (name === "board") return checkScreen(game);
  return name === "plan" ? planScreen(state, game, details) : wordsScreen(game);
}

/** @param {State | null} state */
function top(state) {
  const game = !state?.grid && state?.game;
  return h(
    "header.top",
    {},
    h(
      "div.brand",
      {},
      h("img", { src: "icon.svg", alt: "", width: 26, height: 26 }),
      "spellhelper",
    ),
    game &&
      h(
        "span.score",
        { title: "Your score" },
        h("span.unseen", {}, "Score "),
        points(game.score + game.bonus, game.estimated),
      ),
    state && iconButton("plus", "New board", () => go("new"), { class: "quiet" }),
    state &&
      iconButton("settings", "Settings", () => openDialog(settingsDialog), { class: "quiet" }),
  );
}

/** @param {string} current */
function tabs(current) {
  return h(
    "nav.tabs",
    { "aria-label": "Screens" },
    Object.entries(TABS).map(([name, label]) =>
      h(
        "a",
        { href: `#${name}`, "aria-current": name === current ? "page" : null },
        icon(/** @type {keyof TABS} */ (name)),
        label,
      ),
    ),
  );
}

function messages() {
  const { dialog, error, note, link } = store;
  const busy = link === "lost" ? "Reconnecting to your computer…" : !dialog && store.busy;
  const dismiss = () => set(store, { error: null });
  return h(
    "div.messages",
    {},
    h(
      "div",
      { role: "status" },
      busy ? h("p.toast", {}, h("span.spinner"), busy) : note && h("p.toast", {}, note),
    ),
    error &&
      !dialog &&
      h(
        "div.toast.error",
        { role: "alert" },
        icon("warning"),
        h("span.grow", {}, error),
        iconButton("close", "Dismiss", dismiss, { class: "quiet" }),
      ),
  );
}

function draw() {
  const state = store.link === "locked" ? null : store.state;
  const [asked, ...details] = route();
  const name = asked || (state?.game?.plan || state?.game?.planning ? "plan" : "words");
  const empty = !state?.game && !state?.grid && name !== "review" && name !== "live";
  const opening = store.link === "locked" ? lockedScreen() : h("div.page", {}, waiting("Opening…"));
  const picker = { type: "file", hidden: true, onchange: picked };
  const dialog = state && store.dialog?.(state);
  // Closing a dialog before it goes gives the focus back to what opened it.
  if (!dialog) app.querySelector("dialog")?.close();
  patch(app, [
    top(state),
    state && tabs(name === "new" || empty ? "board" : name),
    h("main", { key: name }, state ? screen(state, name, details) : opening),
    messages(),
    h("input", { ...picker, id: "pick-picture", accept: "image/*,.heic,.heif,.txt" }),
    h("input", { ...picker, id: "pick-camera", accept: "image/*", capture: "environment" }),
    dialog,
  ]);
  if (state) drawFloatingHint(state);
  forgetUnasked();
}

/** A control says which key presses it, by `aria-keyshortcuts`. @param {KeyboardEvent} event */
function pressShortcut(event) {
  const typing = event.target instanceof Element && event.target.matches("input, textarea, select");
  if (typing || store.dialog || event.altKey || event.ctrlKey || event.metaKey) return;
  const control = app.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key)}"]`);
  if (control instanceof HTMLElement) {
    event.preventDefault();
    control.click();
  }
}

addEventListener("hashchange", async () => {
  await enter();
  set(store, { error: null, dialog: null });
});
addEventListener("keydown", pressShortcut);
addEventListener("online", reconnect);
document.addEventListener("visibilitychange", reconnect);
takePastesAndDrops();
await enter();
drawWith(draw);
redraw();
void listen(() => !document.hidden || isSharing());
