// The score sheet: rounds by players. A tap on a cell corrects it.

import { get } from "./api.js";
import { button, card, empty, form, h, redraw } from "./dom.js";
import { fixEntry, fixPicker, sendFixes } from "./fix.js";
import { forget, keep, kept, keptField } from "./kept.js";
import { _, pgettext } from "./messages.js";

export const roundsLink = (board) =>
  board?.has_score_sheet && h("a.small.rounds-link", { href: "#rounds" }, _("Score sheet"));

export function roundsView(root) {
  let sheet, wanted, game;

  // Which cell is open, and what is typed in it, last through a reload and through other people's moves.
  const openKey = () => `rounds/${game}/open`;
  const valueKey = () => `rounds/${game}/value`;

  function open(prefix) {
    forget("rounds");
    if (prefix) keep(openKey(), prefix);
    draw();
    const field = root.querySelector("form input, form select");
    field?.focus();
    // So that typing replaces the wrong number.
    field?.select?.();
  }

  async function set(fix) {
    const typed = kept(valueKey()) || fix.current;
    if (await sendFixes([fixEntry(fix, typed)])) open("");
  }

  const cell = ({ text, fix }) =>
    h("td", fix ? button(text || "·", () => open(fix.prefix), "cell", { "aria-label": `${fix.label}: ${text}` }) : text);

  const editor = (fix) =>
    h("tr.editor", { "data-key": fix.prefix }, h("td", { colspan: sheet.columns.length + 1 },
      form(() => set(fix),
        h("label", fix.label, keptField(valueKey(), fixPicker(fix))),
        button(_("Cancel"), () => open("")),
        h("button.primary", pgettext("verb", "Set")))));

  function row({ label, cells }) {
    const opened = cells.find(({ fix }) => fix && fix.prefix === kept(openKey()));
    return [h("tr", { "data-key": label }, h("th", { scope: "row" }, label), cells.map(cell)), opened && editor(opened.fix)];
  }

  function draw() {
    const back = h("a.plain", { href: "#play" }, _("Back to the game"));
    if (!sheet.rows.length) return redraw(root, empty("📝", _("This game has no score sheet."), back));
    const head = h("tr", h("td"), sheet.columns.map((name) => h("th", { scope: "col" }, name)));
    redraw(root, card(_("Score sheet"),
      h("p.hint", _("Tap a number to correct it.")),
      h("div.rounds-table", { tabindex: 0, role: "group", "aria-label": _("Score sheet") },
        h("table", h("thead", head), h("tbody", sheet.rows.map(row)))),
      h("div.row.end", back)));
  }

  return async ({ revision, board }) => {
    if (revision === wanted) return;
    wanted = revision;
    const answer = await get("/api/score-sheet");
    if (revision !== wanted) return;
    if (!answer) return (wanted = null);
    [sheet, game] = [answer, board?.id];
    draw();
  };
}
