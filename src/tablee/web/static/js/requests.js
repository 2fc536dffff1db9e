// One try at a request to the table's API.

/**
 * @typedef {object} Clash
 * @property {string} field
 * @property {string} label
 * @property {unknown} current
 * @property {boolean} is_text
 *
 * @typedef {object} Reply
 * @property {boolean} ok
 * @property {boolean} [unsettled] Nothing says yet whether it was applied: ask again, with the same key.
 * @property {string} [detail]
 * @property {Clash} [clash]
 */

const PATIENCE = 10000;
const UPLOAD_PATIENCE = 180000;
// The table did not look the key up, so an earlier try may have gone through.
const TRY_AGAIN = [429, 502, 503, 504];

/** crypto.randomUUID needs a secure context, which plain HTTP on a local network is not. */
export function newKey() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

/**
 * @param {string} route
 * @param {string | Blob | undefined} body
 * @param {string} key
 * @returns {Promise<Reply>}
 */
export async function attempt(route, body, key) {
  const headers = { "Content-Type": "application/json", "Idempotency-Key": key };
  const signal = AbortSignal.timeout(body instanceof Blob ? UPLOAD_PATIENCE : PATIENCE);
  const address = `/api/v1/tables/${document.body.dataset.table}/${route}`;
  try {
    const response = await fetch(address, { method: "POST", headers, body, signal });
    return { ...(await response.json()), ok: response.ok, unsettled: TRY_AGAIN.includes(response.status) };
  } catch {
    return { ok: false, unsettled: true };
  }
}
