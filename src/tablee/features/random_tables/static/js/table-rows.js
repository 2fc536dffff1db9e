// A random table's rows: read them from a pasted list, and turn weights into ranges and back.

/** @typedef {{ text: string, weight: number, faces: string }} Row */

const RANGE = String.raw`\d{1,6}(?:\s*(?:[-–—]|à|to)\s*\d{1,6})?`;
const NUMBERED = new RegExp(String.raw`^(${RANGE})(?:[.):]?\s+|\t)(?:[-–—:]\s+)?(.+)$`);

/**
 * @param {string} faces
 * @returns {[number, number] | null}
 */
function ends(faces) {
  const figures = faces.match(/\d+/g)?.map((figure) => (figure === "00" ? 100 : Number(figure)));
  return figures ? [figures[0], figures[figures.length - 1]] : null;
}

/** @param {Row[]} rows */
export const nextFace = (rows) => Math.max(0, ...rows.map((row) => ends(row.faces)?.[1] ?? 0)) + 1;

/**
 * @param {Row[]} rows
 * @param {number} first the face that they start at
 * @returns {Row[]}
 */
export function withRanges(rows, first = 1) {
  let low = first;
  return rows.map((row) => {
    const faces = row.weight > 1 ? `${low}-${low + row.weight - 1}` : String(low);
    low += row.weight;
    return { ...row, faces };
  });
}

/**
 * @param {Row[]} rows
 * @returns {Row[]}
 */
export function withWeights(rows) {
  return rows.map((row) => {
    const [low, high] = ends(row.faces) ?? [1, 1];
    return { ...row, weight: Math.max(1, high - low + 1) };
  });
}

/**
 * Figures are ranges only if every line has one and they rise, so that "3 wolves" stays three wolves.
 * @param {string} pasted
 * @returns {Row[]}
 */
export function rowsIn(pasted) {
  const lines = pasted.split(/\r?\n|\r/).map((line) => line.trim().replace(/^[-*•]\s+/, ""));
  const plain = lines.filter(Boolean).map((text) => ({ text, weight: 1, faces: "" }));
  const ranged = plain.map((row) => {
    const [, faces = "", text = ""] = NUMBERED.exec(row.text) ?? [];
    return { ...row, faces, text };
  });
  const starts = ranged.map((row) => ends(row.faces)?.[0] ?? Number.NaN);
  return starts.every((start, index) => start > (starts[index - 1] ?? -1)) ? ranged : plain;
}
