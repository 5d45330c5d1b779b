// Opens sockets to the laptop. The page loads this script first, so one opens while the rest is on its way.

import { KeyOffer } from "./seal.js";

/** @typedef {{offer: KeyOffer, socket: WebSocket, laptopKey: Uint8Array | null}} Call */

export const BASE = location.pathname.replace(/\/$/, "");

/** @type {Call | null} */
let early = newCall();

/** A socket that is opening or open, or null if this browser has sockets switched off. */
export function dial() {
  const call = early ?? newCall();
  early = null;
  return call;
}

/** @returns {Call | null} */
function newCall() {
  const offer = new KeyOffer();
  try {
    /** @type {Call} */
    const call = { offer, socket: new WebSocket(`ws://${location.host}${BASE}/socket${offer.query}`), laptopKey: null };
    call.socket.binaryType = "arraybuffer";
    call.socket.onmessage = ({ data }) => (call.laptopKey = new Uint8Array(data));
    call.socket.onclose = () => (early = null);
    return call;
  } catch {
    return null;
  }
}
