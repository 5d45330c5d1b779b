// The league and the history of the laptop that serves this page.

import { h } from "../dom.js";
import { named } from "./colours.js";
import { button } from "./parts.js";
import { unread } from "./reading.js";

/** @import { App } from "../../types/app" */
/** @import { Division, Lobby, PastCard, Rating } from "../../types/messages" */

const ON_THE_TV = 5;

/**
 * @param {App} app
 * @param {Lobby} lobby
 */
function divisions(app, lobby) {
  app.club.need({ do: "league" }, lobby.scores);
  return app.club.parts.league?.divisions;
}

/**
 * @param {Rating[]} ratings
 * @param {string} title
 */
function ratingTable(ratings, title) {
  /** @param {Rating} rating */
  const row = (rating) => h("tr", h("td.wide", named(rating)), h("td", rating.games), h("td", rating.wins), h("td.total", rating.rating));
  const heads = h("tr", h("th.wide", h("h2", title)), ["Games", "Wins", "Rating"].map((head) => h("th", head)));
  return h("table.figures", h("thead", heads), h("tbody", ratings.map(row)));
}

/**
 * The top of the next game's league, for a screen that nobody presses.
 * @param {App} app
 * @param {Lobby} lobby
 */
export function leaders(app, lobby) {
  const division = divisions(app, lobby)?.find(({ game }) => game === lobby.game);
  return division && h("section.leaders.panel", ratingTable(division.ratings.slice(0, ON_THE_TV), "League"));
}

/**
 * @param {App} app
 * @param {Lobby} lobby
 */
export function league(app, lobby) {
  const all = divisions(app, lobby);
  if (!all) return unread(app.club.troubles.league);
  if (all.length === 0) return h("p", "The league begins with the first game that someone finishes on this laptop.");
  const shown = all.find(({ game }) => game === (app.club.division || lobby.game)) ?? all[0];
  /** @param {Division} division */
  const tab = ({ game, title }) => {
    const onclick = () => {
      app.club.division = game;
      app.change({});
    };
    return h("button.button", { type: "button", key: game, "aria-pressed": String(game === shown.game), onclick }, title);
  };
  const { ratings, head_to_head, records } = shown;
  return [
    h("div.tabs", all.map(tab)),
    ratingTable(ratings, "Ratings"),
    records.length > 0 && [
      h("h2", "Records"),
      h("ul.rows", records.map(({ where, title, name, words, day }) => h("li", h("span", h("bdi", where), h("small.dim", title)), h("span", h("b", words), h("small.dim", h("bdi", name), ", ", day))))),
    ],
    head_to_head.length > 0 && [
      h("h2", "Head to head"),
      h("ul.duels", head_to_head.map(({ name, other, ahead, behind }) => h("li", h("bdi", name), h("b", `${ahead} – ${behind}`), h("bdi", other)))),
    ],
  ];
}

/** @param {App} app */
export function history(app) {
  app.club.need({ do: "history", page: app.club.historyPage });
  const read = app.club.parts.history;
  if (!read) return unread(app.club.troubles.history);
  const { games, page, pages } = read;
  if (games.length === 0) return h("p", "No game has been played on this laptop yet.");
  /** @param {PastCard} past */
  const tile = ({ id, title, when, setup, outcome }) =>
    h(
      "button.button.entry",
      { type: "button", key: id, onclick: () => app.watchReplay(id, when) },
      h("span.titled", h("b", title), h("small", when)),
      setup && h("small", setup),
      h("small", outcome),
    );
  /** @param {number} by */
  const turn = (by) => () => {
    app.club.historyPage = page + by;
    document.querySelector(".sheet .body")?.scrollTo(0, 0);
    app.change({});
  };
  return [
    h("p.hint", "Choose a game to watch it again.", pages > 1 && ` Page ${page + 1} of ${pages}.`),
    games.map(tile),
    pages > 1 && h("div.pair", page > 0 && button("Newer", turn(-1)), page + 1 < pages && button("Older", turn(1))),
  ];
}
