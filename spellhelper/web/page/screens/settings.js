// What outlasts a game: the defaults, the word list, taught shapes and the key.
import { ANY_STATE, command, load } from "../api.js";
import { request, useKey } from "../connection.js";
import { h } from "../dom.js";
import * as ui from "../parts/controls.js";
import { set } from "../store.js";
import { phoneDialog } from "./phone.js";

/** @import { State } from "../types.js" */

/** How many words have been added here: each empties the input. */
const added = { count: 0 };

export const getWordnik = () => command("get-wordnik", ANY_STATE, "Downloading the list…");

/** @param {State} state */
export function settingsDialog({ settings, version, can_quit, is_local }) {
  /** @type {{added: string[], banned: string[]}} */
  const own = load("own-words", { version }).value ?? { added: [], banned: [] };
  /** @param {"rules" | "mode" | "vocabulary"} name @param {string} label */
  const setting = (name, label) =>
    ui.choice(label, settings.options[name], settings[name], (value) =>
      command("set-default", { name, value, ...ANY_STATE }, "Saving…"),
    );
  const forget = (/** @type {string} */ word) => command("forget-word", { word, ...ANY_STATE });
  const add = async (/** @type {string} */ word) =>
    (await command("add-word", { word, ...ANY_STATE })) && set(added, { count: added.count + 1 });
  const input = h("input", { key: added.count, name: "text", required: true, ...ui.VERBATIM });
  return ui.sheet(
    "Settings",
    h("h3", {}, "Your next game"),
    h("div.row", {}, setting("rules", "Rules"), setting("mode", "Mode")),
    h("h3", {}, "Words"),
    settings.vocabulary && setting("vocabulary", "Vocabulary"),
    h("p.small.muted", {}, settings.word_list),
    settings.can_get_wordnik && ui.button("Get Wordnik's list, for Puzzmo", getWordnik),
    ui.textForm(
      add,
      h(
        "div.row.filters",
        {},
        ui.field("Add a word that the game takes", input),
        h("button", {}, "Add"),
      ),
    ),
    ui.chips("Added", own.added, "Forget", forget),
    ui.chips("Banned", own.banned, "Allow", forget),
    h(
      "div.row.wrap.buttons",
      {},
      ui.button("Taught shapes", () => ui.openDialog(glyphsDialog)),
      ui.button("Pair a phone", () => ui.openDialog(phoneDialog)),
      ui.button("Renew the key", () => ui.openDialog(renewDialog)),
      can_quit && is_local && ui.button("Quit spellhelper", () => ui.openDialog(quitDialog)),
    ),
  );
}

/** @param {State} state */
function glyphsDialog({ version }) {
  /** @type {{value?: {glyphs: string[][]}, error?: string}} */
  const { value, error } = load("glyphs", { version });
  const rows = (value?.glyphs ?? []).map(([id, seen, letter]) =>
    h(
      "div.row",
      {},
      h("img.glyph", { src: load("glyph", { of: id }).value, alt: "" }),
      h("span.grow", {}, `Looks like ${seen}, read as ${letter}`),
      ui.button("Forget", () => command("forget-glyph", { id, ...ANY_STATE })),
    ),
  );
  const none =
    "None yet. After you correct a letter in a picture, Board offers to teach its shape.";
  return ui.sheet("Taught shapes", rows, error ?? (value && rows.length === 0 && h("p", {}, none)));
}

function renewDialog() {
  const renew = async () => {
    const answer = await command("renew-key", ANY_STATE);
    if (!answer) return;
    useKey(answer.key);
    ui.openDialog(settingsDialog);
  };
  return ui.sheet(
    "Renew the key?",
    h("p", {}, "Every other browser, phone and shortcut is locked out until it has the new one."),
    ui.button("Renew it", renew, { class: "primary" }),
  );
}

function quitDialog() {
  const quit = () =>
    request("do/quit", { method: "POST" })
      .catch(() => {})
      .then(ui.closeDialog);
  const about = h("p", {}, "The page stops working until you start it again. Your games are kept.");
  return ui.sheet("Quit spellhelper?", about, ui.button("Quit", quit, { class: "primary" }));
}
