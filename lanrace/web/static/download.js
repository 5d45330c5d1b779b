// Saves a game's record. It comes over the sealed connection in parts, so that play goes on between them.

import { ask } from "./laptop.js";
import { fromBase64 } from "./seal.js";

/** Long enough for a browser that first asks where to save. */
const KEEP_FILE_MS = 60_000;

/** @type {Uint8Array<ArrayBuffer>[]} The parts of the latest download. Any earlier one is given up. */
let latest = [];

/**
 * @param {number | null} number An `id` from the history, or null for this table's last game.
 * @param {string} name
 * @param {(why: string) => void} failed
 */
export function downloadRecord(number, name, failed) {
  /** @type {typeof latest} */
  const parts = (latest = []);
  /** @param {number} offset */
  const fetchFrom = (offset) =>
    ask("record", () => ({ do: "record", number, offset }), (reply) => {
      if (parts !== latest) return;
      // A new connection knows nothing of the old one's record, and refuses any part but the first.
      if ("why" in reply) return offset > 0 ? downloadRecord(number, name, failed) : failed(reply.why);
      const part = fromBase64(reply.part);
      parts.push(part);
      if (offset + part.length < reply.size) fetchFrom(offset + part.length);
      else saveFile(parts.splice(0), `${name.replace(/\W+/g, "-")}.lanrace`);
    });
  fetchFrom(0);
}

/**
 * @param {BlobPart[]} parts
 * @param {string} name
 */
export function saveFile(parts, name) {
  const href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_FILE_MS);
}
