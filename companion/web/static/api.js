// Asking the box for things, and following it.

import { hideToast, toast } from "./dom.js";
import { _ } from "./messages.js";

// The box sends a heartbeat every five seconds.
const SILENCE_MS = 12000;
const RETRY_MS = [250, 500, 1000, 2000, 3000];
const PATIENCE_MS = 60000;
const RESTORE_PATIENCE_MS = 60 * PATIENCE_MS;
const SLOW_MS = 1500;
const NO_ANSWER = _("The box does not answer.");

let newest = 0;
let queue = Promise.resolve();
let slow = false;

async function request(path, options = {}, patience = PATIENCE_MS, onFault = null) {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), patience);
  try {
    const response = await fetch(path, { ...options, signal: controller.signal });
    const answer = await response.json();
    if (response.ok) return answer;
    if (onFault && answer.key) onFault(answer);
    else toast(answer.error);
  } catch {
    toast(NO_ANSWER);
  } finally {
    clearTimeout(timer);
  }
  return null;
}

/** Each of these resolves to the answer, or shows why there is none and resolves to null. */
export const get = (path) => request(path);

export const pair = (code) => post("/pair", JSON.stringify({ code }));

/** `fields.revision` names the state that was on show. A form that shows none answers the newest. `onFault` shows a refusal that blames a `key`. */
export const send = (path, fields = {}, onFault = null) => inOrder(() => post(path, JSON.stringify({ revision: newest, ...fields }), onFault));

/** A game that the box has already goes on the table and comes back as `known`, unless it is wanted `again`. */
export const upload = (file, again) => inOrder(() => post(`/api/games?revision=${newest}&again=${Number(again)}`, file));

/** It may take minutes, and play goes on meanwhile, so it stays out of the queue of changes. */
export function restore(file, withErased) {
  hideToast();
  return request(`/api/restore?erased=${Number(withErased)}`, { method: "POST", body: file }, RESTORE_PATIENCE_MS);
}

/** A box with no clock of its own takes the date from here. Nobody need hear of it if that fails. */
const tellDate = () => fetch("/api/date", { method: "POST", body: JSON.stringify({ now: Math.round(Date.now() / 1000) }) }).catch(() => {});

/** An update for a view that `load`s what it shows: after every change, but never twice at once. */
export function reloading(load) {
  let wanted, loaded, busy;
  return async (live) => {
    wanted = live;
    if (busy) return;
    busy = true;
    try {
      while (loaded !== wanted.revision) {
        const now = wanted;
        if (!(await load(now))) break;
        loaded = now.revision;
      }
    } finally {
      busy = false;
    }
  };
}

/** The box is keeping a change waiting. */
export const isSlow = () => slow;

/** One change at a time, so that each answers the revision that the one before it left. */
const inOrder = (change) => (queue = queue.then(change));

function setSlow(now) {
  slow = now;
  document.getElementById("slow").textContent = slow ? _("Waiting for the box…") : "";
}

async function post(path, body, onFault) {
  // What was said of the last try is not about this one.
  hideToast();
  const timer = setTimeout(() => setSlow(true), SLOW_MS);
  const answer = await request(path, { method: "POST", body }, PATIENCE_MS, onFault);
  clearTimeout(timer);
  setSlow(false);
  newest = Math.max(newest, answer?.revision ?? 0);
  return answer;
}

/** Follows the event stream for ever. Returns a function that connects afresh. */
export function follow({ onLive, onStale, onUnpaired }) {
  let controller, timer;
  let failures = 0;

  function connect() {
    controller?.abort();
    clearTimeout(timer);
    // A page that nobody sees gives its place up.
    if (!document.hidden) listen((controller = new AbortController()));
  }

  function lost(reason) {
    controller.abort();
    clearTimeout(timer);
    onStale(reason);
    timer = setTimeout(connect, RETRY_MS[Math.min(failures++, RETRY_MS.length - 1)]);
  }

  function expectMore() {
    clearTimeout(timer);
    timer = setTimeout(() => lost(NO_ANSWER), SILENCE_MS);
  }

  async function listen({ signal }) {
    let reason = NO_ANSWER;
    try {
      expectMore();
      const response = await fetch("/api/events", { signal });
      if (response.status === 401) {
        clearTimeout(timer);
        return onUnpaired();
      }
      if (response.ok) await read(response.body.getReader());
      else reason = (await response.json()).error;
    } catch {
      // Whatever broke the stream, the cure is the same.
    }
    if (!signal.aborted) lost(reason);
  }

  async function read(reader) {
    const decoder = new TextDecoder();
    let pending = "";
    let isFirst = true;
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      expectMore();
      failures = 0;
      const events = (pending + decoder.decode(chunk.value, { stream: true })).split("\n\n");
      pending = events.pop();
      const last = events.filter((event) => event.startsWith("data: ")).pop();
      if (last) {
        const live = JSON.parse(last.slice("data: ".length));
        // A message may be overtaken by the answer to a change. Only a new stream can come from a box that began again.
        newest = isFirst ? live.revision : Math.max(newest, live.revision);
        if (isFirst) tellDate();
        isFirst = false;
        onLive(live);
      }
    }
  }

  document.addEventListener("visibilitychange", () => {
    if (document.hidden) onStale(_("This page was asleep."));
    connect();
  });
  addEventListener("online", connect);
  addEventListener("offline", connect);
  connect();
  return connect;
}
