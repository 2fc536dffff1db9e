// Send an action, and deal with its refusal.

import { chooseText, insisting, valueSent } from "./clashes.js";
import { dispatch, resume } from "./outbox.js";
import { attempt, newKey } from "./requests.js";

const page = document.body.dataset;
const toast = document.querySelector(".toast");
const retry = toast.querySelector(".retry");
const RETRY_DELAYS = [0, 500, 1500, 3000];

toast.querySelector(".dismiss").addEventListener("click", () => (toast.hidden = true));

export function complain(text, offer) {
  // A modal dialog covers everything that is outside it.
  (document.querySelector("dialog[open]") ?? document.body).append(toast);
  toast.querySelector("p").textContent = text;
  retry.hidden = !offer;
  retry.textContent = offer?.label ?? "";
  retry.onclick = offer?.run;
  toast.hidden = false;
}

// A file cannot wait in the outbox, but choosing it again after a cut uses the same key.
export async function post(route, body) {
  const unanswered = `${page.table}.key.${route}.${body?.name}.${body?.size}`;
  const key = (sessionStorage[unanswered] ??= newKey());
  let reply;
  for (const delay of RETRY_DELAYS) {
    if (delay) await new Promise((resolve) => setTimeout(resolve, delay));
    reply = await attempt(route, body, key);
    if (reply.unsettled) continue;
    sessionStorage.removeItem(unanswered);
    break;
  }
  return { detail: page.unreachable, ...reply };
}

// What else the sender could try, with its button's label.
function wayOut(action, { code, clash, retry_with: extra }) {
  if (action.action === "chat" && code?.startsWith("dice.")) {
    return [page.sayAnyway, { action: "say", secret_dice: undefined, blind_dice: undefined }];
  }
  if (clash) return [page.keepMine, insisting(action, clash, valueSent(action, clash))];
  return extra && "gm" in page ? [extra.force ? page.overrule : page.undoAll, extra] : [];
}

export async function send(action, done = () => {}, name = page.unnamed) {
  if (!AbortSignal.timeout) return complain(document.querySelector(".outdated").textContent);
  const reply = await dispatch(action, name);
  // Keeping the other's value leaves an edit with nothing to do, as does dropping a thing where it was.
  if (reply.ok || (reply.code === "table.error.nothing_changed" && (action.seen || action.action === "file"))) {
    // What waited before it may just have been refused.
    if (!reply.late) toast.hidden = true;
    document.dispatchEvent(new CustomEvent("replied", { detail: { action, reply } }));
    done();
    return true;
  }
  if (reply.clash?.is_text) {
    const text = await chooseText(reply.clash, valueSent(action, reply.clash) ?? "");
    return text !== undefined && send({ ...action, ...insisting(action, reply.clash, text) }, done, name);
  }
  if (reply.detail) {
    const [label, extra] = wayOut(action, reply);
    const earlier = toast.hidden ? "" : `${toast.querySelector("p").textContent}\n`;
    const why = reply.late ? `${earlier}${page.refused}${name}. ${reply.detail}` : reply.detail;
    complain(why, extra && { label, run: () => send({ ...action, ...extra }, done, name) });
  }
  return false;
}

for (const { body, label } of resume()) send(JSON.parse(body), undefined, label);
