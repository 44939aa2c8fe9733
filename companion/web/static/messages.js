// Text for players, from the catalogue that the box itself uses.
// Babel finds the messages by these functions' names. Write each as a literal, and never one call inside another.

import catalogue from "./catalogue.js";

const PLACEHOLDER = /\{(\w+)\}/g;
// How gettext keeps a message's context.
const CONTEXT_MARK = "\x04";

const withFacts = (text, facts) => text.replace(PLACEHOLDER, (whole, name) => facts[name] ?? whole);

const translated = (key, form = 0) => (Object.hasOwn(catalogue.messages, key) ? catalogue.messages[key][form] : undefined);

export const _ = (text, facts = {}) => withFacts(translated(text) ?? text, facts);

/** For a word that has several meanings, and so may have several translations. */
export const pgettext = (context, text, facts = {}) => withFacts(translated(context + CONTEXT_MARK + text) ?? text, facts);

/** The fact `count` chooses the form. */
export function plural(one, many, facts) {
  const count = Math.abs(facts.count);
  const form = catalogue.form_by_count[count < 100 ? count : 100 + (count % 100)];
  return withFacts(translated(one, form) ?? (count === 1 ? one : many), facts);
}

/** A translated sentence as a list of children, with elements in place of its placeholders. */
export const withElements = (text, elements) => text.split(PLACEHOLDER).map((part, at) => (at % 2 ? elements[part] : part));
