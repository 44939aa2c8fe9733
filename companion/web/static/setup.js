// Before a game: who is here, what is played and by which rules, and what the colours are called.

import { get, send } from "./api.js";
import { paint, seatPaint } from "./colours.js";
import { button, card, fill, form, h, picker, toast } from "./dom.js";

// These outlast a visit to the track editor.
let gameName = null;
let lineUp = null;

export function setupView(root) {
  const [people, games, colours] = [h("div"), h("div"), h("div")];
  fill(root, people, games, colours);
  let setup;

  async function load() {
    setup = (await get("/api/setup")) ?? setup;
    return setup;
  }

  async function change(path, fields) {
    const done = await send(path, fields);
    await load();
    drawGames();
    return done;
  }

  const game = () => setup.games.find(({ name }) => name === gameName) ?? setup.games[0];

  function drawPeople() {
    const own = setup.players.filter((name) => !setup.fixed_players.includes(name));
    const field = h("input", { required: true, autocomplete: "off", autocapitalize: "words", enterkeyhint: "done" });
    const save = async (players) => {
      lineUp = null;
      const done = await change("/api/names", { players });
      if (done) drawPeople();
      return done;
    };
    const remove = (name) => h("button.remove",
      { type: "button", "aria-label": `Remove ${name}`, onclick: () => save(own.filter((other) => other !== name)) }, "×");
    const add = async () => {
      const names = field.value.split(",").filter((name) => name.trim());
      if (await save([...own, ...names])) people.querySelector("input").focus();
    };
    fill(people, card("Who is here?",
      h("ul.names", setup.players.map((name) => h("li.chip", name, own.includes(name) && remove(name)))),
      form(add, h("label", "Name", field), h("button.plain", "Add"))));
  }

  function drawGames() {
    const pick = ({ name, icon, title }) => {
      const onclick = () => {
        [gameName, lineUp] = [name, null];
        drawGames();
      };
      return h("button.game-tile", { type: "button", "aria-pressed": String(name === game().name), onclick },
        h("span", { "aria-hidden": "true" }, icon), title);
    };
    fill(games,
      card("A new game", h("div.game-tiles", setup.games.map(pick)), seating(game(), setup.players, drawGames)),
      game().tracks && trackCard(game(), change),
      rulesCard(game(), change));
  }

  let asked = false;
  return async () => {
    if (asked) return;
    asked = true;
    if (!(await load())) return (asked = false);
    drawPeople();
    drawGames();
    fill(colours, coloursCard(setup.colours, change));
  };
}

function seating(game, family, redraw) {
  const [least, most] = game.seats;
  const known = [...family, ...game.line_up, ...(family.length < most ? game.characters : [])];
  const offered = known.filter((name, at) => known.findIndex((other) => other.toLowerCase() === name.toLowerCase()) === at);
  lineUp = (lineUp ?? (family.length ? family.slice(0, most) : game.line_up)).filter((name) => offered.includes(name));
  const seat = (name) => {
    const at = lineUp.indexOf(name) + 1;
    const onclick = () => {
      lineUp = at ? lineUp.filter((other) => other !== name) : [...lineUp, name];
      redraw();
    };
    const state = { "aria-pressed": String(at > 0), disabled: !at && lineUp.length === most, vars: at ? seatPaint(at) : null };
    return h("button.seat", { type: "button", onclick, ...state }, at > 0 && h("b", String(at)), name);
  };
  const start = async () => {
    if (await send("/api/new", { game: game.name, players: lineUp })) location.hash = "play";
  };
  return [
    h("p.hint", `Tap ${least} to ${most} players in the order of play. Who starts: ${game.starter}.`),
    h("div.names", offered.map(seat)),
    h("button.primary.large", { type: "button", disabled: lineUp.length < least, onclick: start }, "Let's play"),
  ];
}

function rulesCard(game, change) {
  const rule = (each) => {
    const onchange = ({ target }) => change("/api/rule", { game: game.name, key: each.key, value: target.value });
    return h("div.rule", h("label", each.label, picker(each, { onchange })), h("p.hint", each.about));
  };
  return card("House rules", game.rules.map(rule), h("p.hint", "A change also applies to a game that is under way."));
}

function trackCard({ name: game, tracks }, change) {
  const saved = tracks.saved.map(({ name, built_in }) => ({ value: name, label: built_in ? `${name} (our own design)` : name }));
  const onchange = ({ target }) => change("/api/tracks/choose", { game, name: target.value });
  const edit = (name) => () => (location.hash = `track/${game}/${encodeURIComponent(name)}`);
  return card("Track",
    h("div.rule",
      h("label", "Next game", picker({ values: [{ value: "", label: "No track" }, ...saved], current: tracks.chosen }, { onchange })),
      h("p.hint", "With a track, the box knows where every piece is, and asks less.")),
    h("div.row", button("Paint a new track", edit("")), tracks.chosen && button("Edit", edit(tracks.chosen))));
}

function coloursCard(names, change) {
  const fields = Object.entries(names).map(([colour, name]) =>
    [colour, h("input", { value: name === colour ? "" : name, placeholder: colour, "aria-label": `Name for ${colour}` })]);
  const save = async () => {
    const colours = Object.fromEntries(fields.map(([colour, field]) => [colour, field.value]));
    if (await change("/api/names", { colours })) toast("Saved ✓");
  };
  return card("What do you call the colours?",
    form(save,
      h("div.swatches", fields.map(([colour, field]) => h("div.row", h("i.dot", { vars: paint(colour) }), field))),
      h("button.plain", "Save colours")));
}
