// People's colours, away from a game's seats.

import { colourOf, h } from "../kit.js";

/** @import { App } from "../../types/app" */
/** @import { Lobby } from "../../types/messages" */

/** @param {string} name */
const initial = (name) => name.toUpperCase().normalize("NFC").match(/[\p{L}\p{N}]/u)?.[0] ?? "•";

/** @param {{name: string, colour: number | null}} person */
export function badge({ name, colour }) {
  return h("span.badge", { style: { "--seat": colour === null ? "var(--dim)" : colourOf(colour) }, "aria-hidden": "true" }, initial(name));
}

/** @param {{name: string, colour: number | null, mark?: string, you?: boolean}} person */
export function named(person) {
  return h("span.who", { class: { you: person.you } }, badge(person), h("bdi.name", person.name), person.mark && h("span.mark", person.mark));
}

/**
 * @param {App} app
 * @param {Lobby} lobby
 */
export function colourPicker(app, { people }) {
  if (app.tv || !people.some(({ you, role }) => you && role !== "watching")) return null;
  /**
   * @param {string} word
   * @param {number} colour
   */
  const swatch = (word, colour) => {
    const holders = people.filter((person) => person.colour === colour);
    const holder = holders.find(({ you }) => you) ?? holders[0];
    const taken = holder && !holder.you;
    return h(
      "button.swatch",
      {
        type: "button",
        style: { "--seat": colourOf(colour) },
        "aria-label": taken ? `${word}, taken by ${holder.name}` : word,
        "aria-pressed": String(Boolean(holder?.you)),
        onclick: () => app.send({ do: "colour", colour }),
      },
      h("span", { class: { taken }, "aria-hidden": "true" }, taken ? initial(holder.name) : holder && "✓"),
    );
  };
  return [h("h2", "Your colour"), h("div.swatches", { role: "group", "aria-label": "Your colour" }, app.welcome.colours.map(swatch))];
}
