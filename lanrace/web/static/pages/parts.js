// Pieces that several pages share.

import { h } from "../dom.js";

const SPEAKER = "M4 9.5v5h3.5L12 19V5L7.5 9.5z";
const ICONS = {
  help: "M8.5 9a3.5 3.5 0 1 1 5.3 3c-1.2.7-1.8 1.4-1.8 2.7M12 18.5v.1",
  menu: "M5 7h14M5 12h14M5 17h14",
  close: "M6 6l12 12M18 6L6 18",
  log: "M4 5h16v11H10l-4 4v-4H4zM8 9h8M8 12.5h5",
  league: "M8 4h8v6a4 4 0 0 1-8 0zM8 6H4.5v1.5A3.5 3.5 0 0 0 8 11M16 6h3.5v1.5A3.5 3.5 0 0 1 16 11M12 14v6M8 20h8",
  history: "M12 4a8 8 0 1 0 .1 0zM12 8v4l3 2",
  play: "M8 5v14l11-7z",
  pause: "M8 5v14M16 5v14",
  back: "M6 6v12M18 6v12l-8-6z",
  on: "M18 6v12M6 6v12l8-6z",
  sound: `${SPEAKER}M15.5 9a4 4 0 0 1 0 6M18 6.5a8 8 0 0 1 0 11`,
  muted: `${SPEAKER}M16 9.5l5 5M21 9.5l-5 5`,
};

export const emblem = () => h("img.emblem", { src: "/static/icon.svg", alt: "" });

export const counted = (number, word) => `${number} ${word}${number === 1 ? "" : "s"}`;

export function button(label, onclick, kind = "") {
  return h("button.button", { type: "button", class: kind, key: label, onclick }, label);
}

export function iconButton(icon, label, onclick) {
  const picture = h("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, h("path", { d: ICONS[icon] }));
  return h("button.icon", { type: "button", "aria-label": label, title: label, onclick }, picture);
}

export function header(app, title, ...more) {
  const opener = (sheet, label) => iconButton(sheet, label, () => app.openSheet(sheet));
  return h(
    "header.top",
    h("h1", h("bdi", title)),
    more,
    h(
      "nav",
      (app.board || app.screen.result || app.screen.briefing) && !app.tv && opener("log", app.screen.can_chat ? "Log and chat" : "Log"),
      iconButton(app.muted ? "muted" : "sound", app.muted ? "Sound on" : "Mute", () => app.toggleSound()),
      app.tv && !app.board && !app.screen.briefing && [opener("league", "League"), opener("history", "History")],
      !app.tv && [opener("help", "Rules"), opener("menu", "Menu")],
    ),
  );
}

/** The latest `most` lines. The list is built newest first and shown bottom up, so it stays scrolled to its end. */
export function log(lines, most = Infinity) {
  const latest = lines.filter((line) => line.text).slice(-most);
  return h("ol.log", { tabindex: 0, "aria-label": "Log" }, latest.reverse().map((line) => h("li", { "data-kind": line.kind, key: line.number }, line.text)));
}

export function chatBox(app) {
  if (app.tv || !app.screen.can_chat) return null;
  const say = (text) => text.trim() && app.send({ do: "say", text });
  const onsubmit = (event) => {
    event.preventDefault();
    say(event.target.elements.text.value);
    event.target.reset();
  };
  const field = { name: "text", maxlength: app.welcome.max_chat_chars, autocomplete: "off", enterkeyhint: "send" };
  return [
    h("div.reactions", app.welcome.reactions.map((text) => button(text, () => say(text)))),
    h(
      "form.say",
      { onsubmit },
      h("input", { ...field, placeholder: "Say something", "aria-label": "Say something" }),
      h("button.button", "Send"),
    ),
  ];
}

export function scoreboard({ scores }) {
  if (scores.length === 0) return null;
  const cells = (tag, values) => h("tr", values.map((value) => h(tag, value)));
  return h(
    "section.scores.panel",
    h(
      "table",
      h("thead", cells("th", [h("h2", "Tonight"), "Games", "Wins", "Points"])),
      h("tbody", scores.map(({ name, games, wins, points }) => cells("td", [h("bdi", name), games, wins, points]))),
    ),
  );
}

export function tableTalk(app, most) {
  const talk = app.screen.log.filter((line) => line.kind !== "game");
  return h("section.talk.panel", h("h2", "Table talk"), log(talk, most), chatBox(app));
}

export const TRUST = "The laptop that serves this page holds your cards, so you are trusting whoever runs it.";
