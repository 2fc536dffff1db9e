// Two people changed the same value. Both texts are shown, and either or both are kept.

import { ask } from "./asking.js";
import { copyOf, part } from "./parts.js";

/**
 * @typedef {import("./requests.js").Clash} Clash
 * @typedef {{ action: string, values?: Record<string, unknown>, [field: string]: unknown }} Action
 */

/**
 * The lines with which both texts begin and end are kept once.
 * @param {string} theirs
 * @param {string} mine
 */
function joined(theirs, mine) {
  const [first, second] = [theirs, mine].map((text) => text.trim().split("\n"));
  const start = [];
  const end = [];
  while (first.length && first[0] === second[0]) {
    start.push(first.shift());
    second.shift();
  }
  while (first.length && first.at(-1) === second.at(-1)) {
    end.unshift(first.pop());
    second.pop();
  }
  return [...start, ...first, ...second, ...end].join("\n").trim();
}

/**
 * @param {Clash} clash
 * @param {string} mine
 * @returns {Promise<string | undefined>} nothing if the choice is put off
 */
export async function chooseText(clash, mine) {
  const theirs = String(clash.current ?? "");
  const question = copyOf("ask-clash");
  part("h2", question).append(clash.label);
  part("[data-theirs]", question).textContent = theirs;
  part("[data-mine]", question).textContent = mine;
  /** @type {Record<string, string>} */
  const texts = { theirs, mine, both: joined(theirs, mine) };
  return texts[await ask(question)];
}

/**
 * @param {Action} action
 * @param {Clash} clash
 */
export function valueSent(action, { field }) {
  if (action.values) return action.values[field];
  const [name, group] = field.split(".").reverse();
  return Object(group ? action[group] : action)[name];
}

/**
 * The fields that send `value` knowing what the table holds, so that a third change would still be noticed.
 * @param {Action} action
 * @param {Clash} clash
 * @param {unknown} value
 */
export function insisting(action, { field, current }, value) {
  const { values, seen } = action;
  if (typeof seen !== "object") return { [field]: value, [field === "text" ? "seen" : `seen_${field}`]: current };
  if (values) return { values: { ...values, [field]: value }, seen: { ...seen, [field]: current } };
  const [name, group] = field.split(".").reverse();
  const sent = group ? { [group]: { ...Object(action[group]), [name]: value } } : { [name]: value };
  return { ...sent, seen: { ...seen, [name]: current } };
}
