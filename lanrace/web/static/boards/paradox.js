// Paradox's board: the road through time, the seats and the pile, the face-up paradoxes, and the hand.

import { h } from "../kit.js";
import { hand } from "./paradox/flux.js";
import { journey } from "./paradox/journey.js";
import { panels } from "./paradox/panels.js";
import { pile, seats } from "./paradox/team.js";
import { landscape } from "./paradox/zones.js";

export { describe } from "./paradox-words.js";
export { example } from "./paradox/example.js";

/** @import { BoardView } from "../../types/app" */
/** @import { Board } from "../../types/paradox" */

/** The least board, in rem, on which paradoxes stand side by side as tall cards. */
const ROOMY = { width: 42, height: 26 };
/** Under this height, in rem, the landscapes give their room to the paradoxes. */
const SHORT_REM = 26;

/** @param {BoardView<Board>} view */
export function draw(view) {
  const { board, width, height } = view;
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const roomy = view.tv || (width >= ROOMY.width * rem && height >= ROOMY.height * rem);
  const short = !roomy && height < SHORT_REM * rem;
  const kinds = { roomy, compact: !roomy, short, sideways: short && width > height && height >= 5 * 44 && innerWidth > innerHeight, lost: board.won === false };
  return h(
    "div.expedition",
    { class: kinds, style: { "--tall-card": `${tallCardText(view, rem)}px` } },
    board.twist && h("p.twist", roomy ? board.twist : board.twist_rule),
    journey(view),
    h("div.team", seats(view), pile(view)),
    panels(view),
    hand(view),
    poster(view),
  );
}

/**
 * The size of a tall card's figures, in pixels: as large as lets its sum and its spaces fit.
 * @param {BoardView<Board>} view
 * @param {number} rem
 */
function tallCardText({ board, width, height }, rem) {
  const across = (0.8 * width - 6 * rem) / Math.max(3, board.panels.length);
  const down = height - (board.hand.length > 0 ? 19 : 13) * rem - (board.twist ? 2 * rem : 0);
  return Math.max(rem, Math.min(across / 9.6, down / 10.5));
}

/**
 * A new time zone, or the end of the game, has the whole table for a moment.
 * @param {BoardView<Board>} view
 */
function poster({ board, scene, cues }) {
  if (board.won !== null) {
    const zone = Math.min(board.zones.length - 1, Math.floor((board.car * board.zones.length) / board.roads.length));
    return h("div.poster.ending", { key: "ending", class: { arriving: cues.length > 0 }, "aria-hidden": "true" }, landscape(zone), h("b", scene.prompt));
  }
  const zone = cues.find(({ kind }) => kind === "jump")?.figures[2];
  return zone ? h("div.poster.arriving", { key: zone, "aria-hidden": "true" }, landscape(zone), h("b", board.zones[zone])) : null;
}
