// Keep the Invite dialog and the GM's warning in step with the tunnel; copy a link; send the picked cloudflared.

import { morph, parse } from "./morph.js";
import { part } from "./parts.js";

const page = document.body.dataset;
let asked = 0;

async function refresh() {
  const mine = ++asked;
  const html = await fetch(`/t/${page.table}/tunnel`)
    .then((reply) => (reply.ok ? reply.text() : ""))
    .catch(() => "");
  if (!html || mine !== asked) return;
  const fresh = parse(html);
  const [far, trouble] = [document.getElementById("far"), fresh.getElementById("tunnel-trouble")];
  if (far) morph(far, fresh.getElementById("far"));
  document.getElementById("tunnel-trouble")?.remove();
  if (trouble) part(".offline").after(trouble);
}

document.addEventListener("signal", (event) => {
  if (/** @type {CustomEvent} */ (event).detail.tunnel) refresh();
});
// The socket may have spoken before this script was there, as the tunnel may have before the dialog.
if ("live" in page) refresh();
document.addEventListener("opened", () => {
  if (document.querySelector('#far[data-state="opening"]')) refresh();
});

document.addEventListener("click", (event) => {
  const button = /** @type {Element} */ (event.target).closest("button");
  if (button?.matches("[data-hush]")) part("#tunnel-trouble").remove();
  if (!button?.matches(".to-copy button")) return;
  /** @type {HTMLInputElement} */ (part(`#${button.dataset.copy}`)).select();
  // The newer way to copy needs HTTPS, which a laptop on the Wi-Fi lacks.
  if (document.execCommand("copy")) part("span", button).textContent = button.dataset.copied ?? "";
});

document.addEventListener("submit", async (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (!form.matches("#picker")) return;
  event.preventDefault();
  if (form.hasAttribute("aria-busy")) return;
  form.setAttribute("aria-busy", "true");
  const file = /** @type {File} */ (new FormData(form).get("program"));
  const refusal = await fetch(`/cloudflared?${new URLSearchParams({ name: file.name })}`, {
    method: "POST",
    body: file,
  })
    .then(async (reply) => (reply.ok ? "" : (await reply.json()).detail))
    .catch(() => page.unreachable);
  form.removeAttribute("aria-busy");
  Object.assign(part(".complaint", form), { textContent: refusal, hidden: !refusal });
  if (refusal) return;
  form.closest("details")?.removeAttribute("open");
  refresh();
});
