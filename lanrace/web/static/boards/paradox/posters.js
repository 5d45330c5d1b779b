// A new time zone, or the end of the game, has the whole table for a moment.

import { h } from "../../kit.js";
import { zoneOfCar } from "./journey.js";
import { sparks } from "./panels.js";
import { TIME_CAR, landscape } from "./zones.js";

/** @param {import("../../../types/app").BoardView<import("../../../types/paradox").Board>} view */
export function poster({ board, scene, cues }) {
  const ending = cues.find(({ kind }) => kind === "won" || kind === "lost");
  const cue = ending ?? cues.find(({ kind, figures }) => kind === "jump" && figures[2]);
  if (!cue) return null;
  const zone = zoneOfCar(board);
  return h(
    `div.zone-poster.${cue.kind}`,
    { key: cue.number, "aria-hidden": "true", "data-over": true },
    landscape(zone),
    h("span.traveller", TIME_CAR),
    cue.kind === "won" && sparks(),
    h("b", ending ? scene.prompt : board.zones[zone]),
  );
}
