// Paradox's board: the road through time, the seats and the pile, the face-up paradoxes, and the hand.

import { h } from "../kit.js";
import { hand } from "./paradox/flux.js";
import { journey } from "./paradox/journey.js";
import { panels } from "./paradox/panels.js";
import { poster } from "./paradox/posters.js";
import { pile, seats } from "./paradox/team.js";

export { describe } from "./paradox-words.js";
export { example } from "./paradox/example.js";

/** @import { BoardView } from "../../types/app" */
/** @import { Board } from "../../types/paradox" */

/** The least board, in rem, on which paradoxes stand side by side as tall cards. */
const ROOMY = { width: 42, height: 26 };
/** Under this height, in rem, the landscapes give their room to the paradoxes. */
const SHORT_REM = 26;
/** Under this height, as with very large text, only what is needed for a move is shown. */
const CRAMPED_REM = 15;
const HAND_PX = 5 * 48;

/** @param {BoardView<Board>} view */
export function draw(view) {
  const { board, width, height } = view;
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const roomy = view.tv || (width >= ROOMY.width * rem && height >= ROOMY.height * rem);
  const short = !roomy && height < SHORT_REM * rem;
  const sideways = short && innerWidth > innerHeight && height >= HAND_PX;
  const kinds = { roomy, compact: !roomy, short, sideways, cramped: height < CRAMPED_REM * rem, lost: board.won === false };
  return h(
    "div.expedition",
    { class: kinds, style: { "--tall-card": `${tallCardText(view, rem)}px` } },
    board.twist && h("p.twist", roomy ? board.twist : board.twist_rule),
    journey(view),
    h("div.team", seats(view, roomy), pile(view)),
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
  const across = (0.78 * width - 6 * rem) / Math.max(3, board.panels.length);
  const down = height - (board.hand.length > 0 ? 19 : 13) * rem - (board.twist ? 2 * rem : 0);
  return Math.max(rem, Math.min(across / 9.4, down / 10.5));
}
