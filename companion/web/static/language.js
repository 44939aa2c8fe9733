// The list of languages. The globe and the languages' own names need no reading.

import { get, send } from "./api.js";
import { h, picker } from "./dom.js";
import { _ } from "./messages.js";

let languages;

/** A new language reloads the page. */
export function languagePicker() {
  const label = h("label.language", h("span", `🌐 ${_("Language")}`));
  const onchange = ({ target }) => send("/api/language", { language: target.value });
  (async () => {
    languages ??= await get("/api/language");
    if (languages) label.append(picker(languages, { onchange }));
  })();
  return label;
}
