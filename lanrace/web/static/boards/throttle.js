// Throttle's board: the die and clock, the cards, the cars to snatch, and the standings.

import { h } from "../kit.js";
import { bays, finishLine } from "./throttle/bays.js";
import { arrange, measures } from "./throttle/layout.js";
import { lead } from "./throttle/lead.js";
import { mazeCard } from "./throttle/maze.js";
import { cardsOnAPage, firstCard, turnPage } from "./throttle/pages.js";
import { standings } from "./throttle/standings.js";

export { example } from "./throttle/example.js";

/** @import { BoardView } from "../../types/app" */
/** @import { Board } from "../../types/throttle" */
/** @import { Layout } from "./throttle/layout.js" */

/** @type {Record<string, (view: BoardView<Board>) => void>} */
export const keys = { left: (view) => turnPage(view, -1), right: (view) => turnPage(view, 1) };

const FRAME_MS = 16;

let nextTick = 0;
/** @type {{ key: string, faces: unknown[] }} */
let drawn = { key: "", faces: [] };

/** @param {BoardView<Board>} view */
export function draw(view) {
  const { board } = view;
  const clockMs = Math.max(view.clockMs() ?? 0, board.settled_ms);
  const faceUp = board.phase !== "ready" && (board.phase !== "race" || clockMs >= board.reveal_ms);
  clearTimeout(nextTick);
  if (view.race !== null && board.phase === "race" && clockMs < board.limit_ms) {
    nextTick = setTimeout(view.redraw, Math.max(FRAME_MS, Math.ceil((board.limit_ms - clockMs) % 1000)));
  }
  const drive = board.phase === "tracing" ? view.cues.find(({ kind }) => kind === "drive") : undefined;
  const cardMs = (drive?.duration_ms ?? 0) / board.cards;
  const perPage = cardsOnAPage(view, (cards) => arrange(view, cards).cell);
  const layout = arrange(view, perPage);
  const first = firstCard(view, perPage, cardMs);
  const cards = (faceUp ? faces(board, layout) : backs(board, clockMs)).map((face, number) => {
    const isLast = number === board.cards - 1;
    return h(
      "div.card",
      { key: number, class: { last: isLast }, style: { "--number": number - first } },
      face,
      faceUp && isLast && finishLine(view, layout),
      h("span.number", number + 1),
    );
  });
  const theLead = lead(view, faceUp, clockMs);
  const racers = standings(view, layout.named);
  const inCorner = layout.plan === "corner" || layout.plan === "pit";
  return h(
    `div.circuit.${board.phase}.${board.deck}-deck.with-${layout.plan}`,
    { class: { driving: drive }, style: { ...sizes(view, layout), "--trace": `${cardMs}ms` } },
    layout.plan !== "pit" && theLead,
    h("div.cards", cards.slice(first, first + perPage), inCorner && h("div.corner", layout.plan === "pit" && theLead, racers)),
    !inCorner && racers,
    bays(view),
  );
}

/**
 * @param {BoardView<Board>} view
 * @param {Layout} layout
 */
function sizes(view, { columns, spare, width, height }) {
  const { gap, lead: leadPx, bays: baysPx, side, strip } = measures(view);
  const lengths = Object.entries({ width, height, space: gap, lead: leadPx, bays: baysPx, side, strip });
  return { "--columns": columns, "--spare": spare, ...Object.fromEntries(lengths.map(([name, px]) => [`--${name}`, `${px}px`])) };
}

/**
 * The same elements each second, until the cards change.
 * @param {Board} board
 * @param {Layout} layout
 */
function faces(board, layout) {
  const key = JSON.stringify([board.mazes, board.route, layout]);
  if (key !== drawn.key) drawn = { key, faces: board.mazes.map((maze, number) => mazeCard(maze, layout, board.route[number])) };
  return drawn.faces;
}

/**
 * @param {Board} board
 * @param {number} clockMs
 */
function backs(board, clockMs) {
  const count = board.phase === "race" && Math.ceil((board.reveal_ms - clockMs) / 1000);
  return Array.from({ length: board.cards }, () => h("div.back", count && h("span.count", { key: count }, count)));
}
