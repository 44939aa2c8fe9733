// For a phone that the box does not know yet.

import { pair } from "./api.js";
import { card, form, h } from "./dom.js";

export function pairView(linkFailed, paired) {
  const code = h("input.code", { inputmode: "numeric", autocomplete: "off", required: true, placeholder: "0000 0000" });
  return h("div.view.pair-view",
    h("img", { src: "/static/icon.svg", alt: "", width: 88, height: 88 }),
    h("h1", "Tabletop Companion"),
    card("Pair this phone",
      linkFailed && h("p.warning", "That link did not work. Its code may have expired."),
      h("p", "On the box, hold A. Choose ", h("b", "The box › Phone page › Pair a phone"), "."),
      form(async () => (await pair(code.value)) && paired(),
        h("label", "Code on the box", code),
        h("button.primary", "Pair"))));
}
