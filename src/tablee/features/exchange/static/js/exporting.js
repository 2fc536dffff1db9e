// The export dialog. A file is fetched rather than linked to, so that a refusal is shown in words.

import { complain } from "./send.js";

const KEPT_FOR = 60000;

/** @param {HTMLButtonElement} button */
async function download(button) {
  const choices = Array.from(button.closest(".export")?.querySelectorAll("select") ?? []);
  const query = new URLSearchParams(choices.map((choice) => [choice.name, choice.value]));
  const response = await fetch(`/api/v1/tables/${document.body.dataset.table}/${button.dataset.download}?${query}`);
  if (!response.ok) return complain((await response.json()).detail);
  const name = decodeURIComponent(response.headers.get("content-disposition")?.split("''")[1] ?? "");
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_FOR);
}

document.addEventListener("click", async ({ target }) => {
  if (!(target instanceof HTMLButtonElement && target.dataset.download) || target.hasAttribute("aria-busy")) return;
  target.setAttribute("aria-busy", "true");
  await download(target).catch(() => complain(document.body.dataset.unreachable));
  target.removeAttribute("aria-busy");
});
