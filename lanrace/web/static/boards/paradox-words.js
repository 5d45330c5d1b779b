// The journey in words, for large print and for a screen reader.

import { _, _n, listed } from "../words.js";

/** @import { BoardView, Description } from "../../types/app" */
/** @import { Board, Panel } from "../../types/paradox" */

/**
 * @param {BoardView<Board>} view
 * @returns {Description}
 */
export function describe(view) {
  const { hand, panels, players, roads, car, cards_left: cardsLeft, to_clear: toClear, twist_rule: twist } = view.board;
  /** @param {Panel} panel */
  const headingOf = ({ letter, title }) => _("{label}: {value}", { label: letter, value: title });
  /** @param {Panel} panel */
  const helpers = ({ flags }) => (flags.length > 0 ? _("Can help: {names}.", { names: listed(flags.map((seat) => view.seats[seat].name)) }) : "");
  const counts = [_n("{count} card is left.", "{count} cards are left.", cardsLeft), _n("{count} paradox is left to clear.", "{count} paradoxes are left to clear.", toClear)];
  return {
    brief: counts,
    groups: [
      { heading: _("Your hand"), actions: hand.map(({ action }) => action) },
      ...panels.map((panel) => ({ heading: headingOf(panel), actions: [panel.action, panel.flag_action] })),
    ],
    notes: Object.fromEntries([
      ...hand.map(({ action, starred }) => [action, starred ? _("starred") : ""]),
      ...panels.map((panel) => [panel.action, _("{label}: {value}", { label: panel.words, value: panel.status })]),
      ...panels.map((panel) => [panel.flag_action, helpers(panel)]),
    ]),
    spare: ["step:-1", "step:1"],
    passages: [
      { heading: _("Paradoxes"), lines: panels.map(({ spoken }) => spoken) },
      { heading: _("The road"), lines: [_("The car has passed {passed} of {roads} road cards.", { passed: car, roads: roads.length }), twist].filter(Boolean) },
      { heading: _("Players"), lines: players.map(({ cards }, seat) => _n("{name} holds {count} card.", "{name} holds {count} cards.", cards, { name: view.seats[seat].name })) },
    ],
  };
}
