// X25519 (RFC 7748) and ChaCha20-Poly1305 (RFC 8439), since a plain-HTTP page has no `crypto.subtle`.
//
// BigInt does not run in constant time. That is tolerable here: a secret key is used twice and then dropped,
// and each Poly1305 key is used once.

export const KEY_BYTES = 32;
const TAG_BYTES = 16;

/** @param {Uint8Array} bytes */
const viewOf = (bytes) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** @param {Uint8Array} bytes Little-endian, like every number in both RFCs. */
const toNumber = (bytes) => bytes.reduceRight((number, byte) => (number << 8n) | BigInt(byte), 0n);

/**
 * @param {bigint} number
 * @param {number} length
 */
export const toBytes = (number, length) => Uint8Array.from({ length }, (_, at) => Number((number >> BigInt(8 * at)) & 255n));

// X25519, with the names of RFC 7748, section 5.

const P = (1n << 255n) - 19n;
const A24 = 121665n;
export const BASE_POINT = toBytes(9n, KEY_BYTES);

/**
 * @param {Uint8Array} secret
 * @param {Uint8Array} point
 */
export function x25519(secret, point) {
  const k = (toNumber(secret) & ((1n << 254n) - 8n)) | (1n << 254n);
  const x1 = BigInt.asUintN(255, toNumber(point));
  let [x2, z2, x3, z3] = [1n, 0n, x1, 1n];
  for (let t = 254n; t >= 0n; t--) {
    const swap = (k >> t) & 1n;
    if (swap) [x2, z2, x3, z3] = [x3, z3, x2, z2];
    const [a, b] = [x2 + z2, x2 - z2];
    const [aa, bb, da, cb] = [(a * a) % P, (b * b) % P, ((x3 - z3) * a) % P, ((x3 + z3) * b) % P];
    const e = aa - bb;
    [x2, z2, x3, z3] = [(aa * bb) % P, (e * (aa + A24 * e)) % P, (da + cb) ** 2n % P, (x1 * (da - cb) ** 2n) % P];
    if (swap) [x2, z2, x3, z3] = [x3, z3, x2, z2];
  }
  // JavaScript's remainder keeps the sign of a negative number.
  return toBytes((((x2 * inverse(z2)) % P) + P) % P, KEY_BYTES);
}

/** @param {bigint} z */
function inverse(z) {
  let result = 1n;
  for (let exponent = P - 2n; exponent > 0n; exponent >>= 1n, z = (z * z) % P) {
    if (exponent & 1n) result = (result * z) % P;
  }
  return result;
}

// ChaCha20.

const CONSTANTS = [0x61707865, 0x3320646e, 0x79622d32, 0x6b206574];
const BLOCK_BYTES = 64;
const COUNTER = 12;

/** @param {Uint8Array} bytes */
const toWords = (bytes) => Array.from({ length: bytes.length / 4 }, (_, at) => viewOf(bytes).getInt32(4 * at, true));

/**
 * @param {number} word
 * @param {number} bits
 */
const rotated = (word, bits) => (word << bits) | (word >>> (32 - bits));

/** @type {(x: Int32Array, a: number, b: number, c: number, d: number) => void} */
function quarterRound(x, a, b, c, d) {
  x[a] += x[b];
  x[d] = rotated(x[d] ^ x[a], 16);
  x[c] += x[d];
  x[b] = rotated(x[b] ^ x[c], 12);
  x[a] += x[b];
  x[d] = rotated(x[d] ^ x[a], 8);
  x[c] += x[d];
  x[b] = rotated(x[b] ^ x[c], 7);
}

/** @param {Int32Array} x */
function twentyRounds(x) {
  for (let round = 0; round < 20; round += 2) {
    for (let n = 0; n < 4; n++) quarterRound(x, n, 4 + n, 8 + n, 12 + n);
    for (let n = 0; n < 4; n++) quarterRound(x, n, 4 + ((n + 1) % 4), 8 + ((n + 2) % 4), 12 + ((n + 3) % 4));
  }
}

/** @type {(key: Uint8Array, counter: number, nonce: Uint8Array, data: Uint8Array) => Uint8Array<ArrayBuffer>} */
export function chacha20(key, counter, nonce, data) {
  const state = Int32Array.of(...CONSTANTS, ...toWords(key), counter, ...toWords(nonce));
  const mixed = new Int32Array(state.length);
  const blocks = new Uint8Array(Math.ceil(data.length / BLOCK_BYTES) * BLOCK_BYTES);
  const view = viewOf(blocks);
  blocks.set(data);
  for (let start = 0; start < blocks.length; start += BLOCK_BYTES, state[COUNTER]++) {
    mixed.set(state);
    twentyRounds(mixed);
    for (let n = 0, at = start; n < state.length; n++, at += 4) {
      view.setInt32(at, view.getInt32(at, true) ^ (mixed[n] + state[n]), true);
    }
  }
  return blocks.subarray(0, data.length);
}

/**
 * Derives a key for one purpose, as XChaCha20 and libsodium's box do (draft-irtf-cfrg-xchacha, section 2.2).
 * @param {Uint8Array} key
 * @param {Uint8Array} label 16 bytes.
 */
export function hchacha20(key, label) {
  const state = Int32Array.of(...CONSTANTS, ...toWords(key), ...toWords(label));
  twentyRounds(state);
  const derived = new Uint8Array(KEY_BYTES);
  [0, 1, 2, 3, 12, 13, 14, 15].forEach((word, n) => viewOf(derived).setInt32(4 * n, state[word], true));
  return derived;
}

// Poly1305, and the two together.

const POLY_P = (1n << 130n) - 5n;
const CLAMP = 0x0ffffffc0ffffffc0ffffffc0fffffffn;
const ABOVE_BLOCK = 1n << 128n;

/**
 * Poly1305 of the associated data and the ciphertext, each padded to 16 bytes, and then of their lengths.
 * @type {(key: Uint8Array, nonce: Uint8Array, associated: Uint8Array, ciphertext: Uint8Array) => Uint8Array}
 */
function tagOf(key, nonce, associated, ciphertext) {
  const oneTimeKey = chacha20(key, 0, nonce, new Uint8Array(KEY_BYTES));
  const [r, s] = [toNumber(oneTimeKey.subarray(0, 16)) & CLAMP, toNumber(oneTimeKey.subarray(16))];
  const lengths = toBytes(BigInt(associated.length) | (BigInt(ciphertext.length) << 64n), 16);
  let sum = 0n;
  for (const part of [associated, ciphertext, lengths]) {
    const padded = new Uint8Array(Math.ceil(part.length / 16) * 16);
    const view = viewOf(padded);
    padded.set(part);
    for (let at = 0; at < padded.length; at += 16) {
      const block = view.getBigUint64(at, true) | (view.getBigUint64(at + 8, true) << 64n) | ABOVE_BLOCK;
      sum = ((sum + block) * r) % POLY_P;
    }
  }
  return toBytes(sum + s, TAG_BYTES);
}

/**
 * @param {Uint8Array} key
 * @param {Uint8Array} nonce 12 bytes, never used twice with one key.
 * @param {Uint8Array} plaintext
 */
export function encrypt(key, nonce, plaintext, associated = new Uint8Array()) {
  const ciphertext = chacha20(key, 1, nonce, plaintext);
  const sealed = new Uint8Array(ciphertext.length + TAG_BYTES);
  sealed.set(ciphertext);
  sealed.set(tagOf(key, nonce, associated, ciphertext), ciphertext.length);
  return sealed;
}

/**
 * The plaintext, or null if `sealed` was not made with this key and nonce.
 * @param {Uint8Array} key
 * @param {Uint8Array} nonce
 * @param {Uint8Array} sealed
 */
export function decrypt(key, nonce, sealed, associated = new Uint8Array()) {
  if (sealed.length < TAG_BYTES) return null;
  const [ciphertext, tag] = [sealed.subarray(0, -TAG_BYTES), sealed.subarray(-TAG_BYTES)];
  const difference = tagOf(key, nonce, associated, ciphertext).reduce((bits, byte, at) => bits | (byte ^ tag[at]), 0);
  return difference === 0 ? chacha20(key, 1, nonce, ciphertext) : null;
}
