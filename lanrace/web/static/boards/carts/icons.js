// The race's small pictures, each on a grid of 16.

import { h } from "../../kit.js";
import { _ } from "../../words.js";

const CLOUD = "M4 10a3 3 0 0 1-.4-6A4.2 4.2 0 0 1 11.6 3.6 3.2 3.2 0 0 1 12 10Z";
const PATHS = {
  flame: "M8 0C9 4 14 6 14 10.5A6 5.5 0 0 1 2 10.5C2 8 3.5 7 4.5 5 5 6 5.5 6.5 6.2 6.8 7.5 5 7 2 8 0Z",
  drop: "M8 0Q14 8 14 10.5A6 5.5 0 0 1 2 10.5Q2 8 8 0Z",
  jolt: "M10 0L2 9H7L5 16L14 6H9Z",
  bend: "M2 16V8A6 6 0 0 1 8 2H10V0L16 4L10 8V6H8A2 2 0 0 0 6 8V16Z",
  cog: "M6.5 0h3l.5 2.3 1.6.9 2.3-.7 1.5 2.6L13.7 6.8v2.4l1.7 1.7-1.5 2.6-2.3-.7-1.6.9L9.5 16h-3L6 13.7l-1.6-.9-2.3.7L.6 10.9 2.3 9.2V6.8L.6 5.1l1.5-2.6 2.3.7L6 2.3ZM8 5.3a2.7 2.7 0 1 0 0 5.4 2.7 2.7 0 0 0 0-5.4Z",
  crown: "M1 14L0 3L4.5 7.5L8 1L11.5 7.5L16 3L15 14Z",
  flag: "M1 0H3V16H1ZM3 1H7V5H3ZM11 1H15V5H11ZM7 5H11V9H7ZM3 9H7V11H3ZM11 9H15V11H11Z",
  up: "M8 1L16 10H11V15H5V10H0Z",
  wake: "M0 2H4L9 8L4 14H0L5 8ZM7 2H11L16 8L11 14H7L12 8Z",
  hourglass: "M2 0H14V2L9.5 8L14 14V16H2V14L6.5 8L2 2Z",
  loop: "M6 2H10A6 6 0 0 1 10 14H6A6 6 0 0 1 6 2ZM6 5A3 3 0 0 0 6 11H10A3 3 0 0 0 10 5Z",
  sky: `${CLOUD}M4 12H6L5 16H3ZM8 12H10L9 16H7ZM12 12H14L13 16H11Z`,
  close: "M3 0L8 5L13 0L16 3L11 8L16 13L13 16L8 11L3 16L0 13L5 8L0 3Z",
};

/** @param {keyof typeof PATHS} name @param {string} [label] what a screen reader says for it, if anything. */
export function icon(name, label = "", kind = "") {
  const told = label ? { role: "img", "aria-label": label } : { "aria-hidden": "true" };
  return h(`svg.glyph.glyph-${name}`, { class: kind, viewBox: "-1 -1 18 18", ...told }, h("path", { d: PATHS[name] }));
}

export const ember = (kind = "") => icon("flame", _("ember"), kind);
