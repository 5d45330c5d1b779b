// What slides over the page: the rules, the log and the menu.

import { h } from "../dom.js";
import { button, chatBox, iconButton, log, TRUST } from "./parts.js";

const SHEETS = {
  help: ["How to play", help],
  log: ["What happened", (app) => [log(app.screen.log), chatBox(app)]],
  menu: ["Menu", menu],
  leave: ["Leave the table?", leave],
};

export function sheet(app) {
  const [title, body] = SHEETS[app.sheet];
  const close = () => app.openSheet(null);
  return h(
    "div.cover.veil",
    { onclick: (event) => event.target === event.currentTarget && close() },
    h(
      "section.sheet",
      { role: "dialog", "aria-label": title, key: app.sheet },
      h("header.top", h("h1", title), iconButton("close", "Close", close)),
      h("div.body", body(app)),
    ),
  );
}

function help(app) {
  const topic = ({ heading, paragraphs }) => h("section.topic", h("h3", heading), paragraphs.map((text) => h("p", text)));
  const page = { heading: "This page", paragraphs: ["With a keyboard, M mutes the sound and ? opens these rules.", TRUST] };
  return [...app.topics, page].map(topic);
}

function menu(app) {
  const { playing, result, lobby, guided } = app.screen;
  const watching = lobby.people.find((person) => person.you)?.role === "watching";
  const racing = playing && !result && playing.seat !== null;
  const item = (label, request) =>
    button(label, () => {
      app.send(request);
      app.openSheet(null);
    });
  return [
    racing && !playing.pause && item("Pause the table", { do: "pause", on: true }),
    racing && !playing.resting && item("Take a break: a bot plays for me", { do: "rest" }),
    item(guided ? "Stop coaching me" : "Coach me", { do: "coach", on: !guided }),
    item(watching ? "Play in the next game" : "Sit the next game out", { do: "watch", on: !watching }),
    button("Leave the table", () => app.openSheet("leave")),
    playing && h("p", h("span.dim", "Fingerprint "), h("b.fingerprint", playing.fingerprint)),
    h("p.dim", TRUST),
  ];
}

function leave(app) {
  return [
    h("p", "Your seat is given up. In a game, a bot finishes for you."),
    h("div.pair", button("Stay", () => app.openSheet(null), "primary"), button("Leave", () => app.leave())),
  ];
}
