// The files that someone dropped or picked, as what one of the import routes takes.

const SPREADSHEET = /\.(xlsx|xlsm|xls|ods|csv|tsv|txt)$/i;
const PAGES_OR_ADVENTURE = /\.(zip|md)$/i;

/**
 * @typedef {[string, File]} Chosen A file, under its path.
 *
 * @typedef {object} Source
 * @property {"spreadsheet" | "vault"} route
 * @property {string} name
 * @property {Blob | FormData} body
 * @property {number} size
 */

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<Chosen[]>}
 */
async function filesUnder(entry) {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) {
    const file = await new Promise((found, failed) => /** @type {FileSystemFileEntry} */ (entry).file(found, failed));
    return [[entry.fullPath.slice(1), file]];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @type {Chosen[]} */
  const files = [];
  // A folder is listed a hundred entries at a time.
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((found, failed) => reader.readEntries(found, failed));
    if (!batch.length) return files;
    files.push(...(await Promise.all(batch.map(filesUnder))).flat());
  }
}

/**
 * @param {FileList} files
 * @returns {Chosen[]}
 */
export function picked(files) {
  return Array.from(files, (file) => [file.webkitRelativePath || file.name, file]);
}

/**
 * @param {DataTransfer} transfer
 * @returns {Promise<Chosen[]>}
 */
export async function dropped(transfer) {
  const entries = Array.from(transfer.items).flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return picked(transfer.files);
  return (await Promise.all(entries.map(filesUnder))).flat();
}

/**
 * @param {Chosen[]} files
 * @returns {Source | "unknown" | "oneAtATime"}
 */
export function sourceOf(files) {
  const [[first, file]] = files;
  const loose = files.every(([path]) => !path.includes("/"));
  if (loose && files.length === 1) {
    if (SPREADSHEET.test(first)) return { route: "spreadsheet", name: first, body: file, size: file.size };
    return PAGES_OR_ADVENTURE.test(first) ? { route: "vault", name: first, body: file, size: file.size } : "unknown";
  }
  if (loose && !files.some(([path]) => /\.md$/i.test(path))) return "oneAtATime";
  const top = first.split("/")[0];
  const inOneFolder = files.every(([path]) => path.startsWith(`${top}/`));
  const body = new FormData();
  let size = 0;
  for (const [path, each] of files.filter(([path]) => !/(^|\/)\./.test(path))) {
    body.append(encodeURIComponent(inOneFolder ? path.slice(top.length + 1) : path), each, "file");
    size += each.size;
  }
  return { route: "vault", name: inOneFolder ? top : `${top}…`, body, size };
}
