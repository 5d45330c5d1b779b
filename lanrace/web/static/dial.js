// Opens sockets to the laptop. The page loads this script first, so one opens while the rest is on its way.

import { KeyOffer } from "./seal.js";

/** @typedef {{offer: KeyOffer, socket: WebSocket, laptopKey: Uint8Array | null}} Call */

export const BASE = location.pathname.replace(/\/$/, "");

/** @type {Call | null} */
let early = newCall(BASE);

/**
 * A socket that is opening or open, or null if this browser has sockets switched off.
 * @param {string} base
 */
export function dial(base) {
  const call = early ?? newCall(base);
  early = null;
  return call;
}

/**
 * @param {string} base
 * @returns {Call | null}
 */
function newCall(base) {
  const offer = new KeyOffer();
  try {
    /** @type {Call} */
    const call = { offer, socket: new WebSocket(`ws://${location.host}${base}/socket${offer.query}`), laptopKey: null };
    call.socket.binaryType = "arraybuffer";
    call.socket.onmessage = ({ data }) => (call.laptopKey = new Uint8Array(data));
    call.socket.onclose = () => (early = null);
    return call;
  } catch {
    return null;
  }
}
