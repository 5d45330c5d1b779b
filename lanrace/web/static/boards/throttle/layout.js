// How the board is shared out. The cards always run from the top left, like lines of text, and are as large as can be.

import { COLUMNS, EDGE, ROWS, SIDE } from "./maze.js";

/** @import { BoardView } from "../../../types/app" */
/** @import { Board } from "../../../types/throttle" */
/** @import { CardSize } from "./maze.js" */

/**
 * Where the standings go: beside the cards, under them, or in the corner that the last row leaves free. In a
 * `pit` the die joins them in that corner.
 * @typedef {"side" | "strip" | "corner" | "pit"} Plan
 * @typedef {CardSize & { plan: Plan, columns: number, spare: number, named: boolean }} Layout
 */

const MOST_STRETCH = 1.4;
/** The die is best above the first card, so a pit must make the mazes this much larger to be worth it. */
const PIT_HANDICAP = 1.12;
const BAY_PX = 42;
const TOKEN_PX = { width: 26, height: 36 };

/**
 * The sizes of all but the cards, in pixels. Only what holds text grows with the reader's text size.
 * @param {BoardView<Board>} view
 */
export function measures({ width, height, tv }) {
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const wide = tv || (width >= 40 * rem && height >= 26 * rem && width > height);
  return {
    rem,
    wide,
    gap: wide ? 0.7 * rem : 6,
    lead: wide ? 4.6 * rem : Math.max(44, 1.7 * rem),
    bays: wide ? 3.6 * rem : Math.max(BAY_PX, Math.min(64, height / 9)),
    side: wide ? Math.min(18 * rem, width / 3) : 0,
    strip: TOKEN_PX.height,
    besideBays: width - 6 * BAY_PX,
  };
}

/**
 * @param {BoardView<Board>} view
 * @param {number} cards how many are to be seen at once.
 * @returns {Layout}
 */
export function arrange(view, cards) {
  const { rem, wide, gap, lead, bays, side, strip } = measures(view);
  const racers = view.board.racers.length;
  /** @type {Plan[]} */
  const plans = wide ? ["side"] : cards < view.board.cards ? ["strip"] : ["strip", "corner", "pit"];
  const options = plans.flatMap((plan) =>
    Array.from({ length: cards }, (_, fewer) => {
      const columns = cards - fewer;
      const rows = Math.ceil(cards / columns);
      const across = view.width - (wide ? side + gap : 0);
      const down = view.height - bays - gap - (plan === "pit" ? 0 : lead + gap) - (plan === "strip" ? strip + gap : 0);
      const size = cardSize((across + gap) / columns - gap, (down + gap) / rows - gap);
      const spare = rows * columns - cards;
      const corner = { width: spare * size.width - gap, height: size.height - gap - (plan === "pit" ? lead : 0) };
      const tokenRows = Math.ceil(racers / Math.max(1, Math.floor(corner.width / TOKEN_PX.width)));
      const inCorner = plan === "corner" || plan === "pit";
      const fits = !inCorner || (corner.width >= (plan === "pit" ? 8 * rem : TOKEN_PX.width) && tokenRows * strip <= corner.height);
      const named = wide || (inCorner && corner.width >= 10 * rem && racers * 2.2 * rem <= corner.height);
      const worth = (size.cell ** 2 * Math.sqrt(size.width * size.height)) / (plan === "pit" ? PIT_HANDICAP ** 3 : 1);
      return { layout: { ...size, plan, columns, spare, named }, worth: fits ? worth : 0 };
    }),
  );
  return options.reduce((best, option) => (option.worth >= best.worth ? option : best)).layout;
}

/**
 * @param {number} mostWidth
 * @param {number} mostHeight
 */
function cardSize(mostWidth, mostHeight) {
  const cell = Math.max(1, Math.min(mostWidth / (COLUMNS + 1 + 2 * SIDE), mostHeight / (ROWS - 1 + 2 * EDGE)));
  return {
    cell,
    width: Math.max(1, Math.floor(Math.min(mostWidth, cell * ((COLUMNS + 1) * MOST_STRETCH + 2 * SIDE)))),
    height: Math.max(1, Math.floor(Math.min(mostHeight, cell * ((ROWS - 1) * MOST_STRETCH + 2 * EDGE)))),
  };
}
