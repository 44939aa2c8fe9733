// Past games, a page at a time, and who has won the most.

import { get, reloading, send, upload } from "./api.js";
import { championshipCard } from "./championship.js";
import { seatPaint } from "./colours.js";
import { ask, button, card, empty, h, redraw, toast } from "./dom.js";
import { _, pgettext, plural } from "./messages.js";
import { chart } from "./race.js";

const MEDALS = ["🥇", "🥈", "🥉"];

/** The three views under the History tab. */
export const parts = (shown) => h("nav.parts", { "aria-label": pgettext("tab", "History") },
  [["history", _("Games")], ["people", _("People")], ["backup", _("Backup")]].map(([name, label]) =>
    h("a.small", { href: `#${name}`, "aria-current": name === shown && "page" }, label)));

/** `before` is the id that the page's games are older than. */
export function historyView(root, before = "") {
  /** By game: its race, and how the game stood when that was asked for. */
  const races = new Map();
  let page, standing, onTable;

  function draw() {
    redraw(root,
      parts("history"),
      standing && championshipCard(standing),
      !before && page.wins.length > 0 && champions(page),
      page.games.length
        ? h("div.games", page.games.map((game) => gameCard(game, races.get(game.id)?.race, onTable)))
        : empty("🏆", _("Games will be listed here.")),
      (before || page.earlier) && h("div.row.end.wrap",
        before && h("a.plain", { href: "#history" }, _("Newest games")),
        page.earlier && h("a.plain", { href: `#history/${page.earlier}` }, _("Earlier games"))),
      uploadCard());
  }

  return reloading(async ({ board }) => {
    const news = await Promise.all([get(`/api/games?before=${before || 0}`), board && !before && get("/api/championship")]);
    if (!news[0]) return false;
    [page, standing, onTable] = [...news, board?.id];
    draw();
    for (const { id, missing, entries, scores } of page.games) {
      const stood = String([entries, scores]);
      if (missing || races.get(id)?.stood === stood || !root.isConnected) continue;
      races.set(id, { stood, race: await get(`/api/games/${id}/race`) });
      draw();
    }
    return true;
  });
}

function champions({ wins, pictures }) {
  const place = (count) => wins.findIndex((other) => other.wins === count);
  return card(_("Most wins"), h("ol.champions", wins.map(({ name, wins: count }, at) =>
    h("li", h("span", MEDALS[place(count)]), h("b", `${pictures[at]} ${name}`), h("i", { vars: { share: count / wins[0].wins } }),
      h("span", plural("{count} win", "{count} wins", { count }))))));
}

function result({ winners, players, over, draw }) {
  if (draw) return _("A draw");
  if (winners.length) return `🏆 ${winners.map((seat) => players[seat - 1]).join(" & ")}`;
  return over ? _("Nobody won") : _("Unfinished");
}

const hasScores = ({ scores }) => scores.some((score) => score !== null);

const lengthOf = ({ seconds }) => seconds && _("{count} min", { count: Math.max(1, Math.round(seconds / 60)) });

function dateOf(started) {
  // The box's own time of day. Without a zone it stays so, wherever the phone thinks it is.
  const date = new Date(started.slice(0, "2026-03-01 19:00".length).replace(" ", "T"));
  const language = document.documentElement.lang;
  const own = navigator.languages.find((each) => each.split("-")[0] === language) ?? language;
  return isNaN(date) ? started : date.toLocaleString(own, { dateStyle: "medium", timeStyle: "short" });
}

const facts = (game) => [`#${game.id}`, dateOf(game.started), lengthOf(game)].filter(Boolean).join(" · ");

/** For a question about a game. */
const named = (game) => [h("p", h("b", game.title), ": ", game.players.join(", ")), h("p", result(game)), h("p.hint", facts(game))];

function championship({ championship: wins, winners, players, best_of: count, champions: names }) {
  if (!count && wins.reduce((sum, each) => sum + each) <= winners.length) return null;
  const scores = players.map((name, at) => `${name} ${wins[at]}`).join(", ");
  return h("p.hint",
    count ? _("Best of {count}: {scores}", { count, scores }) : _("Championship: {scores}", { scores }),
    names.length > 0 && ` · 👑 ${names.join(" & ")}`);
}

function gameCard(game, race, onTable) {
  const path = `/api/games/${game.id}`;
  const resume = async () => (await send(`${path}/resume`)) && (location.hash = "play");
  const erase = async () => {
    const warning = h("p", _("It will no longer count for anyone. This can't be undone."));
    if ((await ask(_("Erase this game?"), [named(game), warning], _("Erase"))) && (await send(`${path}/erase`))) toast(`${_("Erased")} ✓`);
  };
  const seat = (name, at) =>
    h("li", h("i.dot", { vars: seatPaint(at + 1) }), `${game.pictures[at]} ${name} `, h("b", game.scores[at]));
  return h("section.card", { "data-key": game.id },
    h("h2", `${game.icon} ${game.title}`),
    h("div.row", h("p.result", result(game)), h("p.hint", facts(game))),
    (game.missing || hasScores(game)) && h("div.race", game.missing ? h("p.hint", game.missing) : race && chart(race)),
    h("ul.seats", game.players.map(seat)),
    championship(game),
    h("div.row.end.wrap",
      button(_("Erase"), erase, "small.danger", { "data-key": "erase" }),
      h("a.small", { href: `${path}/record`, download: true }, _("Download")),
      game.bg_stats && h("a.small", { href: game.bg_stats, target: "_blank", rel: "noreferrer" }, _("Send to BG Stats")),
      game.id === onTable
        ? h("span.chip", _("on the table"))
        : !game.missing && button(game.over ? pgettext("verb", "Open") : _("Play on"), resume, "small")));
}

function uploadCard() {
  const onchange = async ({ target }) => {
    const [file] = target.files;
    let answer = file && (await upload(file, false));
    if (answer?.known) {
      const body = [named(answer.known), h("p", _("It is on the table now. If it is added again, it counts twice."))];
      if (await ask(_("The box has this game already"), body, _("Add it again"))) answer = await upload(file, true);
    }
    target.value = "";
    if (!answer) return;
    if (answer.warnings.length) toast(answer.warnings.join(" "));
    location.hash = "scores";
  };
  return card(_("Upload a record"),
    h("p.hint", _("It becomes the game on the table. The one that is there now is kept.")),
    h("input", { type: "file", "aria-label": _("A record"), onchange }));
}
