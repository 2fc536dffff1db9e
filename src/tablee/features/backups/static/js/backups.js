// Say which tables each backup holds as it comes into view, one at a time, since the server must unpack it.

let queue = Promise.resolve();

/** @param {HTMLElement} place */
async function fill(place) {
  const address = `/backups/tables?${new URLSearchParams({ name: place.dataset.backup ?? "" })}`;
  place.innerHTML = await fetch(address)
    .then((reply) => (reply.ok ? reply.text() : ""))
    .catch(() => "");
}

const watcher = new IntersectionObserver((seen) => {
  for (const { target } of seen.filter((each) => each.isIntersecting)) {
    watcher.unobserve(target);
    queue = queue.then(() => fill(/** @type {HTMLElement} */ (target)));
  }
});
for (const place of document.querySelectorAll("[data-backup]")) watcher.observe(place);
