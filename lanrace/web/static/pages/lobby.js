// Between games: who is here, what is next, the scores and the chat.

import { h } from "../dom.js";
import { button, chatBox, header, invitation, log, scoreboard } from "./parts.js";
import { setup, summary } from "./setup.js";

const TV_LINES = 8;

export function lobby(app) {
  const { lobby, log: lines } = app.screen;
  const talk = lines.filter((line) => line.kind !== "game");
  const chat = h("section.talk.panel", h("h2", "Table talk"), log(talk, app.tv ? TV_LINES : Infinity), chatBox(app));
  const warnings = lobby.warnings.map((text) => h("p.warning", text));
  const columns = app.tv
    ? [invitation(app), [nextGame(app, lobby), chat, warnings], [people(lobby), scoreboard(lobby)]]
    : [[warnings, nextGame(app, lobby), people(lobby)], [scoreboard(lobby), chat]];
  return h(
    "main.lobby.page",
    header(app, lobby.table),
    h("div.columns", columns.map((column) => h("div.column", column))),
    h("footer", footer(app, lobby)),
  );
}

function nextGame(app, lobby) {
  const { title, blurb } = lobby.games.find((game) => game.name === lobby.game);
  return h(
    "section.next.panel",
    h("h2", "Next game"),
    h("h3", title),
    h("p", blurb),
    lobby.yours && !app.tv ? setup(app, lobby) : summary(lobby),
  );
}

function people({ people, rivals }) {
  const row = (name, marks, kinds) =>
    h("li.who", { class: kinds }, h("bdi.name", name), marks.map((mark) => mark && h("span.mark", mark)));
  const person = ({ name, you, phone, role, present }) =>
    row(name, [you && "you", phone && "phone", role !== "playing" && role, !present && "away"], { you, [role]: true });
  return h(
    "section.people.panel",
    h("h2", "At the table"),
    h("ul", people.map(person), rivals.map(({ kind, level }) => row(level, [kind], { rival: true }))),
  );
}

function footer(app, lobby) {
  if (lobby.yours && !app.tv) {
    return lobby.cannot_start ? h("p", lobby.cannot_start) : button("Start", () => app.send({ do: "start" }), "primary");
  }
  const role = lobby.people.find((person) => person.you)?.role;
  if (role === "watching") return button("Take a seat", () => app.send({ do: "watch", on: false }), "primary");
  const keeper = lobby.people.find((person) => person.keeper && person.role !== "watching");
  return h("p", h("span.spinner"), h("span", "Waiting for ", keeper ? h("bdi", keeper.name) : "the game", " to start"));
}
