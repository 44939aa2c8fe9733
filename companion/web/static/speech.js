// What the box announces, read aloud by the browser, for a child who can't read.

import { button } from "./dom.js";
import { _ } from "./messages.js";

const synthesis = window.speechSynthesis;
let wanted = false;
let last = null;

function say(sentences) {
  // Old orders are worse than none.
  synthesis.cancel();
  const utterance = new SpeechSynthesisUtterance(sentences.join(" "));
  utterance.lang = document.documentElement.lang;
  synthesis.speak(utterance);
}

export function announce(live) {
  const isNew = live.speech?.id !== last?.speech?.id;
  last = live;
  if (wanted && isNew && live.speech?.sentences.length) say(live.speech.sentences);
}

/** Browsers speak only after a tap, so this is not remembered. */
export function speechButton() {
  if (!synthesis) return null;
  return button(`🔊 ${_("Speak")}`, ({ currentTarget }) => {
    wanted = !wanted;
    currentTarget.setAttribute("aria-pressed", wanted);
    if (wanted && last?.speech) say(last.speech.again);
    else synthesis.cancel();
  }, "small", { "aria-pressed": String(wanted) });
}
