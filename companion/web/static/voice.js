// The box's own voice. speech.js is the browser's.

import { get, reloading, send } from "./api.js";
import { button, h, picker, redraw } from "./dom.js";
import { _, pgettext } from "./messages.js";

/** Returns the update for `root`. */
export function voiceCard(root) {
  return reloading(async (live) => {
    const voice = await get("/api/voice");
    if (!voice) return false;
    const { says, volume, fault } = voice;
    const level = { type: "range", min: volume.least, max: volume.most, value: volume.current };
    redraw(root,
      h("h2", _("The box's voice")),
      fault && h("p.hint", `⚠ ${fault}`),
      h("div.row.bottom.wrap",
        h("label", pgettext("the voice's menu: off, turns only or everything", "Says"),
          picker(says, { onchange: ({ target }) => send("/api/voice", { says: target.value }) })),
        h("label", _("Volume"),
          h("input", { ...level, onchange: ({ target }) => send("/api/voice", { volume: Number(target.value) }) })),
        live.playing && says.current !== "off" && button(_("🔊 Say it again"), () => send("/api/voice/again"))));
    return true;
  });
}
