// All that a page loads for maps until one is in view.

/** @type {Element | null} */
let watched = null;

const whenInView = new IntersectionObserver(async (sightings) => {
  // A busy page hears of several at once: out of view, then in it.
  const target = sightings.find((each) => each.isIntersecting && each.target === watched)?.target;
  if (!target) return;
  whenInView.disconnect();
  (await import("./map/start.js")).start(/** @type {HTMLElement} */ (target));
});

function watch() {
  const board = document.querySelector(".map-board");
  if (board === watched) return;
  watched = board;
  whenInView.disconnect();
  if (board) whenInView.observe(board);
}

document.addEventListener("redrawn", watch);
document.addEventListener("opened", async () => {
  const form = document.querySelector("form.map-file");
  if (form instanceof HTMLFormElement) (await import("./map/bringing.js")).attend(form);
});
document.addEventListener("click", async ({ target }) => {
  const button = /** @type {Element} */ (target).closest("[data-aim]");
  if (button instanceof HTMLElement) (await import("./map/tools/aim.js")).aimWith(button);
});
watch();
