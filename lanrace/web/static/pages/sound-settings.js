// This device's two volumes. They are buttons, which a TV's remote can work as well as a finger.

import { h } from "../dom.js";
import { redraw, thenRedraw } from "../redraw.js";
import { isTheBand } from "../sound/programme.js";
import { LOUDEST } from "../sound/speaker.js";
import { _ } from "../words.js";

/** @import { App } from "../../types/app" */
/** @import { Channel } from "../sound/speaker.js" */

/** @param {App} app */
export function soundSettings(app) {
  const { speaker, screen } = app;
  const insist = thenRedraw(() => speaker.insist(!speaker.insists));
  const elsewhere = screen && !isTheBand(screen);
  return h(
    "section.panel.volumes",
    volume(app, "music", _("Music"), _("Quieter music"), _("Louder music")),
    volume(app, "effects", _("Effects"), _("Quieter effects"), _("Louder effects")),
    elsewhere && h("button.button", { type: "button", "aria-pressed": String(speaker.insists), onclick: insist }, _("Play the music here too")),
  );
}

/**
 * @param {App} app
 * @param {Channel} channel
 * @param {string} label
 * @param {string} quieter
 * @param {string} louder
 */
function volume(app, channel, label, quieter, louder) {
  const level = app.speaker.volumes[channel];
  /** @param {number} by */
  const turn = (by) => () => {
    app.speaker.setVolume(channel, Math.max(0, Math.min(LOUDEST, level + by)));
    if (channel === "effects") app.speaker.play("good");
    redraw();
  };
  const pipes = Array.from({ length: LOUDEST }, (_unused, n) => h("i", { class: { lit: n < level }, style: { height: `${37 + 7 * n}%` } }));
  return h(
    "div.volume",
    { key: channel },
    h("b", label),
    h("button.button", { type: "button", "aria-label": quieter, onclick: turn(-1) }, "−"),
    h("span.pipes", { role: "meter", "aria-label": label, "aria-valuemin": 0, "aria-valuemax": LOUDEST, "aria-valuenow": level }, pipes),
    h("button.button", { type: "button", "aria-label": louder, onclick: turn(1) }, "+"),
  );
}
