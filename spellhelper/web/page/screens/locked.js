import { useKey } from "../api.js";
import { h } from "../dom.js";
import { field, textForm, VERBATIM } from "../parts/controls.js";

export function lockedScreen() {
  return h(
    "section.page.stack",
    {},
    h("h1", {}, "This page needs its key"),
    h(
      "p.muted",
      {},
      "Scan the QR code, or open the link that spellhelper serve printed on your computer. ",
      "If the key was renewed, the old link no longer works.",
    ),
    textForm(
      (text) => useKey(text.replace(/.*key=|&.*/g, "")),
      field("Or paste the link or key", h("input", { name: "text", required: true, ...VERBATIM })),
      h("button.primary", {}, "Unlock"),
    ),
  );
}
