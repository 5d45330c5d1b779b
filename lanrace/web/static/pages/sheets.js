// What slides over the page: the rules, the log and the menu.

import { h } from "../dom.js";
import { challenges } from "./challenges.js";
import { colourPicker } from "./colours.js";
import { cupChoices, cupPanel } from "./cups.js";
import { invitation } from "./invitation.js";
import { history, league } from "./league.js";
import { confirmation, menu } from "./menu.js";
import { notices } from "./notices.js";
import { chatBox, iconButton, log, TRUST } from "./parts.js";
import { peopleList, personControls } from "./people.js";
import { ending } from "./replay.js";
import { hasKeys, topic } from "./topics.js";
import { shelf } from "./tracks.js";

const SHEETS = {
  help: ["How to play", help],
  log: ["What happened", (app) => [log(app.screen.log), chatBox(app)]],
  menu: ["Menu", (app) => menu(app, app.screen)],
  people: ["At the table", (app) => [peopleList(app, app.screen.lobby), colourPicker(app, app.screen.lobby)]],
  invite: ["Invite someone", invitation],
  cups: ["Cups", (app) => cupChoices(app, app.screen.lobby)],
  standings: ["Standings", (app) => app.screen.lobby.cup && cupPanel(app, app.screen.lobby.cup)],
  tracks: ["Tracks", (app) => shelf(app, app.screen.lobby)],
  challenges: ["Challenges", challenges],
  league: ["League", (app) => league(app, app.screen.lobby)],
  history: ["History", history],
  ending: ["How it ended", ({ replay }) => replay?.shown?.result && ending(replay.shown, replay.shown.result)],
};

export function sheet(app) {
  const asked = app.confirming && [app.confirming.title, () => confirmation(app, app.confirming)];
  const [title, body] = asked || (app.sheet === "person" ? person(app) : SHEETS[app.sheet]);
  const close = () => app.openSheet(null);
  return h(
    "div.cover.veil",
    { onclick: (event) => event.target === event.currentTarget && close() },
    h(
      "section.sheet",
      { role: "dialog", "aria-label": title, "data-sheet": app.sheet, key: app.sheet },
      h("div.top", h("h1", h("bdi", title)), app.yourTurn && h("span.turn", "Your turn"), iconButton("close", "Close", close)),
      notices(app, { onSheet: true }),
      h("div.body", { tabindex: 0 }, body(app)),
    ),
  );
}

function help(app) {
  const page = { heading: "This page", paragraphs: [hasKeys() && "M mutes the sound, and ? opens these rules.", TRUST].filter(Boolean) };
  const topics = app.topics.filter(({ keyboard }) => hasKeys() || !keyboard);
  return [...topics, page].map((each) => topic(app, each, "h2"));
}

function person(app) {
  const { lobby } = app.screen;
  const chosen = lobby.people.find(({ id }) => id === app.person);
  return chosen && lobby.yours ? [chosen.name, () => personControls(app, lobby, chosen)] : SHEETS.people;
}
