// The one dialog: its content is fetched when it opens, and a half-filled form is kept as a draft.

import { dropDraft, watchDraft } from "./drafts.js";
import { collect } from "./fields.js";
import { complain } from "./send.js";

const PATIENCE = 20000;
const page = document.body.dataset;
export const dialog = document.querySelector("dialog");
export const opened = { fields: null, coming: null };

// By a dialog's name, what the tab must tell the server to get it.
export const bodies = {};

export async function fetchPart(path, body) {
  const posted = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const signal = AbortSignal.timeout?.(PATIENCE);
  try {
    const response = await fetch(`/t/${page.table}/${path}`, { ...(body && posted), signal });
    return response.ok ? await response.text() : complain((await response.json()).detail);
  } catch {
    return complain(page.unreachable);
  }
}

export async function open(name, body = bodies[name]?.()) {
  const [request, wasOpen] = [(opened.coming = {}), dialog.open];
  const kept = document.getElementById(`dialog-${name}`);
  const html = kept?.innerHTML ?? (await fetchPart(`dialog/${name}`, body));
  // A late reply neither replaces a newer dialog nor reopens a closed one.
  if (opened.coming !== request) return;
  opened.coming = null;
  if (html === undefined || (wasOpen && !dialog.open)) return;
  dialog.innerHTML = html;
  const form = dialog.querySelector("form[data-action]");
  opened.fields = form && collect(form);
  watchDraft(form, name);
  if (!dialog.open) dialog.showModal();
  document.dispatchEvent(new CustomEvent("opened", { detail: name }));
}

export function finish() {
  dropDraft(dialog.querySelector("form[data-action]"));
  dialog.close();
}

dialog.addEventListener("close", () => {
  if (!dialog.open) dialog.replaceChildren();
});
