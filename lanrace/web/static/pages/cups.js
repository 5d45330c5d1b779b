// Picking a cup, its standings between games, and its ballot.

import { h } from "../dom.js";
import { named } from "./colours.js";
import { button } from "./parts.js";

/** @import { App } from "../../types/app" */
/** @import { Ballot, CupTable, Lobby, Request, Standing } from "../../types/messages" */

/** With more games than this, their points go under each name. */
const MOST_COLUMNS = 4;

/**
 * Sends what would end the cup, asking first if it has any points to lose.
 * @param {App} app
 * @param {Request} request
 */
export function inPlaceOfCup(app, request) {
  const cup = app.screen?.lobby.cup;
  const act = () => app.send(request);
  if (cup && !cup.over && cup.played.length > 0) {
    const text = `${cup.progress}. Its standings are lost for everyone. To carry on another night, choose "Stop for tonight" in the menu instead.`;
    return app.confirm({ title: `Give up ${cup.title}?`, text, yes: "Give it up", act });
  }
  app.openSheet(null);
  act();
}

/**
 * @param {App} app
 * @param {Lobby} lobby
 */
export function cupChoices(app, { cups, cup }) {
  const playing = cup && !cup.over ? cup.name : "";
  const single = { name: "", title: "Single games", blurb: "Pick each game as you go." };
  return [...cups, single].map(({ name, title, blurb }) => {
    const onclick = () => (name === playing ? app.openSheet(null) : inPlaceOfCup(app, { do: "cup", name }));
    return h("button.button.entry", { type: "button", key: name, "aria-pressed": String(name === playing), onclick }, h("b", title), h("small", blurb));
  });
}

/**
 * @param {App} app
 * @param {CupTable} cup
 */
export function cupPanel(app, cup) {
  return h(
    "section.cup.panel",
    h("div.titled", h("h2", cup.title), h("span", app.screen?.result && !cup.over && "Next: ", cup.progress)),
    cup.over && h("p.winner", cup.headline),
    standings(cup),
    app.screen?.result && cup.next_up && h("p.hint", "Next: ", cup.next_up),
    cup.over && !app.tv && !app.screen?.result && button("See the podium", () => app.ceremony.begin()),
  );
}

/** @param {CupTable} cup */
export function standings({ played, standings }) {
  if (played.length === 0) return h("p.hint", "No points yet.");
  const columns = played.length > 1 && played.length <= MOST_COLUMNS;
  /** @param {Standing} standing */
  const row = (standing) => {
    const legs = standing.by_leg.map((points) => points ?? "–");
    return h(
      "tr",
      h("td.place", standing.place),
      h("td.wide", named(standing), played.length > MOST_COLUMNS && h("small.dim", legs.join(" · "))),
      columns && legs.map((points) => h("td.dim", points)),
      h("td.total", standing.points),
    );
  };
  const heads = [h("th", h("span.spoken", "Place")), h("th.wide", "Standings"), columns && played.map((title, n) => h("th", { title }, n + 1)), h("th", "Points")];
  return [
    h("table.figures", h("thead", h("tr", heads)), h("tbody", standings.map(row))),
    h("p.hint", "Played: ", played.map((title, n) => (played.length > 1 ? `${n + 1}\u00a0${title}` : title)).join(" · ")),
  ];
}

/**
 * @param {App} app
 * @param {Ballot} ballot
 */
export function ballotPanel(app, { choices, voted, awaited, can_vote }) {
  const voting = can_vote && !app.tv;
  const options = choices.map(({ game, title, yours }) => {
    const onclick = () => app.send({ do: "vote", game });
    return voting
      ? h("button.button", { type: "button", key: game, "aria-pressed": String(yours), onclick }, yours && "✓ ", title)
      : h("b.candidate", title);
  });
  return h(
    "section.ballot.panel",
    h("h2", "Next game"),
    h("h3", voting ? "Cast your vote" : "The table is voting"),
    h("div.choices", options),
    h("p.hint", "Votes are sealed until they are counted.", voting && " Until then you can change yours."),
    h(
      "ul.summary",
      voted.map((name) => h("li", h("bdi", name), " ✓ voted")),
      awaited.map((name) => h("li.dim", h("bdi", name), " is thinking")),
    ),
  );
}
