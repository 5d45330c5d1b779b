// Whatever changes what the page holds calls `redraw`. main.js does the drawing.

let draw = () => {};

/** @param {() => void} given */
export function drawWith(given) {
  draw = given;
}

export const redraw = () => draw();

/**
 * A handler that acts, and then draws the page.
 * @template {unknown[]} Given
 * @param {(...given: Given) => void} act
 * @returns {(...given: Given) => void}
 */
export const thenRedraw = (act) => (...given) => {
  act(...given);
  redraw();
};
