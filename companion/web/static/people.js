// Everyone who plays: their figures, names and pictures, and seating a latecomer.

import { get, reloading, send } from "./api.js";
import { ask, button, card, form, h, redraw, toast } from "./dom.js";
import { parts } from "./history.js";
import { forget, keptField } from "./kept.js";
import { _ } from "./messages.js";

const nameField = (key, value = "") =>
  keptField(key, h("input", { value, required: true, autocomplete: "off", autocapitalize: "words", enterkeyhint: "done" }));

export function peopleView(root) {
  return reloading(async () => {
    const answer = await get("/api/people");
    return answer && redraw(root,
      parts("people"),
      answer.can_join && joinCard(answer.can_join),
      h("div.people", answer.people.map((person) => personCard(person, answer.pictures))),
      nameCard(_("Someone new"), "people/new", _("Add"), (name) => send("/api/people/add", { name })));
  });
}

function nameCard(title, key, verb, use, ...above) {
  const submit = async ({ elements: [field] }) => {
    const name = field.value;
    // Unless more has been typed since.
    if (!(await use(name)) || field.value !== name) return;
    forget(key);
    field.value = "";
  };
  return card(title, above, form(submit, h("label", _("Name"), nameField(key)), h("button.plain", verb)));
}

function joinCard(names) {
  async function join(name) {
    if (!(await send("/api/join", { name }))) return false;
    // A score sheet asks the latecomer what they start on.
    const live = await get("/api/live");
    location.hash = live?.question?.title === live?.state?.players.at(-1).name ? "play" : "scores";
    return true;
  }
  return nameCard(_("Who joins the game?"), "people/join", _("Join"), join,
    h("p.hint", _("A latecomer takes the last seat, and everyone keeps their score.")),
    h("div.names", names.map((name) => button(name, () => join(name), "seat", { "data-key": name }))));
}

function personCard({ name, picture, hidden, figures, removable }, pictures) {
  const key = `people/name/${encodeURIComponent(name)}`;
  const rename = async ({ elements: [field] }) => {
    const fields = { name, new: field.value };
    let answer = await send("/api/people/rename", { ...fields, ask_first: true });
    if (answer?.merges_with) {
      const names = { old: name, new: answer.merges_with };
      const warning = h("p", _("All games and wins of {old} will belong to {new}. This can't be undone.", names));
      answer = (await ask(_("Are {old} and {new} one person?", names), warning, _("Merge"))) && (await send("/api/people/rename", fields));
    }
    if (!answer) return;
    forget(key);
    toast(`${_("Saved")} ✓`);
  };
  const remove = async () => {
    const question = _("Remove {name} for good? They are in no saved game.", { name });
    if (await ask(_("Remove"), h("p", question), _("Remove"))) send("/api/people/remove", { name });
  };
  const choice = (each) => button(each.picture, () => send("/api/people/picture", { name, picture: each.picture }), "picture",
    { "aria-label": each.label, "aria-pressed": String(each.picture === picture) });
  return h("section.card", { "data-key": name },
    h("div.row", h("h2", `${picture} ${name}`), hidden && h("span.chip", _("hidden"))),
    figures.length ? figuresTable(figures) : h("p.hint", _("No finished game yet.")),
    h("details",
      h("summary", _("Change")),
      form(rename, h("label", _("Name"), nameField(key, name)), h("button.plain", _("Rename"))),
      h("p.hint", _("Old games follow. Give someone else's name to make the two one person.")),
      h("div.pictures", { role: "group", "aria-label": _("Picture") }, pictures.map(choice)),
      h("div.row",
        button(hidden ? _("Show") : _("Hide"), () => send("/api/people/hide", { name, hidden: !hidden })),
        h("p.hint", _("Someone who is hidden is not offered for new games."))),
      removable && h("div.row", button(_("Remove"), remove, "small.danger"))));
}

const figuresTable = (figures) => h("table.figures",
  h("thead", h("tr", [_("Game"), _("Played"), _("Won"), _("Best score")].map((heading) => h("th", { scope: "col" }, heading)))),
  h("tbody", figures.map(({ title, games, wins, best }) =>
    h("tr", h("th", { scope: "row" }, title), [games, wins, best ?? "–"].map((figure) => h("td", figure))))));
