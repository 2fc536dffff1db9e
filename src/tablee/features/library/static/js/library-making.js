// Whatever dialog made it, a new thing goes into the folder that it was asked for, and opens.

import { dialog } from "./dialog.js";
import { look, picked } from "./live.js";
import { send } from "./send.js";
import { pick } from "./table.js";

/** @typedef {{id: string, shelf: string, picks: Record<string, string>}} Thing */

const LINES = "50";
/** @type {{folder: string, before: Promise<Thing[] | undefined>} | undefined} */
let making;

/**
 * @param {string} route one of the library's, which the page can do without
 * @returns {Promise<any>}
 */
export async function read(route) {
  const reply = await fetch(`/t/${document.body.dataset.table}/library/${route}`).catch(() => undefined);
  return reply?.ok ? reply.json() : undefined;
}

/** @returns {Promise<Thing[] | undefined>} */
const newest = () => read("newest");

/** @param {string} shelf */
function unfold(shelf) {
  if (shelf && !Number(picked(`unfold-${shelf}`))) look({ picks: { [`unfold-${shelf}`]: LINES } });
}

dialog?.addEventListener("click", ({ target }) => {
  const folder = /** @type {Element} */ (target).closest("[data-makes]")?.getAttribute("data-makes");
  if (typeof folder === "string") making = { folder, before: newest() };
});

dialog?.addEventListener("close", async () => {
  if (!making) return;
  const { folder, before } = making;
  making = undefined;
  const [known, now] = await Promise.all([before, newest()]);
  const made = known && now?.find((thing) => known.every(({ id }) => id !== thing.id));
  unfold(folder || (made?.shelf ?? ""));
  if (!made) return;
  if (folder && made.shelf.startsWith("loose-")) send({ action: "file", things: [made.id], folder });
  pick(made.picks);
});
