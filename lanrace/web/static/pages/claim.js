// Taking back a seat from another browser or phone.

import { h } from "../dom.js";

/** @import { App } from "../../types/app" */

/**
 * @param {App} app
 * @param {import("../../types/messages").DoorReply} door
 */
export function claims(app, { away }) {
  if (away.length === 0) return null;
  return h(
    "section.claims.panel",
    h("h2", "Lost your seat?"),
    h("p.hint", "Get your seat and score back. Someone at the table confirms it."),
    away.map(({ id, name }) =>
      h("button.button", { key: id, onclick: () => app.send({ do: "claim", person: id }) }, h("span", "I am ", h("bdi", name))),
    ),
  );
}
