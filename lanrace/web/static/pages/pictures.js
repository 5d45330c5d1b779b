// The pictures that a page's sections and rows may carry.

import { h } from "../dom.js";
import { sketch } from "../sketch.js";
import { _n } from "../words.js";
import { chart } from "./chart.js";
import { boxArt } from "./emblems.js";
import { podium } from "./podium.js";

/** @import { Bar, Gallery, Row, Stars, TrackCard } from "../../types/messages" */

const MARGIN = 11;

/**
 * @param {Row["picture"]} given
 * @param {import("../../types/app").Drawing | null} [drawing] That of the game, which may paint its own tracks.
 */
export function picture(given, drawing) {
  if (!given) return null;
  switch (given.is) {
    case "emblem":
      return boxArt(given);
    case "track":
      return given.card.outline.length > 0 && (drawing?.trackPicture ?? outline)(given.card);
    case "stars":
      return stars(given);
    case "bar":
      return bar(given);
    case "gallery":
      return gallery(given);
    case "podium":
      return podium(given);
    case "chart":
      return chart(given.chart, given.figures);
  }
}

/** @param {TrackCard} card */
function outline({ outline, corners, ground }) {
  const [left, top] = [0, 1].map((axis) => Math.min(...outline.map((point) => point[axis])) - MARGIN);
  const [right, bottom] = [0, 1].map((axis) => Math.max(...outline.map((point) => point[axis])) + MARGIN);
  const points = outline.join(" ");
  const [start, next = start] = outline;
  const heading = (Math.atan2(next[1] - start[1], next[0] - start[0]) * 180) / Math.PI;
  return h(
    "svg.outline",
    { viewBox: `${left} ${top} ${right - left} ${bottom - top}`, "aria-hidden": "true", style: { "background-color": ground } },
    h("polygon.verge", { points }),
    h("polygon.tarmac", { points }),
    h("path.start", { d: "M0-5V5M3-2.2L6 0L3 2.2", transform: `translate(${start}) rotate(${heading})` }),
    corners.map(([cx, cy]) => h("circle", { cx, cy, r: 3.5 })),
  );
}

/** A game's drawings, each with its title and its artist. @param {Gallery} given */
function gallery({ exhibits, names }) {
  const framed = exhibits.map(({ seat, drawing, title, note, emoji }) =>
    h("li", sketch(drawing), h("b", emoji && h("span", { "aria-hidden": "true" }, emoji, " "), h("bdi", title)), h("bdi", names[seat]), h("span.dim", note)),
  );
  return h("ul.gallery", framed);
}

/** @param {Stars} stars */
function stars({ earned, of }) {
  const each = Array.from({ length: of }, (_unused, n) => h("span", { class: { earned: n < earned } }, n < earned ? "★" : "☆"));
  return h("span.stars", { role: "img", "aria-label": _n("{earned} of {count} star", "{earned} of {count} stars", of, { earned }) }, each);
}

/** @param {Bar} bar */
function bar({ part, whole }) {
  return h("span.share", { "aria-hidden": "true" }, h("i", { style: { width: `${(100 * part) / Math.max(1, whole)}%` } }));
}
