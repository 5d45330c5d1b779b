// The page's side of a sealed connection. `seal.py` describes it, and is the laptop's side.

import { BASE_POINT, decrypt, encrypt, hchacha20, KEY_BYTES, toBytes, x25519 } from "./cipher.js";

const PADDING_BYTES = 64;
const SPACE = 32;

/** @param {string} text */
export const fromBase64 = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));

/** The messages that go one way. Each has the next number, so none can be replayed, dropped or reordered. */
class Direction {
  /**
   * @param {Uint8Array} shared
   * @param {string} label
   */
  constructor(shared, label) {
    this.key = hchacha20(shared, new TextEncoder().encode(label));
    this.count = 0n;
  }

  /** @param {string} text */
  seal(text) {
    const bytes = new TextEncoder().encode(text);
    const padded = new Uint8Array(Math.ceil(bytes.length / PADDING_BYTES) * PADDING_BYTES).fill(SPACE);
    padded.set(bytes);
    return encrypt(this.key, this.nextNonce(), padded);
  }

  /**
   * The text, or null if this is not the next message from the laptop.
   * @param {Uint8Array} sealed
   */
  unseal(sealed) {
    const bytes = decrypt(this.key, this.nextNonce(), sealed);
    return bytes && new TextDecoder().decode(bytes);
  }

  /** Four zero bytes and then the count, as in XChaCha20-Poly1305. */
  nextNonce() {
    return toBytes(this.count++ << 32n, 12);
  }
}

/** @typedef {{requests: Direction, replies: Direction, collects: Direction}} Seal */

/** A fresh key pair, for one attempt to connect. */
export class KeyOffer {
  constructor() {
    this.secret = crypto.getRandomValues(new Uint8Array(KEY_BYTES));
    const digits = Array.from(x25519(this.secret, BASE_POINT), (byte) => byte.toString(16).padStart(2, "0"));
    this.query = `?seal=${digits.join("")}`;
  }

  /**
   * Null if the laptop's answer is no usable key.
   * @param {Uint8Array} laptopKey
   * @returns {Seal | null}
   */
  agree(laptopKey) {
    const shared = laptopKey.length === KEY_BYTES && x25519(this.secret, laptopKey);
    if (!shared || shared.every((byte) => byte === 0)) return null;
    return {
      requests: new Direction(shared, "lanrace requests"),
      replies: new Direction(shared, "lanrace replies "),
      collects: new Direction(shared, "lanrace collects"),
    };
  }
}
