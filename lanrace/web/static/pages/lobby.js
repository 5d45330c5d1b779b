// Between games: who is here, what is next, the scores and the chat.

import { h } from "../dom.js";
import { challengeBrief } from "./challenges.js";
import { colourPicker } from "./colours.js";
import { ballotPanel, cupPanel } from "./cups.js";
import { invitation } from "./invitation.js";
import { leaders } from "./league.js";
import { notices } from "./notices.js";
import { button, counted, header, scoreboard, tableTalk } from "./parts.js";
import { peopleList } from "./people.js";
import { setup, summary } from "./setup.js";
import { trackPanel } from "./tracks.js";

const TV_LINES = 8;

export function lobby(app) {
  const { lobby } = app.screen;
  const chat = tableTalk(app, app.tv ? TV_LINES : Infinity);
  const reopen = lobby.has_result && button("See the last result", () => app.send({ do: "reopen" }));
  const warnings = lobby.warnings.map((text) => h("p.warning", text));
  const cup = lobby.cup && cupPanel(app, lobby.cup);
  const next = lobby.cup?.ballot ? ballotPanel(app, lobby.cup.ballot) : nextGame(app, lobby);
  const opener = (label, sheet) => button(label, () => app.openSheet(sheet));
  const club = h("div.ways", opener("League", "league"), opener("History", "history"), lobby.track && opener("Tracks", "tracks"));
  const first = lobby.cup?.ballot ? [next, cup] : [cup, next];
  const columns = app.tv
    ? [[invitation(app), warnings], [next, chat], [cup || scoreboard(lobby) || leaders(app, lobby), people(app, lobby)]]
    : [[warnings, first], [people(app, lobby), reopen, club], [scoreboard(lobby), chat]];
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
  const told = lobby.cup?.next_up ?? "";
  const twist = told.startsWith(`${title}.`) ? told.slice(title.length + 1).trim() : told;
  return h(
    "section.next.panel",
    h("h2", "Next game"),
    h("h3", lobby.challenge || title),
    lobby.challenge ? challengeBrief(app, lobby) : h("p", twist || blurb),
    lobby.track && trackPanel(lobby.track),
    lobby.yours && !app.tv ? setup(app, lobby) : summary(lobby),
  );
}

function people(app, lobby) {
  return h("section.people.panel", h("h2", "At the table"), peopleList(app, lobby), colourPicker(app, lobby));
}

function footer(app, lobby) {
  const ballot = lobby.cup?.ballot;
  if (lobby.yours && !app.tv) {
    if (ballot) return h("div.pair", button(ballot.voted.length > 0 ? "Count the votes now" : "Draw lots instead", () => app.send({ do: "start" })), button("Cups", () => app.openSheet("cups")));
    return lobby.cannot_start ? h("p", lobby.cannot_start) : button("Start", () => app.send({ do: "start" }), "primary");
  }
  const role = lobby.people.find((person) => person.you)?.role;
  if (role === "watching") return button("Take a seat", () => app.send({ do: "watch", on: false }), "primary");
  if (ballot) return h("p", h("span.spinner"), h("span", `Waiting for ${counted(ballot.awaited.length, "vote")}`));
  return h("p", h("span.spinner"), h("span", "Waiting for ", lobby.organiser ? h("bdi", lobby.organiser) : "the game", " to start"));
}
