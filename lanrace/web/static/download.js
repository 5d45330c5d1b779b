// Saves a game's record. It comes over the sealed connection in parts, so that play goes on between them.

import { fromBase64 } from "./seal.js";

/** @import { RecordReply, Request } from "../types/messages" */

/** Long enough for a browser that first asks where to save. */
const KEEP_FILE_MS = 60_000;

export class Download {
  /** @param {(request: Request) => void} send */
  constructor(send) {
    this.send = send;
    /** @type {{number: number | null, name: string, parts: Uint8Array<ArrayBuffer>[], bytes: number} | null} */
    this.file = null;
  }

  /**
   * @param {number | null} number An `id` from the history, or null for this table's last game.
   * @param {string} name
   */
  begin(number, name) {
    this.file = { number, name: `${name.replace(/\W+/g, "-")}.lanrace`, parts: [], bytes: 0 };
    this.send({ do: "record", number });
  }

  /** A new connection knows nothing of the old one's record. */
  beginAgain() {
    if (!this.file) return;
    Object.assign(this.file, { parts: [], bytes: 0 });
    this.send({ do: "record", number: this.file.number });
  }

  giveUp() {
    this.file = null;
  }

  /** @param {RecordReply} reply */
  received({ number, offset, size, part }) {
    const file = this.file;
    if (!file || number !== file.number || offset !== file.bytes) return;
    const bytes = fromBase64(part);
    file.parts.push(bytes);
    file.bytes += bytes.length;
    if (file.bytes < size) return this.send({ do: "record", number, offset: file.bytes });
    this.file = null;
    saveFile(file.parts, file.name);
  }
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
