// All that a page loads for maps until one is in view.

const MAP_FILE = /\.(dd2vtt|df2vtt|uvtt|png|jpe?g|webp|avif)$/i;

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

/** @param {DragEvent} event */
async function takeMapFile(event) {
  const [target, files] = [/** @type {Element} */ (event.target), event.dataTransfer?.files];
  if (files?.length !== 1 || !MAP_FILE.test(files[0].name) || !target.closest("[data-library]")) return;
  event.preventDefault();
  const [file, folder] = [files[0], target.closest("[data-path]")?.getAttribute("data-path") ?? ""];
  (await import("./map/bringing.js")).openWith(file, folder);
}

document.addEventListener("redrawn", watch);
document.addEventListener("opened", async () => {
  const form = document.querySelector("form.map-file");
  if (form instanceof HTMLFormElement) (await import("./map/bringing.js")).attend(form);
});
// Before the library's own imports, which take any other file.
document.addEventListener("drop", takeMapFile, { capture: true });
document.addEventListener("click", async ({ target }) => {
  const button = /** @type {Element} */ (target).closest("[data-aim]");
  if (button instanceof HTMLElement) (await import("./map/tools/aim.js")).aimWith(button);
});
watch();
