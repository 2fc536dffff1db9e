// Actions wait here, in order and on the device, until the table has answered. Each keeps its idempotency key
// through any cut and any reload, so it is applied once.

import { copyOf, part } from "./parts.js";
import { attempt, newKey } from "./requests.js";

/**
 * @typedef {import("./requests.js").Reply} Reply
 * @typedef {{ key: string, body: string, label: string, at: number }} Stored
 * @typedef {Stored & { row?: HTMLElement, senders: ((reply: Reply & { late?: boolean }) => void)[] }} Letter
 */

const SLOW = 2500;
const FIRST_PAUSE = 300;
const LONGEST_PAUSE = 3000;
const RECEIPT_SHOWN = 8000;

// A key counts for one seat only, and a browser can change seats.
const prefix = `${document.body.dataset.table}.${document.body.dataset.seat}.outbox.`;
const list = part("#outbox");
/** @type {Letter[]} */
const queue = [];
let tryAtOnce = () => {};

/** A modal dialog covers everything that is outside it. */
function keepInView() {
  const top = document.querySelector("dialog[open]") ?? document.body;
  if (list.parentElement !== top) top.append(list);
}

/**
 * @param {Letter} letter
 * @param {Reply} reply
 */
function settle(letter, reply) {
  const { row } = letter;
  queue.splice(queue.indexOf(letter), 1);
  localStorage.removeItem(prefix + letter.key);
  if (row && reply.ok) {
    const receipt = copyOf("outbox-arrived");
    part("b", receipt).append(letter.label);
    row.replaceWith(receipt);
    setTimeout(() => receipt.remove(), RECEIPT_SHOWN);
  } else row?.remove();
  for (const tell of letter.senders) tell({ ...reply, late: Boolean(row) });
}

/** Only those behind the first can be given up: the table may already have that one. */
function showWaiting() {
  for (const letter of queue) {
    if (!letter.row) {
      letter.row = copyOf("outbox-waiting");
      part("b", letter.row).append(letter.label);
      part("button", letter.row).onclick = () => settle(letter, { ok: false });
      list.append(letter.row);
    }
    part("button", letter.row).hidden = letter === queue[0];
  }
  keepInView();
}

/** @param {Letter} letter */
async function deliver(letter) {
  const slow = setTimeout(showWaiting, SLOW);
  for (let pause = FIRST_PAUSE; ; pause = Math.min(LONGEST_PAUSE, pause * 2)) {
    const reply = await attempt("actions", letter.body, letter.key);
    clearTimeout(slow);
    if (!reply.unsettled) return reply;
    showWaiting();
    if (letter.row && reply.detail) part("small", letter.row).textContent = reply.detail;
    await new Promise((resolve) => {
      tryAtOnce = () => resolve(undefined);
      setTimeout(resolve, pause);
    });
  }
}

async function deliverAll() {
  while (queue.length) {
    if (queue[0].row) showWaiting();
    settle(queue[0], await deliver(queue[0]));
  }
}

/** @param {Stored} stored */
function enqueue(stored) {
  /** @type {Letter} */
  const letter = { ...stored, senders: [] };
  queue.push(letter);
  if (queue.length === 1) deliverAll();
  else if (queue[0].row) showWaiting();
  return letter;
}

/**
 * Repeating an action that is shown as waiting is asking after it, not doing it again.
 * @param {object} action
 * @param {string} label
 * @returns {Promise<Reply & { late?: boolean }>} without a `detail` if its sender gave it up
 */
export function dispatch(action, label) {
  const body = JSON.stringify(action);
  let letter = queue.find((each) => each.row && each.body === body);
  if (letter) tryAtOnce();
  else {
    const stored = { key: newKey(), body, label, at: Date.now() + queue.length };
    localStorage.setItem(prefix + stored.key, JSON.stringify(stored));
    letter = enqueue(stored);
  }
  const { senders } = letter;
  return new Promise((resolve) => senders.push(resolve));
}

/** Takes up what an earlier page left unanswered, and gives it. */
export function resume() {
  const names = Object.keys(localStorage).filter((name) => name.startsWith(prefix));
  /** @type {Stored[]} */
  const left = names.map((name) => JSON.parse(localStorage[name])).sort((a, b) => a.at - b.at);
  left.forEach(enqueue);
  showWaiting();
  return left;
}

addEventListener("online", () => tryAtOnce());
document.addEventListener("redrawn", () => tryAtOnce());
document.addEventListener("opened", keepInView);
document.addEventListener("close", keepInView, { capture: true });
