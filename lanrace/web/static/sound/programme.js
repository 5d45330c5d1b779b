// Which screen sounds what. A TV plays for the room, and phones then keep to what happens to their own player.

import { EFFECTS } from "./effects.js";

/** @import { Line, Screen, ShownCue } from "../../types/messages" */
/** @import { Music } from "./speaker.js" */

const MOST_AT_ONCE = 3;

/**
 * Without a TV one browser is the band, since several in a room would be out of step.
 * @param {Screen} screen
 */
export function isTheBand({ on_tv, has_tv, lobby }) {
  if (on_tv || has_tv) return on_tv;
  const firstPhone = lobby.people.find(({ phone, present }) => phone && present);
  return firstPhone?.you ?? true;
}

/**
 * @param {Screen} screen
 * @returns {Music}
 */
export function musicFor({ briefing, playing, result }) {
  if (briefing) return { piece: briefing.game, tight: false };
  return playing && !result ? { piece: playing.game, tight: playing.scene.near_end } : { piece: "lobby", tight: false };
}

/**
 * @param {Screen | null} before
 * @param {Screen} screen
 * @param {ShownCue[]} cues Those that are new.
 * @param {Line[]} lines Those that are new.
 * @returns {import("./effects.js").Sounded[]}
 */
export function effectsFor(before, { on_tv, has_tv, playing, lobby }, cues, lines) {
  const forAll = on_tv || !has_tv;
  const known = cues.filter(({ kind }) => EFFECTS[kind]);
  const heard = known.filter(({ seat }) => forAll || (seat !== null && seat === playing?.seat));
  const once = heard.filter(({ kind }, index) => heard.findIndex((other) => other.kind === kind) === index);
  const named = lines.filter(({ sound, notice }) => sound === "turn" || (sound && known.length === 0 && (forAll || notice)));
  const kinds = named.slice(-1).map(({ sound }) => String(sound));
  if (on_tv && lines.some(({ kind }) => kind === "chat")) kinds.push("reaction");
  if (on_tv && before && lobby.people.length > before.lobby.people.length) kinds.push("joined");
  return [...once.slice(-MOST_AT_ONCE), ...kinds.map((kind) => ({ kind }))];
}
