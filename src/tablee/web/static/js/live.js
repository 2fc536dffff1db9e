// The socket: say what this tab is looking at, and draw what comes back. It reconnects by itself.

import { collect } from "./fields.js";
import { arrange, morph, morphChildren, parse } from "./morph.js";
import { Polling } from "./polling.js";

const { table } = document.body.dataset;
const cards = document.getElementById("cards");
const offline = document.querySelector(".offline");
const clock = new Intl.DateTimeFormat(document.documentElement.lang, { timeStyle: "short" });
const calendar = new Intl.DateTimeFormat(document.documentElement.lang, { day: "numeric", month: "short" });
const NO_SEAT = 4401;
const SILENCE = 45000;
const FIRST_WORD = 3000;
const canUnpack = "DecompressionStream" in window;

const viewpoint = { ...JSON.parse(sessionStorage.getItem(table) ?? "{}"), start: null };
// The socket, or the polling that stands in for it, with the last viewpoint that each was told.
let socket, polling, watchdog, timer;
const told = new WeakMap();
let failures = 0;
// The first push of a connection brings what was missed, which is no longer news.
let catchingUp = true;

export const picked = (name) => viewpoint.picks?.[name];

export function look(changes = {}) {
  Object.assign(viewpoint, changes, { picks: { ...viewpoint.picks, ...changes.picks } });
  for (const [name, value] of Object.entries(viewpoint.picks)) if (value === "") delete viewpoint.picks[name];
  sessionStorage.setItem(table, JSON.stringify(viewpoint));
  const forms = [...document.querySelectorAll("[data-watch]")].map((form) => [form.dataset.watch, collect(form)]);
  const message = JSON.stringify({ ...viewpoint, forms: Object.fromEntries(forms) });
  for (const line of [socket?.readyState === WebSocket.OPEN && socket, polling]) {
    if (!line || told.get(line) === message) continue;
    told.set(line, message);
    line.send(message);
  }
}

function showTimes() {
  for (const time of document.querySelectorAll("time:empty")) {
    const date = new Date(time.dateTime);
    time.textContent = (date.toDateString() === new Date().toDateString() ? clock : calendar).format(date);
  }
}

function draw({ regions, cards: changed, order }) {
  const sheet = document.getElementById("sheet");
  const shown = sheet?.firstElementChild?.id;
  for (const [id, html] of Object.entries(regions)) {
    // An inset may be missing when the region around it comes later in the same message.
    const region = document.getElementById(id);
    if (region) morphChildren(region, parse(html));
  }
  if (sheet?.firstElementChild?.id !== shown) sheet.scrollTop = 0;
  const nodes = order.map((id) => {
    const [present, wanted] = [document.getElementById(id), changed[id] && parse(changed[id]).firstElementChild];
    if (present && wanted) morph(present, wanted);
    return present ?? wanted;
  });
  arrange(cards, nodes);
  document.title = document.querySelector("[data-title]").dataset.title;
  showTimes();
  look();
  document.dispatchEvent(new CustomEvent("redrawn", { detail: regions }));
  document.dispatchEvent(new CustomEvent("pushed", { detail: { catchingUp } }));
  catchingUp = false;
}

function hear(news) {
  failures = 0;
  offline.hidden = true;
  document.body.dataset.live = "";
  if (news.order) draw(news);
  for (const signal of news.signals ?? []) document.dispatchEvent(new CustomEvent("signal", { detail: signal }));
}

const unpacked = (data) => (data instanceof Blob ? new Response(data.stream().pipeThrough(new DecompressionStream("gzip"))).json() : JSON.parse(data));

function stopPolling() {
  polling?.stop();
  polling = null;
}

function drop() {
  clearTimeout(timer);
  clearTimeout(watchdog);
  stopPolling();
  if (!socket) return;
  socket.onclose = socket.onmessage = socket.onopen = null;
  socket.close();
}

function refused() {
  // Renewing the GM link closes this socket too, a moment before its new cookie comes: ask once more.
  if (failures > 1) location.reload();
  else lost();
}

// A browser allows six requests to a host, so a hidden tab waits until it is looked at.
function poll() {
  clearTimeout(watchdog);
  if (polling || document.hidden) return;
  polling = new Polling(`/t/${table}/live`, hear, (status) => (status === 401 ? refused() : lost()));
  look();
}

export function reconnect() {
  drop();
  let heard = false;
  catchingUp = true;
  socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/t/${table}/live${canUnpack ? "?gzip" : ""}`);
  const line = socket;
  let inOrder = Promise.resolve();
  watchdog = setTimeout(poll, FIRST_WORD);
  socket.onopen = () => look();
  socket.onmessage = ({ data }) => {
    heard = true;
    stopPolling();
    // A connection that dies without a word is noticed by the missing heartbeat.
    clearTimeout(watchdog);
    watchdog = setTimeout(lost, SILENCE);
    inOrder = inOrder.then(() => unpacked(data)).then((news) => line.onmessage && hear(news)).catch(reportError);
  };
  socket.onclose = ({ code }) => {
    if (code === NO_SEAT) refused();
    else if (heard) lost();
    else poll();
  };
}

function lost() {
  drop();
  offline.hidden = false;
  delete document.body.dataset.live;
  timer = setTimeout(reconnect, Math.min(4000, 250 * 2 ** failures++));
}

// A phone that wakes may hold a socket that looks open and is not.
document.addEventListener("visibilitychange", () => (document.hidden ? stopPolling() : reconnect()));
addEventListener("online", reconnect);
addEventListener("offline", lost);
showTimes();
reconnect();
