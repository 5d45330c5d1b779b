// The road home, through the three time zones, with the car on it.

import { h } from "../../kit.js";
import { _ } from "../../words.js";
import { HOME, TIME_CAR, landscape } from "./zones.js";

/** @import { BoardView } from "../../../types/app" */
/** @import { Board, RoadCard } from "../../../types/paradox" */

const ZONE_ROADS = 3;

/** @param {Board} board */
export const zoneOfCar = ({ zones, car }) => Math.min(zones.length - 1, Math.floor(car / ZONE_ROADS));

/**
 * Where the car stands on the lane. Each time zone begins with a free place, for it to land on.
 * @param {number} passed
 */
const place = (passed) => passed + Math.floor(passed / ZONE_ROADS);

/** @param {BoardView<Board>} view */
export function journey(view) {
  const { zones, roads, car } = view.board;
  const here = zoneOfCar(view.board);
  const jump = view.cues.filter(({ kind }) => kind === "jump").pop();
  const label = _("The car has passed {passed} of {roads} road cards.", { passed: car, roads: roads.length });
  return h(
    "div.journey",
    { role: "img", "aria-label": label },
    zones.map((name, zone) => h("div.zone", { class: { here: zone === here, ahead: zone > here } }, landscape(zone), h("b", name))),
    h("div.lane", roads.map((road, number) => [number % ZONE_ROADS === 0 && h("span"), tile(view, road, number)]), h("span.home", HOME)),
    h("div.time-car", { key: jump?.number, class: { jumping: jump }, style: { "--at": place(car), "--from": place(jump?.figures[0] ?? car) } }, TIME_CAR),
  );
}

/**
 * A touch here is only a shortcut, as each of its meanings also has a button.
 * @param {BoardView<Board>} view
 * @param {RoadCard} road
 * @param {number} number
 */
function tile(view, { letters, face_down: faceDown, action, shortcut }, number) {
  const paradoxes = letters.length + faceDown;
  const offered = Boolean(view.action(action));
  const kinds = { blocked: paradoxes > 0, open: letters.length > 0, stacked: paradoxes > 1, offered };
  const onclick = view.seat !== null && (() => view.press(shortcut || action));
  return h("span.tile", { class: kinds, onclick }, offered ? number + 1 : paradoxes > 0 && (letters[0] ?? "?"));
}
