// The frame round every screen, and the start of the page.
import { forgetUnasked } from "./api.js";
import { enter, listen, reconnect } from "./connection.js";
import { h, patch } from "./dom.js";
import { guardDoubleTaps, takeShortcuts } from "./input.js";
import { waiting } from "./parts/controls.js";
import { rail, statusLine } from "./parts/frame.js";
import { checkScreen } from "./screens/check.js";
import { gamesScreen } from "./screens/games.js";
import { gridScreen } from "./screens/grid.js";
import { drawFloatingHint, liveScreen } from "./screens/live.js";
import { lockedScreen } from "./screens/locked.js";
import { planScreen } from "./screens/plan.js";
import { reviewScreen } from "./screens/review.js";
import { startScreen } from "./screens/start.js";
import { wordsScreen } from "./screens/words.js";
import { isSharing } from "./share.js";
import { drawWith, redraw, route, store } from "./store.js";
import { firstScreen, picked, takePastesAndDrops } from "./upload.js";

/** @import { Child } from "./dom.js" */
/** @import { State } from "./types.js" */

/**
 * The screens that need no board, by the first part of their address.
 * @type {Map<string, (state: State, details: string[]) => Child>}
 */
const SCREENS = new Map();
SCREENS.set("new", startScreen);
SCREENS.set("live", liveScreen);
SCREENS.set("review", (state, parts) =>
  parts[0] ? reviewScreen(state, parts) : gamesScreen(state),
);
const app = /** @type {HTMLElement} */ (document.getElementById("app"));

/** @param {State} state @param {string} name @param {string[]} details */
function screen(state, name, details) {
  const { game, grid } = state;
  const own = SCREENS.get(name);
  if (own) return own(state, details);
  if (grid) return gridScreen(grid, name);
  if (!game) return startScreen(state);
  if (name === "board") return checkScreen(state, game);
  return name === "plan" ? planScreen(state, game, details) : wordsScreen(state, game);
}

function draw() {
  const { state, link } = store;
  if (state && ["", "opened"].includes(route()[0])) {
    history.replaceState(history.state, "", `#${firstScreen(state, route()[0] === "opened")}`);
  }
  const [asked, ...details] = route();
  const name = SCREENS.has(asked) || state?.game || state?.grid ? asked : "new";
  const opening = link === "locked" ? lockedScreen() : h("div.page", {}, waiting("Opening…"));
  const picker = { type: "file", hidden: true, onchange: picked };
  const main = h("main", { key: name }, state ? screen(state, name, details) : opening);
  const dialog = state && store.dialog?.(state); // After its screen, which loads what it shows.
  // Closing a dialog before it goes gives the focus back to what opened it.
  if (!dialog) app.querySelector("dialog")?.close();
  patch(app, [
    state && rail(name),
    statusLine(state, !SCREENS.has(name) || name === "live"),
    main,
    // Android opens its photo picker only if nothing but pictures is accepted.
    h("input", { ...picker, id: "pick-picture", accept: "image/*" }),
    h("input", { ...picker, id: "pick-camera", accept: "image/*", capture: "environment" }),
    h("input", { ...picker, id: "pick-file" }),
    dialog,
  ]);
  drawFloatingHint(state);
  forgetUnasked();
}

addEventListener("hashchange", async () => {
  Object.assign(store, { error: null, dialog: null });
  await enter();
  redraw();
});
addEventListener("online", reconnect);
document.addEventListener("visibilitychange", reconnect);
guardDoubleTaps(document);
takeShortcuts();
takePastesAndDrops();
await enter();
drawWith(draw);
redraw();
void listen(() => !document.hidden || isSharing());
