// A circuit that is too long to read at once is shown a few cards at a time.

import { h } from "../../kit.js";
import { _ } from "../../words.js";

/** @import { BoardView } from "../../../types/app" */
/** @import { Board } from "../../../types/throttle" */

/** The least distance between two tracks that an eye can follow. */
const LEAST_CELL_PX = { yellow: 9.5, red: 13 };

let page = 0;
let pages = 1;
let moment = "";
let following = 0;

/**
 * The most cards that can be read together, evened out over the pages.
 * @param {BoardView<Board>} view
 * @param {(cards: number) => number} cellPx
 */
export function cardsOnAPage({ board, tv }, cellPx) {
  const leastPx = board.deck === "red" ? LEAST_CELL_PX.red : LEAST_CELL_PX.yellow;
  let cards = board.cards;
  while (!tv && cards > 1 && cellPx(cards) < leastPx) cards--;
  return Math.ceil(board.cards / Math.ceil(board.cards / cards));
}

/**
 * The number of the first card to show. Each round starts at the first, and the route turns the pages itself.
 * @param {BoardView<Board>} view
 * @param {number} perPage
 * @param {number} cardMs how long the car takes over a card, or 0 if it is not driving.
 */
export function firstCard(view, perPage, cardMs) {
  const { round, phase, cards, leaders } = view.board;
  pages = Math.ceil(cards / perPage);
  if (moment !== `${round} ${phase}`) {
    moment = `${round} ${phase}`;
    page = leaders && !cardMs ? pages - 1 : 0;
    clearInterval(following);
    if (cardMs && pages > 1) following = setInterval(() => turnPage(view, 1), perPage * cardMs);
  }
  page = Math.min(page, pages - 1);
  return page * perPage;
}

/**
 * @param {BoardView<Board>} view
 * @param {number} by
 */
export function turnPage(view, by) {
  if (page + by < 0 || page + by >= pages) return clearInterval(following);
  page += by;
  view.redraw();
}

/** @param {BoardView<Board>} view */
export function pager(view) {
  if (pages === 1) return null;
  /**
   * @param {number} by
   * @param {string} label
   * @param {unknown} face
   */
  const turner = (by, label, face) => {
    const open = page + by >= 0 && page + by < pages;
    const props = { "aria-disabled": String(!open), onclick: () => turnPage(view, by) };
    return h("button.button", { ...props, class: { primary: open && by > 0 } }, h("span.spoken", label), face);
  };
  return h("div.pager", turner(-1, _("Earlier cards"), "‹"), turner(1, _("Later cards"), "›"));
}
