// The shelf of tracks, and a track's picture.

import { h } from "../dom.js";
import { counted } from "./parts.js";
import { unread } from "./reading.js";

/** @import { App } from "../../types/app" */
/** @import { Lobby, Option, ShelfTrack, TrackCard } from "../../types/messages" */

const SOURCES = { "of the day": "Track of the day", "built in": "Built in", yours: "From the laptop's folder", met: "Met at other tables" };
const MARGIN = 11;

/**
 * The option that the shelf sets. A cup may have set it already.
 * @param {Lobby} lobby
 */
export const trackOption = (lobby) => (lobby.track ? lobby.options.find(({ name }) => name === "track") : undefined);

/** @param {TrackCard} card */
const measures = ({ laps, length, limits }) => `${counted(laps, "lap")} of ${length} spaces, ${counted(limits.length, "bend")}`;

/** @param {TrackCard} card */
function picture({ outline, corners, limits }) {
  if (outline.length === 0) return null;
  const [left, top] = [0, 1].map((axis) => Math.min(...outline.map((point) => point[axis])) - MARGIN);
  const [right, bottom] = [0, 1].map((axis) => Math.max(...outline.map((point) => point[axis])) + MARGIN);
  const points = outline.join(" ");
  const [start, next = start] = outline;
  const heading = (Math.atan2(next[1] - start[1], next[0] - start[0]) * 180) / Math.PI;
  return h(
    "svg.outline",
    { viewBox: `${left} ${top} ${right - left} ${bottom - top}`, "aria-hidden": "true" },
    h("polygon.verge", { points }),
    h("polygon.tarmac", { points }),
    h("path.start", { d: "M0-5V5M3-2.2L6 0L3 2.2", transform: `translate(${start}) rotate(${heading})` }),
    corners.map((corner, n) => h("g", { transform: `translate(${corner})` }, h("circle", { r: 6.5 }), h("text", { y: 3 }, limits[n]))),
  );
}

/** @param {TrackCard} card */
export function trackPanel(card) {
  return h("div.circuit-card", picture(card), h("div", h("b", h("bdi", card.name)), h("p.hint", measures(card)), h("p.hint", card.blurb)));
}

/**
 * @param {App} app
 * @param {Lobby} lobby
 */
export function shelf(app, lobby) {
  app.club.need({ do: "shelf", game: lobby.game });
  const read = app.club.parts.shelf;
  if (read?.game !== lobby.game) return unread(app.club.troubles.shelf);
  const option = lobby.yours ? trackOption(lobby) : undefined;
  /** @param {ShelfTrack} track */
  const tile = ({ id, card, trouble }) => {
    if (!card) return h("p.warning", { key: id }, trouble);
    const content = [picture(card), h("b", h("bdi", card.name)), h("small", measures(card)), h("small", card.blurb)];
    if (!option) return h("div.entry", { key: id }, content);
    const onclick = () => {
      app.openSheet(null);
      app.send({ do: "track", track: id });
    };
    const next = card.course ? card.course === lobby.track?.course : card.name === lobby.track?.name;
    return h("button.button.entry", { type: "button", key: id, "aria-pressed": String(next), onclick }, content);
  };
  const sections = Object.entries(SOURCES).map(([source, title]) => {
    const tracks = read.tracks.filter((track) => track.source === source);
    return tracks.length > 0 && [h("h2", title), h("div.shelf", { key: source }, tracks.map(tile))];
  });
  return [sections, option?.prefix && [h("h2", "Your own"), h("p.hint", "Any word makes a track, the same on every laptop."), fromAWord(app, option)]];
}

/**
 * @param {App} app
 * @param {Option} option
 */
export function fromAWord(app, { name, label, prefix }) {
  /** @param {SubmitEvent & {target: HTMLFormElement}} event */
  const onsubmit = (event) => {
    event.preventDefault();
    app.send({ do: "option", name, value: prefix + String(new FormData(event.target).get("word")).trim() });
    event.target.reset();
    app.openSheet(null);
  };
  const words = `${label} from a word`;
  const field = { name: "word", required: true, maxlength: 40, autocomplete: "off", autocapitalize: "none" };
  return h("form.say", { onsubmit }, h("input", { ...field, placeholder: words, "aria-label": words }), h("button.button", "Make"));
}
