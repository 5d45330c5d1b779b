// The worked example: the die, two cards with the route lit, and the car to snatch.

import { h } from "../../kit.js";
import { _p } from "../../words.js";
import { carPicture, emblem } from "./cars.js";
import { mazeCard } from "./maze.js";

const SIZE = { width: 150, height: 126, cell: 10 };

/** @param {import("../../../types/throttle").ThrottleExample} example */
export function example({ mazes, route, leaders }) {
  return h(
    "div.worked.yellow-deck.checked",
    mazes.map((maze, number) => h("div.card", mazeCard(maze, SIZE, route[number]), h("span.number", number + 1))),
    h("p", _p("before a car's picture", "The die shows"), h("span.die", emblem(leaders.charAt(0)))),
    h("p", _p("before a car's picture", "Snatch"), h("span.die", carPicture(leaders.charAt(leaders.length - 1)))),
  );
}
