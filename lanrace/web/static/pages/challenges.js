// The ladder of challenges, for someone playing alone.

import { h } from "../dom.js";
import { inPlaceOfCup } from "./cups.js";
import { unread } from "./reading.js";
import { starRow } from "./story.js";

/** @import { App } from "../../types/app" */
/** @import { Lobby, Rung } from "../../types/messages" */

/** @param {Lobby} lobby */
export const isAlone = ({ addresses, offline }) => addresses.length === 0 && !offline;

/** @param {App} app */
function ladders(app) {
  app.club.need({ do: "ladders" });
  return app.club.parts.ladders?.ladders;
}

/** @param {App} app */
export function challenges(app) {
  /**
   * @param {string} game
   * @param {Rung} rung
   * @param {number} index
   * @param {boolean} next Whether it is the first that is still shut.
   */
  const tile = (game, { name, title, lesson, goals, stars, open }, index, next) =>
    h(
      "button.button.entry",
      { type: "button", key: `${game} ${name}`, "aria-disabled": String(!open), onclick: open && (() => inPlaceOfCup(app, { do: "challenge", game, name })) },
      h("span.titled", h("b", `${index + 1}. ${title}`), starRow(stars, goals.length)),
      (open || next) && h("small", open ? lesson : "Earn a star in the one before to open this."),
    );
  const listed = ladders(app)?.map(({ game, title, rungs }) => [h("h2", title), rungs.map((rung, index) => tile(game, rung, index, rungs[index - 1]?.open))]);
  return listed ?? unread(app.club.troubles.ladders);
}

/**
 * What the next game teaches, and what earns its stars.
 * @param {App} app
 * @param {Lobby} lobby
 */
export function challengeBrief(app, lobby) {
  const rung = ladders(app)?.find(({ game }) => game === lobby.game)?.rungs.find(({ title }) => title === lobby.challenge);
  return rung && [h("p", rung.lesson), h("ul.goal-list", rung.goals.map((goal) => h("li", h("span.stars", { "aria-hidden": "true" }, "☆"), " ", goal)))];
}
