// The few strokes that every canvas of the race is painted with.

/** @typedef {CanvasRenderingContext2D} Brush */

export const INK = "#24170f";
export const BRASS = "#e3b04b";
export const EMBER = "#ff7a33";
export const STEAM = "#fffaf0";
export const VERDIGRIS = "#5fd0ad";
export const TROUBLE = "#ff7d73";
export const FULL_TURN = 2 * Math.PI;

/** Gives a canvas this size in pixels, which also wipes it. @param {HTMLCanvasElement | OffscreenCanvas} canvas @param {number} width @param {number} height */
export function brushFor(canvas, width, height) {
  canvas.width = Math.max(1, Math.round(width));
  canvas.height = Math.max(1, Math.round(height));
  const brush = /** @type {Brush} */ (canvas.getContext("2d"));
  brush.lineJoin = "round";
  return brush;
}

/**
 * Gives a canvas a large picture that seldom changes. Without a GPU, Chromium copies a painted canvas in every
 * frame, but a bitmap only once. Safari before 16.4 cannot paint off the screen.
 * @param {HTMLCanvasElement} canvas @param {number} width @param {number} height @param {(brush: Brush) => void} paint
 */
export function paintStill(canvas, width, height, paint) {
  if (typeof OffscreenCanvas === "undefined") return paint(brushFor(canvas, width, height));
  const sheet = new OffscreenCanvas(1, 1);
  paint(brushFor(sheet, width, height));
  Object.assign(canvas, { width: sheet.width, height: sheet.height });
  canvas.getContext("bitmaprenderer")?.transferFromImageBitmap(sheet.transferToImageBitmap());
}

/** @param {Brush} brush */
export function wipe(brush) {
  brush.setTransform(1, 0, 0, 1, 0, 0);
  brush.clearRect(0, 0, brush.canvas.width, brush.canvas.height);
}

/** @param {Brush} brush @param {Path2D} path @param {string} colour @param {number} width @param {number[]} [dashes] */
export function line(brush, path, colour, width, dashes = []) {
  brush.strokeStyle = colour;
  brush.lineWidth = width;
  brush.setLineDash(dashes);
  brush.stroke(path);
  brush.setLineDash([]);
}

/** @param {Brush} brush @param {number} x @param {number} y @param {number} radius @param {string} colour */
export function blot(brush, x, y, radius, colour, squash = 1) {
  brush.fillStyle = colour;
  brush.beginPath();
  brush.ellipse(x, y, radius, radius * squash, 0, 0, FULL_TURN);
  brush.fill();
}

/** Numbers from 0 to 1 that look random, and are the same on every screen. @param {number} seed */
export function dice(seed) {
  let state = (Math.abs(Math.round(seed)) % 2147483646) + 1;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}
