// Lay a grid over a picture, and move it until it falls on the picture's own.

import { part } from "../parts.js";

// The squares that map makers export, in pixels.
const USUAL_SQUARES = [140, 100, 70, 72, 150, 128, 200, 256, 300, 50, 64];
const USUAL_COLUMNS = { fewest: 12, otherwise: 24, most: 200 };
const LARGEST_CANVAS = 2400;

/**
 * From a name such as "Crypt 30x20.jpg", else from a usual size that divides both sides.
 * @param {ImageBitmap} picture
 * @param {string} name
 */
function likelySquare({ width, height }, name) {
  const [columns, rows] = (name.match(/(\d+) ?[x×] ?(\d+)/i) ?? []).slice(1).map(Number);
  if (columns <= USUAL_COLUMNS.most && Math.abs(columns / width - rows / height) * height < 1) return width / columns;
  const fits = (/** @type {number} */ side) => !(width % side || height % side) && width / side >= USUAL_COLUMNS.fewest;
  return USUAL_SQUARES.find(fits) ?? width / USUAL_COLUMNS.otherwise;
}

/**
 * @param {HTMLElement} box with the canvas and the fields
 * @param {ImageBitmap} picture
 * @param {string} name of its file
 */
export function lineUp(box, picture, name) {
  const canvas = /** @type {HTMLCanvasElement} */ (part("canvas", box));
  const [columns, square, left, top] = ["columns", "square", "left", "top"].map(
    (field) => /** @type {HTMLInputElement} */ (part(`[name=${field}]`, box)),
  );
  const scale = Math.min(1, LARGEST_CANVAS / Math.max(picture.width, picture.height));
  [canvas.width, canvas.height] = [picture.width * scale, picture.height * scale];

  /** @type {(field: HTMLInputElement, value: number) => void} */
  function put(field, value) {
    field.value = String(Number(value.toFixed(3)));
  }

  function draw() {
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    const [side, pixel] = [square.valueAsNumber, picture.width / canvas.clientWidth];
    pen.setTransform(scale, 0, 0, scale, 0, 0);
    pen.drawImage(picture, 0, 0);
    if (!(picture.width / side <= 2 * USUAL_COLUMNS.most && side > 0)) return;
    pen.fillStyle = "#ff2d95";
    for (let x = left.valueAsNumber; x < picture.width; x += side)
      pen.fillRect(x - pixel / 2, 0, pixel, picture.height);
    for (let y = top.valueAsNumber; y < picture.height; y += side) pen.fillRect(0, y - pixel / 2, picture.width, pixel);
  }

  /** @param {EventTarget | null} changed The count of columns and the side of a square follow each other. */
  function follow(changed) {
    const width = picture.width - (left.valueAsNumber || 0);
    if (changed === columns && columns.valueAsNumber > 0) put(square, width / columns.valueAsNumber);
    else if (changed !== columns && square.valueAsNumber > 0) put(columns, width / square.valueAsNumber);
    draw();
  }

  // Properties rather than listeners, since another picture may take this one's place.
  box.oninput = ({ target }) => follow(target);
  canvas.onclick = ({ offsetX, offsetY }) => {
    const pixel = picture.width / canvas.clientWidth;
    put(left, Math.round(offsetX * pixel) % square.valueAsNumber || 0);
    put(top, Math.round(offsetY * pixel) % square.valueAsNumber || 0);
    follow(null);
  };
  put(left, 0);
  put(top, 0);
  put(square, likelySquare(picture, name));
  follow(square);
}
