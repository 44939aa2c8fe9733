// Every correction that the game offers, by topic. Set sends all that have been changed, as one action.

import { get, send } from "./api.js";
import { ask, button, card, empty, form, h, picker, redraw, toast } from "./dom.js";
import { forget, kept, keptField } from "./kept.js";
import { onlyTakes } from "./keypad.js";
import { _, pgettext, plural } from "./messages.js";
import { noGame, standing } from "./scores.js";

/** The field for a correction's value, and the entry for a value. What can only take away is typed without its sign. */
export const fixPicker = (fix, attributes = {}) => picker(fix, onlyTakes(fix) ? { max: -fix.least, ...attributes } : attributes);
export const fixEntry = (fix, value) => `${fix.prefix} ${onlyTakes(fix) ? -Math.abs(value) : value}`;

/** Sends corrections, after asking if they would change the result. Resolves to whether the box took them. */
export async function sendFixes(entries) {
  let answer = await send("/api/fix", { entries, ask_first: true });
  if (answer?.warning) {
    const { revision, warning } = answer;
    answer = (await ask(_("Are you sure?"), h("p", warning), pgettext("verb", "Set"))) && (await send("/api/fix", { entries, revision }));
  }
  if (answer) toast(answer.changed ? `${_("Fixed")} ✓` : _("The box has that already."));
  return Boolean(answer);
}

export function fixView(root) {
  let board, fixes, wanted, isOver;

  const keyOf = (fix) => `fix/${board.id}/${encodeURIComponent(`${fix.topic} ${fix.prefix}`)}`;
  const valueOf = (fix) => kept(keyOf(fix)) || fix.current;
  const isChanged = (fix) => valueOf(fix) !== fix.current;

  async function set(tapped) {
    const chosen = fixes.filter((fix) => fix === tapped || isChanged(fix));
    const values = chosen.map(valueOf);
    if (!(await sendFixes(chosen.map((fix, at) => fixEntry(fix, values[at]))))) return;
    chosen.filter((fix, at) => valueOf(fix) === values[at]).map(keyOf).forEach(forget);
    drawChanges();
  }

  function discard() {
    forget("fix");
    draw();
  }

  function row(fix) {
    const field = keptField(keyOf(fix), fixPicker(fix, { oninput: drawChanges }));
    return form(() => set(fix), h("label", fix.label, field), h("button.plain", pgettext("verb", "Set")));
  }

  function topic(name) {
    const own = fixes.filter((fix) => fix.topic === name);
    return h("details", { open: own.some(isChanged), "data-key": name }, h("summary", name), own.map(row));
  }

  const changes = h("div.changes", { role: "status" });

  function drawChanges() {
    const labels = fixes.filter(isChanged).map((fix) => fix.label);
    const facts = { count: labels.length, things: labels.join(", ") };
    redraw(changes, labels.length > 0 && [
      h("p", plural("{count} change is not set yet: {things}", "{count} changes are not set yet: {things}", facts)),
      button(_("Discard"), discard, "small"),
      button(_("Set all"), () => set(), "primary"),
    ]);
  }

  function draw() {
    const topics = [...new Set(fixes.map((fix) => fix.topic))];
    const undo = button(_("Undo the win"), () => send("/api/undo", { revision: wanted }), "primary");
    if (!topics.length) {
      return redraw(root, empty("🏆", _("The game is over. Undo the win to change anything."), undo));
    }
    drawChanges();
    redraw(root,
      card(_("Fix it now"),
        h("p.hint", _("The table is the truth. A fix is recorded, and can be undone.")),
        topics.map(topic),
        changes,
        h("p", h("a", { href: "#people" }, _("Names, pictures and latecomers"))),
        h("div.row.end", isOver && undo, h("a.plain", { href: "#play" }, _("Back to the game")))),
      standing(board));
  }

  return async (live) => {
    const { revision } = live;
    if (revision === wanted) return;
    [wanted, board, isOver] = [revision, live.board, live.state?.over];
    if (!board) return redraw(root, noGame());
    const answer = await get("/api/fixes");
    if (revision !== wanted) return;
    if (!answer) return (wanted = null);
    fixes = answer.fixes;
    draw();
  };
}
