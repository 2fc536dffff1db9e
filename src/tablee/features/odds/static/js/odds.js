// Redraw the chart as its form changes. The address follows, so that a chart can be shared.

import { morphChildren } from "./morph.js";

const PAUSE = 350;
let timer, latest;

async function redraw(form) {
  const address = (latest = `${location.pathname}?${new URLSearchParams(new FormData(form))}`);
  const html = await fetch(address).then((response) => response.text(), () => "");
  const results = new DOMParser().parseFromString(html, "text/html").getElementById("results");
  if (!results || address !== latest) return;
  morphChildren(document.getElementById("results"), results);
  history.replaceState(null, "", address);
}

document.addEventListener("input", ({ target }) => {
  clearTimeout(timer);
  timer = setTimeout(redraw, target.matches("textarea") ? PAUSE : 0, target.form);
});
