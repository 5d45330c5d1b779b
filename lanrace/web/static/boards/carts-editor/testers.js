// The bots of a test race, driving round the pad.

import { avatar } from "../../avatars.js";
import { calm } from "../../cues.js";
import { colourOf, h } from "../../kit.js";
import { _ } from "../../words.js";

/** @import { TrackEditor } from "../../track-editor.js" */

const ROUND_MS = 520;
/** Each cart sets off this part of a round after the one before. */
const STAGGER = 0.1;

let frame = 0;

/**
 * @param {TrackEditor} editor
 * @param {(pos: number) => [number, number]} place
 */
export function testers({ trial, watchedFromMs }, place) {
  cancelAnimationFrame(frame);
  if (!trial || watchedFromMs === null || calm()) return null;
  const { rounds } = trial;
  const last = rounds.length - 1;
  if (performance.now() - watchedFromMs > (last + 1) * ROUND_MS) return null;
  const move = () => {
    const group = document.querySelector(".testers");
    if (!group) return;
    const time = (performance.now() - watchedFromMs) / ROUND_MS;
    const round = Math.min(Math.floor(time), last - 1);
    group.querySelectorAll(".tester").forEach((cart, seat) => {
      const part = Math.max(0, Math.min(1, (time - round - seat * STAGGER) / (1 - rounds[0].length * STAGGER)));
      const [from, to] = [rounds[round][seat], rounds[round + 1][seat]];
      const [x, y] = place(from + (to - from) * part * part * (3 - 2 * part));
      cart.setAttribute("transform", `translate(${x + (seat % 2 ? 4 : -4)} ${y + (seat < 2 ? 4 : -4)})`);
    });
    const count = group.querySelector(".count");
    if (count) count.textContent = _("Round {round}", { round: round + 1 });
    group.setAttribute("visibility", time < last + 1 ? "visible" : "hidden");
    if (time < last + 1) frame = requestAnimationFrame(move);
  };
  frame = requestAnimationFrame(move);
  const carts = rounds[0].map((_pos, seat) =>
    h("g.tester", h("circle", { r: 11, style: { fill: colourOf(seat) } }), avatar(seat, { x: -9, y: -9, width: 18, height: 18 })),
  );
  return h("g.testers", { key: watchedFromMs, visibility: "hidden", "aria-hidden": "true" }, carts, h("text.count", { x: "50%", y: 18 }));
}
