// Run a trial and draw it as it grows. Dropping the request is what stops it.

import { morphChildren, parse } from "./morph.js";

const [form, run, gauge, status, results] = ["plan", "run", "gauge", "status", "results"].map((id) => document.getElementById(id));
const [caption, bar, stop] = ["span", "progress", "button"].map((tag) => gauge.querySelector(tag));
let current;

function plan() {
  const fields = { party: [], foes: [] };
  for (const [name, value] of new FormData(form)) {
    if (name.startsWith("side-")) fields[value]?.push(name.slice("side-".length));
    else if (value.trim()) fields[name] = value;
  }
  return fields;
}

async function* lines(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "", chunk; !(chunk = await reader.read()).done; ) {
    const whole = (rest + chunk.value).split("\n");
    rest = whole.pop();
    yield* whole.map((line) => JSON.parse(line));
  }
}

// Gives the last word, and its style.
async function play(signal) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(location.href, { method: "POST", headers, body: JSON.stringify(plan()), signal });
  if (!response.ok) return [(await response.json()).detail, "complaint"];
  for await (const tally of lines(response)) {
    caption.textContent = tally.progress;
    bar.value = tally.share;
    results.classList.remove("stale");
    morphChildren(results, parse(tally.html));
    if (tally.over) return [tally.summary, "spoken"];
  }
  return [form.dataset.broken, "complaint"];
}

function tell(text, style) {
  status.textContent = text;
  status.className = style;
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  current?.abort();
  const mine = (current = new AbortController());
  gauge.hidden = stop.hidden = false;
  caption.textContent = form.dataset.starting;
  bar.removeAttribute("value");
  results.classList.add("stale");
  tell(form.dataset.starting, "spoken");
  run.focus({ preventScroll: true });
  if (!matchMedia("(min-width: 860px)").matches || run.getBoundingClientRect().top < 0) run.scrollIntoView();
  const ending = await play(mine.signal).catch(() =>
    mine.signal.aborted ? [form.dataset.stopped, "notice"] : [form.dataset.broken, "complaint"],
  );
  if (current !== mine) return;
  tell(...ending);
  if (document.activeElement === stop) run.focus({ preventScroll: true });
  stop.hidden = true;
  if (results.classList.contains("stale")) {
    gauge.hidden = true;
    results.replaceChildren();
  }
});

stop.addEventListener("click", () => current.abort());
