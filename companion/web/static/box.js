// The box itself: its panel pixel for pixel, its buttons, its language and voice, and a stand-in for the dice reader.

import { get, send } from "./api.js";
import { button, card, fill, form, h, toast } from "./dom.js";
import { keep, keptField } from "./kept.js";
import { languagePicker } from "./language.js";
import { _, pgettext } from "./messages.js";
import { tap } from "./taps.js";
import { voiceCard } from "./voice.js";

const [WIDTH, HEIGHT] = [128, 64];
const [LIT, DARK] = [[190, 235, 255, 255], [0, 0, 0, 255]];
const FACES = { up: "▲", left: "◀", right: "▶", down: "▼", a: "A", b: "B", "hold-a": _("hold A") };
const ARROWS = {
  up: pgettext("button", "up"),
  left: pgettext("button", "left"),
  right: pgettext("button", "right"),
  down: pgettext("button", "down"),
};

export function boxView(root) {
  const canvas = h("canvas.panel", { width: WIDTH, height: HEIGHT, role: "img" });
  const keys = h("div.keys");
  const typing = { required: true, autocapitalize: "off", autocomplete: "off" };
  const line = keptField("reader", h("input", { placeholder: "ROLL 4 2", ...typing }));
  // As on the box, the same key again just after a change of turn is a double tap.
  const press = (key) => ({ currentTarget }) =>
    tap(currentTarget, "/api/press", { key }, { control: key, meaning: (live) => live.turn_changes });

  async function roll() {
    const answer = await send("/api/throw", { line: line.value });
    if (answer && !answer.counted) toast(_("A stray throw: the box is not waiting for those dice."));
    if (answer?.counted) keep("reader", (line.value = ""));
  }

  const voice = h("section.card");
  const showVoice = voiceCard(voice);
  fill(root,
    h("section.case", canvas, keys),
    card("", languagePicker()),
    voice,
    card("", button(`🔧 ${_("Set up the parts")}`, async () => (await send("/api/parts")) && (location.hash = "play"))),
    card(_("Dice reader"), form(roll, h("label", _("A line from the reader"), line), h("button.plain", pgettext("verb", "Throw")))));
  get("/api/setup").then((setup) => fill(keys, setup?.keys.map((key) =>
    h("button", { type: "button", "data-key": key, "aria-label": ARROWS[key], onclick: press(key) }, FACES[key]))));

  return (live) => {
    const { panel, screen } = live;
    showVoice(live);
    canvas.setAttribute("aria-label", [screen.title, ...screen.orders, screen.prompt].filter(Boolean).join(". "));
    const bytes = atob(panel ?? "");
    const image = new ImageData(WIDTH, HEIGHT);
    for (let pixel = 0; pixel < WIDTH * HEIGHT; pixel++) {
      image.data.set(bytes.charCodeAt(pixel >> 3) & (0x80 >> pixel % 8) ? LIT : DARK, pixel * 4);
    }
    canvas.getContext("2d").putImageData(image, 0, 0);
  };
}
