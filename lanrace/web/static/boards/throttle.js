// Throttle's board: the pit (die, clock and standings), the cards, and the cars to snatch.

import { h, keyHint, pressing, seatName } from "../kit.js";
import { swipeList } from "../swipe.js";
import { _, _n, _p } from "../words.js";
import { finishLine } from "./throttle-finish.js";
import { COLUMNS, EDGE, ROWS, SIDE, carShape, mazeCard } from "./throttle-maze.js";
import { cardsOnAPage, firstCard, pager, turnPage } from "./throttle-pages.js";

export { example } from "./throttle-example.js";

export const keys = { left: (view) => turnPage(view, -1), right: (view) => turnPage(view, 1) };

const MOST_STRETCH = 1.4;
/** With room to spare, the pit grows to this part of the largest size that fits. */
const ROOMY = 0.7;
const HURRY_S = 5;
const MOST_PRIZES_DRAWN = 3;
const FRAME_MS = 16;
// In rem, as throttle.css sets them.
const GAP = 0.375;
const CARS_HEIGHT = 3.25;
const DIE_HEIGHT = 2.75;
const RACER_HEIGHT = 1.15;
const PIT_WIDTH = 9;
const NAME_WIDTH = { least: 6.5, letter: 0.5 };
/** On a board smaller than these, in pixels, the racers are swiped through to leave room for the cards. */
const ROOM_FOR_NAMES = 600;
const ROOM_FOR_ROWS = 480;

let nextTick = 0;
let drawnCards = { key: "", cards: [] };

export function draw(view) {
  const { board } = view;
  const clockMs = Math.max(view.clockMs() ?? 0, board.settled_ms);
  const faceUp = board.phase !== "ready" && (board.phase !== "race" || clockMs >= board.reveal_ms);
  clearTimeout(nextTick);
  if (board.phase === "race" && clockMs < board.limit_ms) {
    nextTick = setTimeout(view.redraw, Math.max(FRAME_MS, Math.ceil((board.limit_ms - clockMs) % 1000)));
  }
  const perPage = cardsOnAPage(view, (cards) => arrange(view, cards).cell);
  const layout = arrange(view, perPage);
  const first = firstCard(view, perPage);
  const finish = faceUp && finishLine(view, layout);
  const cards = (faceUp ? faces(board, layout) : backs(board, clockMs))
    .map((face, number) => card(number, number - first, face, number === board.cards - 1 && finish))
    .slice(first, first + perPage);
  const style = {
    "--columns": layout.columns,
    "--pit-span": layout.pitSpan,
    "--pit-zoom": layout.pitZoom,
    "--width": `${layout.width}px`,
    "--height": `${layout.height}px`,
    "--trace": `${board.trace_card_ms}ms`,
    "--racers": layout.racerColumns,
  };
  const thePit = pit(view, faceUp, clockMs);
  return h(
    "div.circuit",
    { class: `${board.phase} ${board.deck}-deck`, style },
    layout.pitSpan === 0 && thePit,
    h("div.cards", layout.pitSpan > 0 && thePit, cards),
    h("div.cars", board.cars.map((car) => carButton(view, car)), passButton(view)),
  );
}

/** The grid that gives the largest mazes. The pit takes the first `pitSpan` places in it, or a strip above. */
function arrange(view, cards) {
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const gap = GAP * rem;
  const { racers } = view.board;
  const paged = cards < view.board.cards;
  const letters = Math.max(...view.seats.map(({ name }) => name.length));
  const named = view.tv || Math.min(view.width, view.height) >= ROOM_FOR_NAMES;
  const racerWidth = Math.max(PIT_WIDTH, named ? NAME_WIDTH.least + NAME_WIDTH.letter * letters : 0) * rem;
  const fewest = view.tv || view.height >= ROOM_FOR_ROWS ? 2 : paged ? racers.length : 3;
  const racersAcross = (width) => Math.min(racers.length, Math.max(fewest, Math.floor(width / racerWidth)));
  const pitHeight = (across) => (DIE_HEIGHT + Math.ceil(racers.length / across) * RACER_HEIGHT + 2 * GAP) * rem;
  const options = [];
  for (const pitSpan of paged ? [0] : [0, 1, 2, 3]) {
    const strip = pitSpan ? 0 : pitHeight(racersAcross(view.width)) + gap;
    const room = view.height - CARS_HEIGHT * rem - gap - strip;
    for (let columns = Math.max(1, pitSpan); columns <= cards + pitSpan; columns++) {
      const rows = Math.ceil((cards + pitSpan) / columns);
      const size = cardSize((view.width + gap) / columns - gap, (room + gap) / rows - gap);
      const pitWidth = pitSpan ? pitSpan * size.width : view.width;
      const oneColumn = pitSpan && (size.height >= pitHeight(1) || (named && pitSpan === 1));
      const racerColumns = oneColumn ? 1 : racersAcross(pitWidth);
      const fit = pitSpan ? Math.min(pitWidth / (named ? racerWidth * racerColumns : racerWidth), size.height / pitHeight(racerColumns)) : 1;
      if (fit >= 1) options.push({ ...size, columns, pitSpan, racerColumns, pitZoom: Math.max(1, ROOMY * fit) });
    }
  }
  const worth = ({ cell, width, height }) => cell * cell * Math.sqrt(width * height);
  return options.reduce((best, option) => (worth(option) >= worth(best) ? option : best));
}

function cardSize(mostWidth, mostHeight) {
  const cell = Math.max(1, Math.min(mostWidth / (COLUMNS + 1 + 2 * SIDE), mostHeight / (ROWS - 1 + 2 * EDGE)));
  return {
    cell,
    width: Math.floor(Math.min(mostWidth, cell * ((COLUMNS + 1) * MOST_STRETCH + 2 * SIDE))),
    height: Math.floor(Math.min(mostHeight, cell * ((ROWS - 1) * MOST_STRETCH + 2 * EDGE))),
  };
}

function card(number, place, face, finish) {
  return h("div.card", { key: number, style: { "--number": place } }, face, finish, h("span.number", number + 1));
}

/** The same elements each second, until the cards change. */
function faces(board, layout) {
  const key = JSON.stringify([board.mazes, board.route, layout]);
  if (key !== drawnCards.key) {
    const cards = board.mazes.map((maze, number) => mazeCard(maze, layout, board.route[number]));
    drawnCards = { key, cards };
  }
  return drawnCards.cards;
}

function backs(board, clockMs) {
  const count = board.phase === "race" && Math.ceil((board.reveal_ms - clockMs) / 1000);
  const back = () => h("div.back", count && h("span.count", { key: count }, count));
  return Array.from({ length: board.cards }, back);
}

/** A winner's name gets a line of its own, where a long one is cut short. */
function verdict({ board, seats }) {
  if (!board.prize) return h("b.verdict", board.verdict);
  return [h("bdi.verdict.name", seats[board.winner].name), h("b.verdict", board.prize)];
}

function pit(view, faceUp, clockMs) {
  const { board } = view;
  const colour = board.cars.find((car) => car.letter === board.die)?.colour;
  const die = faceUp
    ? h("span.die", { class: `paint-${board.die}`, role: "img", "aria-label": _("The die shows {car}", { car: colour }) }, board.die)
    : h("span.die", "?");
  let news;
  if (!faceUp) news = board.round ? [seatName(view, board.roller), h("small", _p("under a name", "rolls"))] : h("b", _("Get ready"));
  else if (board.phase === "race") news = timeLeft(board, clockMs);
  else news = board.verdict ? verdict(view) : leaders(board);
  return h(
    "div.pit",
    h("div.lead", die, h("div.news", news), pager(view)),
    swipeList("racers", _("Cards won"), {}, board.racers.map((racer, seat) => standing(view, racer, seat))),
  );
}

function timeLeft(board, clockMs) {
  const seconds = Math.max(0, Math.ceil((board.limit_ms - clockMs) / 1000));
  const part = (Math.max(0, seconds - 1) * 1000) / (board.limit_ms - board.reveal_ms);
  return h(
    "div.time",
    { class: { hurry: seconds <= HURRY_S } },
    h("b", _("{seconds} s", { seconds })),
    h("span.meter", h("span", { style: { width: `${100 * part}%` } })),
  );
}

function leaders(board) {
  const chip = (letter, number) => h("span.chip", { class: `paint-${letter}`, style: { "--number": number } }, letter);
  return h("div.leaders", [...board.leaders.slice(1)].map(chip));
}

function standing(view, racer, seat) {
  const { prizes_to_win: toWin, winner } = view.board;
  const prizes =
    toWin > MOST_PRIZES_DRAWN
      ? [h("b", racer.prizes), h("small", `/${toWin}`)]
      : Array.from({ length: toWin }, (_, number) => h("i", { class: { won: number < racer.prizes } }));
  return h(
    "li",
    { class: { winner: winner === seat }, "data-follow": seat === (winner ?? view.seat) },
    h("span.prizes", { role: "img", "aria-label": _n("{won} of {count} card", "{won} of {count} cards", toWin, { won: racer.prizes }) }, prizes),
    racer.status === "snatched" && h("span.chip", { class: `paint-${racer.car}` }, racer.car),
    { passed: h("small.out", _p("a racer", "pass")), late: h("small.out", _p("a racer", "late")) }[racer.status],
    seatName(view, seat),
    racer.head_start_s > 0 && h("small.ahead", { title: _("Head start") }, _("+{seconds}s", { seconds: racer.head_start_s })),
  );
}

function carButton(view, car) {
  const holder = car.holder !== null && view.board.racers[car.holder];
  const winning = view.board.verdict && view.board.leaders.endsWith(car.letter);
  return h(
    "button.bay",
    { ...pressing(view, car.name, { instant: true }), "aria-label": null, class: { gone: holder, reaching: car.reaching, winning } },
    h("svg", { viewBox: "-21 -17 42 34", "aria-hidden": "true" }, carShape(car.letter)),
    h("span.spoken", car.colour),
    holder && h("small.taken", holder.time),
  );
}

function passButton(view) {
  const action = view.action("pass");
  return action && h("button.button.pass", pressing(view, "pass", { instant: true }), action.label, keyHint(action));
}
