// Pairing a phone.
import { load } from "../api.js";
import { h } from "../dom.js";
import { notice, sheet, waiting } from "../parts/controls.js";

/** @import { State } from "../types.js" */

const TITLE = "Use it on your phone";

/** @param {State} state */
export function phoneDialog(state) {
  if (!state.phone) {
    return sheet(
      TITLE,
      h("p", {}, "Only this computer can reach the page now. Stop spellhelper, and start it with:"),
      h("code.card", {}, "spellhelper serve --phone"),
      h("p.muted", {}, "Your game will be where you left it, and a QR code will show here."),
    );
  }
  const { value, error } = load("phone");
  if (!value) return sheet(TITLE, error ? notice(error) : waiting("Making the code…"));
  const { size, dark, checks, caution } = value;
  const squares = dark.map((/** @type {number[]} */ [x, y]) => `M${x} ${y}h1v1h-1z`).join("");
  return sheet(
    TITLE,
    h(
      "svg.qr",
      { viewBox: `0 0 ${size} ${size}`, role: "img", "aria-label": "QR code of the link" },
      h("path", { d: squares }),
    ),
    h("p", {}, `Point your phone's camera at the code. It opens ${state.phone} with your key.`),
    notice(caution),
    h(
      "details.small",
      {},
      h("summary", {}, "If the phone cannot connect"),
      h(
        "ul",
        {},
        checks.map((/** @type {string} */ check) => h("li", {}, check)),
      ),
    ),
  );
}
