// What the camera should show, and which way up.

import { boundsOf, Course } from "./course.js";

/** @import { Board } from "../../../types/carts" */
/** @import { Spot } from "./course.js" */
/** @typedef {Spot & { scale: number }} Shot The spot in the middle, and the pixels to a space. */
/** @typedef {{ width: number, height: number }} Box */

const MARGIN = 1.15;
/** Carts stand up from the road. */
const HEADROOM = 0.5;
const SIGN_PX = 18;
const TURNS = [0, 45, 90, 135, 180, 225, 270, 315];
const WORTH_A_TURN = 1.2;
const FINISH_IN_SIGHT = 24;
const RIVAL_IN_SIGHT = 7;
const SPACES_ACROSS = { far: 10.5, close: 7, closest: 5.5 };

/** The pixels to a space in the closest usual shot. @param {Box} box */
export const closeScale = ({ width, height }) => Math.max(34, Math.min(width / 1.3, height) / SPACES_ACROSS.close);

/** @param {Spot[]} spots @param {Box} box @returns {Shot} */
function framing(spots, box, most = closeScale(box)) {
  const { left, top: highest, right, bottom } = boundsOf(spots);
  const top = highest - HEADROOM;
  /** @type {(pixels: number, spaces: number) => number} */
  const fitting = (pixels, spaces) => Math.min(pixels / (spaces + 2 * MARGIN), (pixels - 2 * SIGN_PX) / (spaces + 0.01));
  const scale = Math.min(fitting(box.width, right - left), fitting(box.height, bottom - top), most);
  return { x: (left + right) / 2, y: (top + bottom) / 2, scale: Math.max(1, scale) };
}

/** @param {Course} course @param {number} space */
const signOf = (course, space) => course.at(space - 0.5, course.signSide(space));

/** @param {Course} course @param {Box} box */
export function wholeCircuit(course, box) {
  return framing([...course.points, ...course.circuit.bends.map(({ space }) => signOf(course, space))], box);
}

/** Between rounds: the whole circuit, or on a long one every cart and the way ahead. @param {Course} course @param {Board} board @param {Box} box */
export function theField(course, { carts, round }, box) {
  const whole = wholeCircuit(course, box);
  const racing = carts.filter((cart) => cart.on_road).map(({ pos }) => pos);
  if (round <= 1 || racing.length === 0) return whole;
  const spots = course.stretch(Math.min(...racing) - 1, Math.max(...racing) + FINISH_IN_SIGHT / 2);
  const field = framing(spots, box, (closeScale(box) * SPACES_ACROSS.close) / SPACES_ACROSS.far);
  return field.scale > WORTH_A_TURN * whole.scale ? field : whole;
}

/** The followed cart, its next bend or the finish, every plan that is drawn, and a rival that moves nearby. @param {Course} course @param {Board} board @param {Box} box */
export function wayAhead(course, { carts, focus, next_bend, to_finish, chalk, routes, moving, step }, box) {
  const { pos } = carts[focus];
  const goal = pos + (next_bend?.distance ?? Math.min(to_finish, FINISH_IN_SIGHT));
  const ends = [pos - 1, pos + 7, goal, ...routes.flatMap((route) => [route.from_pos, route.farthest + 1])];
  if (chalk) ends.push(chalk.farthest + 1);
  const rival = step === "move" && moving !== null ? carts[moving].pos : pos;
  if (rival > pos - RIVAL_IN_SIGHT && rival < pos + 2 * RIVAL_IN_SIGHT) ends.push(rival);
  const signs = next_bend ? [signOf(course, next_bend.plate.space)] : [];
  return framing([...course.stretch(Math.min(...ends), Math.max(...ends)), ...signs], box);
}

/**
 * The cart that is moving, from where it is seen now, and the cart that moves next.
 * @param {Course} course
 * @param {Board} board
 * @param {Box} box
 * @param {(seat: number) => number} seenAt
 */
export function theAction(course, { carts, standings, moving }, box, seenAt) {
  const next = standings.map((seat) => carts[seat]).find((cart) => cart.on_road && cart.speed === null && !cart.status && cart.seat !== moving);
  const mover = moving === null ? next : carts[moving];
  if (!mover) return wholeCircuit(course, box);
  const spots = course.stretch(Math.min(seenAt(mover.seat), mover.pos) - 1, mover.pos + (moving === null ? 6 : 2));
  if (next && mover.pos - next.pos < 3 * RIVAL_IN_SIGHT) spots.push(course.at(next.pos));
  return framing(spots, box);
}

/** @param {Course} course @param {number} from @param {number} to @param {Box} box */
export function closeUp(course, from, to, box) {
  return framing(course.stretch(from, to), box, (closeScale(box) * SPACES_ACROSS.close) / SPACES_ACROSS.closest);
}

/** The course turned so that a shot is largest. It stays as it is unless a turn gains much. @param {Course} course @param {(course: Course) => Shot} shoot */
export function bestTurned(course, shoot, turns = TURNS) {
  const tried = turns.map((turn) => new Course(course.circuit, turn)).map((each) => ({ each, scale: shoot(each).scale }));
  const best = tried.reduce((most, one) => (one.scale > 1.02 * most.scale ? one : most));
  return turns.includes(course.turn) && best.scale < WORTH_A_TURN * shoot(course).scale ? course : best.each;
}
