// Small pieces that many screens use.
import { h } from "../dom.js";
import { set, store } from "../store.js";
import { icon } from "./icons.js";

/** @import { Child, Props, View } from "../dom.js" */
/** @import { Icon } from "./icons.js" */
/** @import { State } from "../types.js" */

/** @param {number} score @param {boolean} [estimated] */
export const points = (score, estimated) =>
  `${estimated && score ? "~" : ""}${score.toLocaleString("en")}`;
/** @param {number} count @param {string} noun */
export const plural = (count, noun) => `${points(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} label @param {() => unknown} action @param {Props & {icon?: Icon}} [props] */
export function button(label, action, { icon: name, ...props } = {}) {
  const onclick = () => void action();
  return h("button", { type: "button", onclick, ...props }, name && icon(name), label);
}

/** @param {Icon} name @param {string} label @param {() => unknown} action @param {Props} [props] */
export function iconButton(name, label, action, props = {}) {
  const named = { icon: name, "aria-label": label, title: label };
  return button("", action, { ...props, ...named, class: ["square", props.class].join(" ") });
}

/** @param {string} label @param {View} control */
export const field = (label, control) => h("label.field", {}, h("span", {}, label), control);

/** @param {string} label @param {Record<string, string>} options @param {string} value @param {(value: string) => unknown} action */
export function choice(label, options, value, action) {
  const onchange = (/** @type {Event} */ event) => void action(typed(event));
  const items = Object.entries(options).map(([name, text]) => h("option", { value: name }, text));
  return field(label, h("select", { value, onchange }, items));
}

/** @param {Event} event */
export const typed = (event) => /** @type {HTMLInputElement} */ (event.target).value;

/** A form with one input, named `text`. @param {(text: string) => unknown} action @param {Child[]} children */
export function textForm(action, ...children) {
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    action(String(new FormData(/** @type {HTMLFormElement} */ (event.target)).get("text")));
  };
  return h("form.stack", { onsubmit }, children);
}

/** For inputs that hold letters, not prose. */
export const VERBATIM = { autocomplete: "off", autocorrect: "off", spellcheck: "false" };

/** @param {string} text @param {Child} [action] */
export const notice = (text, action) =>
  h("div.notice", {}, icon("warning"), h("span.grow", {}, text), action);

/** @param {string} text */
export const waiting = (text) => h("p.row.muted", { role: "status" }, h("span.spinner"), text);

/** A screen with one thing to say. @param {Icon} name @param {string} title @param {string} text @param {Child[]} actions */
export const placard = (name, title, text, ...actions) =>
  h(
    "section.page.stack.placard",
    {},
    icon(name),
    h("h1", {}, title),
    h("p.muted", {}, text),
    actions,
  );

/** A board, with the rest beside it or, on a phone, under it. @param {string} title @param {View} board @param {(Child | Child[])[]} side */
export const stage = (title, board, ...side) =>
  h("section.stage", {}, h("h1.unseen", {}, title), board, h("div.side", {}, ...side));

/** @param {(state: State) => View | null} dialog */
export const openDialog = (dialog) => set(store, { dialog });
export const closeDialog = () => set(store, { dialog: null });

/** Close the dialog if a command succeeds. @template T @param {Promise<T>} sent */
export async function closing(sent) {
  const answer = await sent;
  if (answer) closeDialog();
  return answer;
}

/** Words, each with a button that takes it off their list. @param {string} title @param {string[]} words @param {string} verb @param {(word: string) => unknown} action */
export function chips(title, words, verb, action) {
  const items = words.map((word) =>
    button(word.toUpperCase(), () => action(word), {
      icon: "close",
      "aria-label": `${verb} ${word}`,
    }),
  );
  return items.length > 0 && h("div.row.wrap.chips", {}, h("span.small.muted", {}, title), items);
}

/** A dialog, which on a phone rises from the bottom. @param {string} title @param {(Child | Child[])[]} children */
export function sheet(title, ...children) {
  return h(
    "dialog",
    {
      key: title,
      "aria-label": title,
      mounted: (/** @type {HTMLDialogElement} */ dialog) => {
        const opener = document.activeElement;
        dialog.addEventListener("close", () => /** @type {HTMLElement} */ (opener)?.focus());
        dialog.showModal();
      },
      oncancel: closeDialog,
      onclick: (/** @type {Event} */ event) => {
        if (event.target === event.currentTarget) closeDialog();
      },
    },
    h(
      "div.stack",
      {},
      h(
        "div.row",
        {},
        h("h2.grow", {}, title),
        iconButton("close", "Close", closeDialog, { class: "quiet" }),
      ),
      store.error && h("div", { role: "alert" }, notice(store.error)),
      ...children,
      store.link === "lost" ? waiting("Reconnecting…") : store.busy && waiting(store.busy),
    ),
  );
}
