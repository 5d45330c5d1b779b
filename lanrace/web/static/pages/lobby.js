// Between games: who is here, what is next, the scores and the chat.

import { h } from "../dom.js";
import { notices } from "./notices.js";
import { button, header, invitation, scoreboard, tableTalk } from "./parts.js";
import { peopleList } from "./people.js";
import { setup, summary } from "./setup.js";

const TV_LINES = 8;

export function lobby(app) {
  const { lobby } = app.screen;
  const chat = tableTalk(app, app.tv ? TV_LINES : Infinity);
  const reopen = lobby.has_result && button("See the last result", () => app.send({ do: "reopen" }));
  const warnings = lobby.warnings.map((text) => h("p.warning", text));
  const columns = app.tv
    ? [[invitation(app), warnings], [nextGame(app, lobby), people(app, lobby)], [scoreboard(lobby), chat]]
    : [[warnings, nextGame(app, lobby)], [people(app, lobby), reopen], [scoreboard(lobby), chat]];
  return h(
    "main.lobby.page",
    header(app, lobby.table),
    notices(app),
    h("div.columns", { tabindex: 0 }, columns.map((column) => h("div.column", column))),
    h("footer", footer(app, lobby)),
  );
}

function nextGame(app, lobby) {
  const { title, blurb } = lobby.games.find((game) => game.name === lobby.game) ?? {
    title: lobby.game,
    blurb: "The laptop that serves this page does not have this game.",
  };
  return h(
    "section.next.panel",
    h("h2", "Next game"),
    h("h3", title),
    h("p", blurb),
    lobby.yours && !app.tv ? setup(app, lobby) : summary(lobby),
  );
}

function people(app, lobby) {
  return h("section.people.panel", h("h2", "At the table"), peopleList(app, lobby));
}

function footer(app, lobby) {
  if (lobby.yours && !app.tv) {
    return lobby.cannot_start ? h("p", lobby.cannot_start) : button("Start", () => app.send({ do: "start" }), "primary");
  }
  const role = lobby.people.find((person) => person.you)?.role;
  if (role === "watching") return button("Take a seat", () => app.send({ do: "watch", on: false }), "primary");
  return h("p", h("span.spinner"), h("span", "Waiting for ", lobby.organiser ? h("bdi", lobby.organiser) : "the game", " to start"));
}
