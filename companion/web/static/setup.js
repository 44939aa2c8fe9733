// Before a game: who is here, what is played and by which rules, and what the colours are called.

import { get, send } from "./api.js";
import { colourLabel, paint, seatPaint } from "./colours.js";
import { button, card, form, h, longestWord, picker, redraw, toast } from "./dom.js";
import { paintingKey } from "./editor.js";
import { forget, hasKept, keep, kept, keptField } from "./kept.js";
import { languagePicker } from "./language.js";
import { _, plural } from "./messages.js";
import { sheetKey } from "./sheet.js";

const NEXT_RULE = "/api/next/rule";

export function setupView(root) {
  let setup, asked;
  const language = languagePicker();

  async function load() {
    const news = await get(`/api/setup?game=${encodeURIComponent(kept("setup/game") ?? "")}`);
    if (news && !(news.revision < setup?.revision)) setup = news;
    if (setup) draw();
    return news;
  }

  /** `key` is where the change was kept until now. */
  async function change(path, fields, key, refused) {
    const sent = key && kept(key);
    const done = await send(path, fields);
    // Unless more has been typed since.
    if (done && key && kept(key) === sent) forget(key);
    if (!done) refused?.();
    await load();
    return done;
  }

  function draw() {
    const game = setup.games.find(({ name }) => name === kept("setup/game")) ?? setup.games[0];
    const choose = (name) => {
      keep("setup/game", name);
      // The box describes only the sheet that it is asked for.
      if (setup.games.some((each) => each.name === name)) draw();
      else load();
    };
    const pick = ({ name, icon, title }) =>
      h("button.game-tile", { type: "button", "data-key": name, "aria-pressed": String(name === game.name), onclick: () => choose(name) },
        h("span", { "aria-hidden": "true" }, icon), h("b", { vars: { letters: longestWord(title) } }, title));
    const sheets = setup.shelf.filter((each) => each.sheet);
    const atHand = sheets.filter(({ name }) => name === game.name || setup.last_played.includes(name));
    const usual = game.rules.filter((rule) => !rule.required);
    redraw(root,
      language,
      namesCard(setup, change),
      card(_("A new game"),
        h("div.game-tiles", [...setup.games.filter((each) => !each.sheet), ...atHand].map(pick)),
        shelfPart(sheets, game, choose),
        setup.failed_games.map(({ name, cause }) => h("p.hint", "⚠ ", _("{game} failed to load: {cause}", { game: name, cause }))),
        seating(game, setup.players, change, draw)),
      game.tracks && trackCard(game, change),
      usual.length > 0 && card(_("Next game's house rules"), usual.map((rule) => nextRule(game, rule, change))),
      game.under_way && thisGameCard(game, change),
      game.names_colours && coloursCard(setup.colours, change));
  }

  return async ({ revision }) => {
    if (revision === asked) return;
    asked = revision;
    if (!(await load())) asked = null;
  };
}

function shelfPart(sheets, game, choose) {
  const option = ({ name, icon, title }) => h("option", { value: name, selected: name === game.name }, `${title} ${icon}`);
  const sorted = [...sheets].sort((one, other) => one.title.localeCompare(other.title));
  const link = (title, label) => h("a.small", { href: `#${sheetKey(title)}` }, label);
  const unsaved = [{ sheet: "", title: _("A new sheet") }, ...sheets].filter(({ sheet }) => hasKept(`${sheetKey(sheet)}/answers`));
  return [
    h("label", _("From the shelf"),
      h("select", { onchange: ({ target }) => target.value && choose(target.value) }, h("option", { value: "" }, _("Choose…")), sorted.map(option))),
    game.help && h("p.hint", { "data-key": "help" }, game.help),
    h("div.row.sheets", game.sheet && link(game.sheet, _("Change this sheet")), link("", _("A new sheet"))),
    unsaved.map(({ sheet, title }) => h("p", h("a", { href: `#${sheetKey(sheet)}` }, _("Not saved yet: {sheet}", { sheet: title })))),
  ];
}

function namesCard(setup, change) {
  const own = setup.players.filter((name) => !setup.fixed_players.includes(name));
  const without = (name) => () => change("/api/names", { players: own.filter((other) => other !== name) });
  const remove = (name) => button("×", without(name), "remove", { "aria-label": _("Remove {name}", { name }) });
  const add = ({ elements: [field] }) => {
    // Selected, so that typing the next name at once does not add to this one.
    field.focus();
    field.select();
    change("/api/names", { players: [...own, ...field.value.split(/[,;，；、،؛]/).filter((name) => name.trim())] }, "setup/name");
  };
  const field = h("input", { required: true, autocomplete: "off", autocapitalize: "words", enterkeyhint: "done" });
  return card(_("Who is here?"),
    h("ul.names", setup.players.map((name) => h("li.chip", name, own.includes(name) && remove(name)))),
    form(add, h("label", _("Name"), keptField("setup/name", field)), h("button.plain", _("Add"))),
    h("p", h("a", { href: "#people" }, _("Names, pictures and latecomers"))));
}

function seating(game, family, change, draw) {
  const { seats: [least, most], seats_step: step, starter, known_names: offered } = game;
  const key = `setup/order/${game.name}`;
  const lineUp = (kept(key) ?? (family.length ? family : game.line_up)).filter((name) => offered.includes(name)).slice(0, most);
  const seat = (name) => {
    const at = lineUp.indexOf(name) + 1;
    const onclick = () => {
      keep(key, at ? lineUp.filter((other) => other !== name) : [...lineUp, name]);
      draw();
    };
    const state = { "aria-pressed": String(at > 0), disabled: !at && lineUp.length === most, vars: at ? seatPaint(at) : null };
    return h("button.seat", { type: "button", onclick, "data-key": name, ...state }, at > 0 && h("b", String(at)), name);
  };
  // What the page shows is what is played by: a number that is still being typed, and a rule that the box would ask for.
  const start = async () => {
    for (const rule of game.rules) {
      const field = document.querySelector(`[data-key="${CSS.escape(ruleKey(NEXT_RULE, game, rule))}"]`);
      const isDue = rule.required || field.value !== rule.next;
      if (isDue && !(field.reportValidity() && (await setRule(NEXT_RULE, game, rule, field, change)))) return;
    }
    if (await send("/api/new", { game: game.name, players: lineUp })) location.hash = "play";
  };
  return [
    h("p.hint", least === most
      ? plural("Tap {count} player.", "Tap {count} players in the order of play.", { count: most })
      : _("Tap {least} to {most} players in the order of play. Who starts: {starter}.", { least, most, starter })),
    h("div.names", offered.map(seat)),
    game.rules.filter((rule) => rule.required).map((rule) => nextRule(game, rule, change)),
    h("button.primary.large", { type: "button", disabled: lineUp.length < least || (lineUp.length - least) % step > 0, onclick: start }, _("Let's play")),
  ];
}

const nextRule = (game, rule, change) => h("div.rule",
  rulePicker(NEXT_RULE, game, { ...rule, current: rule.next }, change),
  h("p.hint", rule.about),
  game.under_way && !rule.recorded && h("p.hint", _("This changes only how the box asks, so it holds at once.")));

/** Folded away, so that nobody who is setting up the next game changes this one by mistake. */
function thisGameCard(game, change) {
  const rules = game.rules.filter((each) => each.recorded);
  return rules.length > 0 && card(_("The game under way"),
    h("details",
      h("summary", _("Change this game's rules")),
      h("p.hint", _("A change counts at once, and may end the game. It holds for later games too.")),
      rules.map((each) => h("div.rule", rulePicker("/api/rule", game, each, change), h("p.hint", each.about)))));
}

const ruleKey = (path, game, rule) => `setup${path}/${game.name}/${rule.key}`;

function setRule(path, game, rule, { value }, change) {
  const key = ruleKey(path, game, rule);
  // A list must not go on showing a value that was refused. A typed number stays, to be put right.
  const refused = () => rule.values && forget(key);
  return change(path, { game: game.name, key: rule.key, value }, key, refused);
}

function rulePicker(path, game, rule, change) {
  const onchange = ({ target }) => setRule(path, game, rule, target, change);
  return h("label", rule.label, keptField(ruleKey(path, game, rule), picker(rule, { onchange })));
}

function trackCard({ name: game, tracks }, change) {
  const saved = tracks.saved.map(({ name, label }) => ({ value: name, label }));
  const onchange = ({ target }) => change("/api/tracks/choose", { game, name: target.value });
  const edit = (name) => () => (location.hash = paintingKey(game, name));
  const unsaved = [{ value: "", label: _("A new track") }, ...saved].filter(({ value }) => hasKept(paintingKey(game, value)));
  return card(_("Track"),
    h("div.rule",
      h("label", _("Next game"), picker({ values: [{ value: "", label: _("No track") }, ...saved], current: tracks.chosen }, { onchange })),
      h("p.hint", _("With a track, the box knows where every piece is, and asks less."))),
    h("div.row", button(_("Paint a new track"), edit("")), tracks.chosen && button(_("Edit"), edit(tracks.chosen))),
    unsaved.map(({ value, label }) =>
      h("p", h("a", { href: `#${paintingKey(game, value)}` }, _("Not saved yet: {track}", { track: label })))));
}

function coloursCard(names, change) {
  const field = ([colour, name]) => {
    const usual = colourLabel(colour);
    const about = { name: colour, placeholder: usual, "aria-label": _("Name for {colour}", { colour: usual }) };
    const input = h("input", { value: name === colour ? "" : name, ...about });
    return h("div.row", h("i.dot", { vars: paint(colour) }), keptField(`setup/colours/${colour}`, input));
  };
  const save = async (element) => {
    if (await change("/api/names", { colours: Object.fromEntries(new FormData(element)) }, "setup/colours")) toast(`${_("Saved")} ✓`);
  };
  return card(_("What do you call the colours?"),
    form(save, h("div.swatches", Object.entries(names).map(field)), h("button.plain", _("Save colours"))));
}
