import { command, load } from "../api.js";
import { useKey } from "../connection.js";
import { h } from "../dom.js";
import { button, choice, field, openDialog, sheet, textForm, VERBATIM } from "../parts/controls.js";
import { getWordnik } from "../parts/standing.js";
import { phoneDialog } from "./phone.js";

/** @import { State } from "../types.js" */

const VOCABULARIES = { everyday: "Everyday words", standard: "Standard", all: "Even the rarest" };

/** @param {State} state */
export function settingsDialog(state) {
  const { settings, game } = state;
  /** @type {{added: string[], banned: string[]} | undefined} */
  const own = load("own-words", { version: settings.list_id }).value;
  const picked = game && settings.rules === "auto" ? ` (${state.editions[game.rules]})` : "";
  return sheet(
    "Settings",
    choice("Rules", { auto: `Automatic${picked}`, ...state.editions }, settings.rules, (rules) =>
      command("settings", { rules }),
    ),
    game?.estimated &&
      h("p.small.muted", {}, "A ~ marks a score that this edition may count otherwise."),
    settings.vocabulary &&
      choice("Vocabulary", VOCABULARIES, settings.vocabulary, (vocabulary) =>
        command("settings", { vocabulary }, "Loading the words…"),
      ),
    h("p.small.muted", {}, `Word list: ${settings.list}`),
    settings.can_get_wordnik && button("Get Wordnik's list, for Puzzmo", getWordnik),
    textForm(
      (word) => command("add", { word }, "Adding the word…"),
      h(
        "div.row.filters",
        {},
        field(
          "Add a word that the game takes",
          h("input", { key: settings.list_id, name: "text", required: true, ...VERBATIM }),
        ),
        h("button", {}, "Add"),
      ),
    ),
    ownWords("Added", own?.added),
    ownWords("Banned", own?.banned),
    h(
      "div.row",
      {},
      button("Pair a phone", () => openDialog(phoneDialog), { class: "grow", icon: "phone" }),
      button("Renew the key", () => openDialog(renewDialog), { class: "grow" }),
    ),
  );
}

/** @param {string} title @param {string[] | undefined} words */
function ownWords(title, words) {
  if (!words?.length) return null;
  return h(
    "div.row.wrap.own-words",
    {},
    h("span.small.muted", {}, title),
    words.map((word) =>
      button(word.toUpperCase(), () => command("forget", { word }, "Loading the words…"), {
        icon: "close",
        "aria-label": `Forget ${word}`,
      }),
    ),
  );
}

function renewDialog() {
  const renew = async () => {
    const answer = await command("renew-key");
    if (!answer) return;
    useKey(answer.key);
    openDialog(settingsDialog);
  };
  return sheet(
    "Renew the key?",
    h("p", {}, "Every other browser, phone and shortcut is locked out until it has the new one."),
    button("Renew it", renew, { class: "primary" }),
  );
}
