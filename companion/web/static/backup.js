// Taking everything out of the box, and putting a backup in.

import { restore } from "./api.js";
import { ask, card, fill, h } from "./dom.js";
import { parts } from "./history.js";
import { _ } from "./messages.js";

export function backupView(root) {
  const outcome = h("div", { role: "status" });
  const leftOut = (names) =>
    [h("p", _("Left out, because it was erased, removed or changed on this box:")), h("ul", names.map((name) => h("li", name)))];
  const show = ([summary, ...notes], erased) =>
    fill(outcome, summary && h("p.result", `✓ ${summary}`), notes.map((note) => h("p", note)), erased.length > 0 && leftOut(erased));
  const onchange = async ({ target }) => {
    const [file] = target.files;
    if (!file) return;
    target.disabled = true;
    fill(outcome, h("p.result", _("Restoring… The game can go on meanwhile.")));
    const answer = await restore(file, false);
    show(answer?.said ?? [], answer?.erased ?? []);
    if (answer?.erased.length && (await ask(_("Bring back what was erased?"), leftOut(answer.erased), _("Bring it back")))) {
      const second = await restore(file, true);
      if (second) show(second.said, second.erased);
    }
    Object.assign(target, { disabled: false, value: "" });
  };
  const download = (href, label) => h("div.row", h("a.primary", { href, download: true }, label));
  fill(root,
    parts("backup"),
    card(_("Back up"),
      h("p.hint", _("One file with every game, person, track and preference. Paired phones are left out.")),
      download("/api/backup", _("Download a backup"))),
    card(_("Restore"),
      h("p.hint", _("It adds whatever the box lacks, and removes nothing. It asks before it brings back what was erased.")),
      h("input", { type: "file", "aria-label": _("A backup"), onchange }),
      outcome),
    card(_("For a spreadsheet"),
      h("p.hint", _("A row for each player of each game.")),
      download("/api/history.csv", _("Download as CSV"))));
}
