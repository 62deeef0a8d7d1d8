import { unlock } from "../connection.js";
import { h } from "../dom.js";
import { field, placard, textForm, VERBATIM } from "../parts/controls.js";

export function lockedScreen() {
  return placard(
    "lock",
    "This page needs its key",
    "Scan the QR code, or open the link that spellhelper serve printed on your computer. " +
      "A renewed key needs a new link, and Safari forgets the key after a week unused.",
    textForm(
      (text) => unlock(text.replace(/.*key=|&.*/g, "")),
      field("Or paste the link or key", h("input", { name: "text", required: true, ...VERBATIM })),
      h("button.primary", {}, "Unlock"),
    ),
  );
}
