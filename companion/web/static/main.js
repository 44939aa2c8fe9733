// Which view is on show, and whether it can be believed.
// A view takes its element and the words of its address, and may return a function that is given each update.

import { follow } from "./api.js";
import { stayAwake } from "./awake.js";
import { backupView } from "./backup.js";
import { boxView } from "./box.js";
import { closeDialogs, fill, h } from "./dom.js";
import { editorView } from "./editor.js";
import { fixView } from "./fix.js";
import { historyView } from "./history.js";
import { logView } from "./log.js";
import { _, pgettext } from "./messages.js";
import { pairView } from "./pair.js";
import { peopleView } from "./people.js";
import { playView } from "./play.js";
import { roundsView } from "./rounds.js";
import { scoresView } from "./scores.js";
import { setupView } from "./setup.js";
import { sheetView } from "./sheet.js";
import { announce } from "./speech.js";
import { noteShown } from "./taps.js";
import { showTimer } from "./timer.js";

const VIEWS = new Map(Object.entries({
  scores: scoresView, play: playView, fix: fixView, rounds: roundsView, log: logView,
  setup: setupView, track: editorView, sheet: sheetView, history: historyView, people: peopleView, backup: backupView, box: boxView,
}));
const TABS = [
  ["scores", "🏁", pgettext("tab", "Scores")],
  ["play", "🎲", pgettext("tab", "Play")],
  ["log", "📜", pgettext("tab", "Log")],
  ["setup", "🎨", pgettext("tab", "Set up")],
  ["history", "🏆", pgettext("tab", "History")],
  ["box", "🕹️", pgettext("tab", "Box")],
];
const TAB_OF = { fix: "play", rounds: "scores", track: "setup", sheet: "setup", people: "history", backup: "history" };
const [view, tabs, stale, fault] = ["view", "tabs", "stale", "fault"].map((id) => document.getElementById(id));
tabs.setAttribute("aria-label", _("Pages"));
fill(tabs, TABS.map(([name, icon, label]) => h("a", { href: `#${name}` }, h("span", { "aria-hidden": "true" }, icon), label)));

// A link that pairs leads on to "/", so any other path is one that did not.
let linkFailed = location.pathname !== "/";
if (linkFailed) history.replaceState(null, "", "/");
let live = null;
let update = null;
let pairing = false;

function show() {
  if (!live) return;
  const [asked, ...words] = location.hash.slice(1).split("/");
  const name = VIEWS.has(asked) ? asked : live.board ? "scores" : "setup";
  for (const tab of tabs.children) {
    tab.setAttribute("aria-current", tab.hash === `#${TAB_OF[name] ?? name}` ? "page" : "false");
  }
  const root = h(`div.view.${name}-view`);
  closeDialogs();
  stayAwake(name === "scores");
  fill(view, root);
  scrollTo(0, 0);
  update = VIEWS.get(name)(root, ...words);
  update?.(live);
}

function banner(element, text) {
  element.textContent = text;
  element.hidden = !text;
}

function markStale(reason) {
  banner(stale, reason && _("Not live. {reason} Reconnecting…", { reason }));
  document.body.classList.toggle("stale", Boolean(reason));
}

function onLive(news) {
  // Every script has looked its texts up by now. What was being typed is kept.
  if (news.language !== document.documentElement.lang) return location.reload();
  const first = !live;
  live = news;
  noteShown(live);
  tabs.hidden = pairing = linkFailed = false;
  markStale("");
  const unsaved = live.fault && _("The box cannot save ({reason}). Keep it plugged in.", { reason: live.fault });
  banner(fault, unsaved ? `⚠ ${unsaved}` : live.screen.alert);
  showTimer(live.timer);
  if (first) show();
  else update?.(live);
  announce(live);
}

function onUnpaired() {
  live = update = null;
  tabs.hidden = true;
  showTimer(null);
  markStale("");
  banner(fault, "");
  if (!pairing) fill(view, pairView(linkFailed, reconnect));
  pairing = true;
}

const reconnect = follow({ onLive, onStale: markStale, onUnpaired });
addEventListener("hashchange", show);
addEventListener("resize", () => update?.(live));
