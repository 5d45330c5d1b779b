// Pieces that several pages share.

import { HURRY_MS } from "../clocks.js";
import { take } from "../actions.js";
import { badge, h } from "../kit.js";
import { _ } from "../words.js";
import { languagePicker } from "./language.js";

/** @import { App } from "../../types/app" */
/** @import { PageAction } from "../../types/messages" */

const SPEAKER = "M4 9.5v5h3.5L12 19V5L7.5 9.5z";
const ICONS = {
  fair: "M6.5 12.5l4 4 7-8.5",
  foul: "M12 5.5v8M12 18.5v.1",
  help: "M8.5 9a3.5 3.5 0 1 1 5.3 3c-1.2.7-1.8 1.4-1.8 2.7M12 18.5v.1",
  menu: "M5 7h14M5 12h14M5 17h14",
  close: "M6 6l12 12M18 6L6 18",
  undo: "M9 5L4 10l5 5M4 10h10.5a4.5 4.5 0 0 1 0 9H11",
  previous: "M15 5l-7 7 7 7",
  log: "M4 5h16v11H10l-4 4v-4H4zM8 9h8M8 12.5h5",
  league: "M8 4h8v6a4 4 0 0 1-8 0zM8 6H4.5v1.5A3.5 3.5 0 0 0 8 11M16 6h3.5v1.5A3.5 3.5 0 0 1 16 11M12 14v6M8 20h8",
  history: "M12 4a8 8 0 1 0 .1 0zM12 8v4l3 2",
  play: "M8 5v14l11-7z",
  pause: "M8 5v14M16 5v14",
  back: "M6 6v12M18 6v12l-8-6z",
  on: "M18 6v12M6 6v12l8-6z",
  volumes: "M6 4v16M12 4v16M18 4v16M3.5 14h5M9.5 8h5M15.5 16h5",
  sound: `${SPEAKER}M15.5 9a4 4 0 0 1 0 6M18 6.5a8 8 0 0 1 0 11`,
  muted: `${SPEAKER}M16 9.5l5 5M21 9.5l-5 5`,
};

/** @param {keyof typeof ICONS} icon */
export const iconPicture = (icon) => h("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, h("path", { d: ICONS[icon] }));

export const emblem = () => h("img.emblem", { src: "/static/icon.svg", alt: "" });

/** @type {(heading: string, text: unknown, more?: unknown) => unknown} A page with one thing to say. */
export const message = (heading, text, more) => h("main.message.page", emblem(), h("h1", heading), h("p", text), more);

/** @type {(why: string, ...more: unknown[]) => unknown} */
export const paused = (why, ...more) => h("div.pause.veil", h("div.panel", { role: "status" }, h("h2", _("Paused")), h("p", why), more));

/**
 * @param {string} label
 * @param {() => void} onclick
 */
export function button(label, onclick, kind = "") {
  return h("button.button", { type: "button", class: kind, key: label, onclick }, label);
}

/**
 * @param {keyof typeof ICONS} icon
 * @param {string} label
 * @param {(event: any) => void} onclick
 */
export function iconButton(icon, label, onclick) {
  return h("button.icon", { type: "button", "aria-label": label, title: label, onclick }, iconPicture(icon));
}

/**
 * A form's `onsubmit`, which keeps the browser on this page.
 * @param {(form: HTMLFormElement, submitter: HTMLElement | null) => void} submitted
 */
export const submitting = (submitted) => (/** @type {SubmitEvent & {target: HTMLFormElement}} */ event) => {
  event.preventDefault();
  submitted(event.target, event.submitter);
};

/**
 * Attributes that make a button take a page's action.
 * @param {App} app
 * @param {PageAction} action
 */
export function taking(app, action) {
  return { type: "button", "data-offer": true, "aria-pressed": action.chosen && "true", onclick: () => take(app, action) };
}

/**
 * @param {App} app
 * @param {PageAction} action
 */
export function actionButton(app, action) {
  const props = { ...taking(app, action), key: action.label, title: action.note, class: { primary: action.primary } };
  return h("button.button", props, h("bdi", action.label));
}

/** @param {{name: string, colour?: number | null, avatar?: number | null}} person */
export const named = (person) => h("span.who", badge(person), h("bdi.name", person.name));

/** @param {string | undefined} text */
export const mark = (text) => text && h("span.mark", text);

/**
 * @param {App} app
 * @param {unknown} title
 * @param {unknown} [more]
 */
export function header(app, title, more) {
  const { result, briefing, can_chat } = app.screen ?? {};
  const { muted, allowed } = app.speaker;
  /**
   * @param {keyof typeof ICONS} icon
   * @param {string} label
   * @param {string} address
   */
  const opener = (icon, label, address) => iconButton(icon, label, () => app.open(address));
  return h(
    "header.top",
    h("h1", typeof title === "string" ? h("bdi", title) : title),
    more,
    h(
      "nav",
      (app.board || result || briefing) && !app.tv && opener("log", can_chat ? _("Log and chat") : _("Log"), "log"),
      app.tv && !app.board && languagePicker(app),
      app.tv && !muted && !allowed && h("span.unheard", _("Press a key for sound")),
      iconButton(muted ? "muted" : "sound", muted ? _("Sound on") : _("Mute"), () => app.toggleSound()),
      app.tv && opener("volumes", _("Volume"), "volumes"),
      app.tv && !app.board && !briefing && [opener("league", _("League"), "league"), opener("history", _("History"), "history")],
      !app.tv && [opener("help", _("Rules"), "rules"), opener("menu", _("Menu"), "menu")],
    ),
  );
}

/**
 * Whom a game waits for, and for how much longer.
 * @param {App} app
 * @param {string} awaited
 */
export function awaitedWords(app, awaited) {
  const leftMs = app.awaited.leftMs();
  return awaited && leftMs !== null ? _("{awaited} in {seconds} s.", { awaited, seconds: Math.ceil(leftMs / 1000) }) : awaited;
}

/**
 * The time left for a choice, as a gauge.
 * @param {App["countdown"]} countdown
 */
export function timer(countdown) {
  const leftMs = countdown.leftMs();
  if (leftMs === null) return null;
  const style = { "--left": leftMs / countdown.fullMs };
  const seconds = Math.ceil(leftMs / 1000);
  return h(
    "span.timer",
    { class: { hurry: leftMs < HURRY_MS }, style, role: "timer" },
    seconds < 100 ? seconds : _("{minutes}m", { minutes: Math.ceil(seconds / 60) }),
  );
}
