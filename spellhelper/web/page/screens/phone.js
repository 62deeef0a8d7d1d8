// Pairing a phone.
import { load } from "../api.js";
import { h } from "../dom.js";
import { notice, sheet } from "../parts/controls.js";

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
  /** @type {{caution: string, checks: string[]} | undefined} */
  const advice = load("phone").value;
  const checks = advice?.checks.map((check) => h("li", {}, check));
  return sheet(
    TITLE,
    h("img.qr", { src: load("qr-code").value, alt: "QR code of the link" }),
    h("p", {}, `Point your phone's camera at the code. It opens ${state.phone} with your key.`),
    advice && notice(advice.caution),
    h("details.small", {}, h("summary", {}, "If it cannot connect"), h("ul", {}, checks)),
  );
}
