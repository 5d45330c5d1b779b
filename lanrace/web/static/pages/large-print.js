// A game with no board: its actions as a list of buttons, and its state in words. A screen reader uses it too.

import { h, pressing } from "../kit.js";
import { _ } from "../words.js";

/** @import { App, BoardView, Description } from "../../types/app" */
/** @import { Action } from "../../types/messages" */

/**
 * What the board shows, in the words of its `describe`.
 * @param {App} app
 * @param {BoardView<unknown>} view
 * @returns {Description}
 */
export const described = (app, view) => app.board?.describe?.(view) ?? { passages: [] };

/** @param {Description["passages"]} passages */
export const inWords = (passages) =>
  passages.map(({ heading, lines }) => lines.length > 0 && h("section.passage", { key: heading }, h("h2", heading), h("ul", lines.map((line) => h("li", line)))));

/**
 * The actions that a board would place, in its groups. Those in no group come last.
 * @param {BoardView<unknown>} view
 * @param {Description} description
 */
export function controls(view, { groups = [], notes = {}, spare = [] }) {
  const actions = view.scene.actions.filter(({ id, place }) => place === "board" && !spare.includes(id));
  const others = actions.map(({ id }) => id).filter((id) => groups.every((group) => !group.actions.includes(id)));
  /** @param {Action} action */
  const control = ({ id, label, cost }) => {
    const note = [cost, notes[id]].filter(Boolean);
    return h("button.button", { key: id, ...pressing(view, id), "aria-label": null }, h("bdi", label), note.map((each) => [" ", h("small", each)]));
  };
  return [...groups, { heading: "", actions: others }].map(({ heading, actions: ids }) => {
    const offered = actions.filter(({ id }) => ids.includes(id));
    const props = { key: heading, role: "group", "aria-label": heading || _("Controls") };
    return offered.length > 0 && h("section.controls", props, heading && h("h2", heading), offered.map(control));
  });
}
