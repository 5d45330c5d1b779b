// The end of a game: places, the verdict on its fairness, and the record to keep.

import { h, seatBadge } from "../kit.js";
import { ballotPanel, cupPanel } from "./cups.js";
import { notices } from "./notices.js";
import { button, counted, header, scoreboard, tableTalk } from "./parts.js";
import { confetti } from "./podium.js";
import { chartPanel, gameAwards, reviewPanel, starsPanel } from "./story.js";

const PODIUM = 3;
const PODIUM_CHARS = 9;

export function result(app) {
  const { result, lobby, closed } = app.screen;
  const dismiss = () => app.send({ do: "dismiss" });
  const unsigned = result.unsigned.length > 0 && h("p.unsigned", result.notes[0]);
  const outcome = h("section.outcome.panel", h("h2.headline", result.headline), unsigned, podium(result));
  const places = h("ol.places.panel", result.places.map((each) => place(each, result.unsigned)));
  const talk = !closed && tableTalk(app, Infinity);
  const cup = result.in_cup && lobby.cup;
  const points = !app.ceremony.due && (cup ? cupPanel(app, cup) : scoreboard(lobby));
  const ballot = !closed && lobby.cup?.ballot && ballotPanel(app, lobby.cup.ballot);
  const [stars, awards, chart] = [starsPanel(result.stars), gameAwards(result, app.seats), chartPanel(result.chart, app.seats)];
  const replay = !closed && result.ok !== null && button("Watch the replay", () => app.watchReplay(null, "replay"));
  const back = closed ? h("p", closed) : button("Back to the table", dismiss, "primary");
  const onward = app.ceremony.due || (closed && app.ceremony.cup) ? button("To the podium", () => app.ceremony.begin(), "primary") : back;
  return h(
    "main.result.page",
    header(app, lobby.table),
    notices(app),
    h(
      "div.columns",
      { tabindex: 0 },
      app.tv
        ? [h("div.column", outcome, stars, points && awards), h("div.column", places, chart), h("div.column", points || awards, fairness(app, result))]
        : [h("div.column", outcome, stars, ballot, places, points, awards), h("div.column", chart, reviewPanel(result.review), replay, fairness(app, result), talk)],
    ),
    !app.tv && h("footer", onward),
  );
}

function podium({ places, won }) {
  const ranked = places.filter(({ place }) => place !== null).slice(0, PODIUM);
  if (ranked.length === 0) return [won && confetti(), h("div.team", places.map(({ seat }) => seatBadge(seat)))];
  const step = ({ seat, name, mark, place }, index) =>
    h("li", { class: `step-${index + 1} rank-${place}` }, seatBadge(seat), name.length <= PODIUM_CHARS && h("bdi.name", name), mark && h("span.mark", mark), h("b", place));
  return [confetti(), h("ol.podium", { "aria-hidden": "true" }, ranked.map(step))];
}

function place({ seat, name, mark, place, words, drop_outs, check }, unsigned) {
  return h(
    "li",
    h("b.number", place),
    h("span.who", seatBadge(seat), h("bdi.name", name), mark && h("span.mark", mark)),
    h("span.how.dim", [words, drop_outs > 0 && counted(drop_outs, "drop-out"), unsigned.includes(seat) && "did not sign the ending"].filter(Boolean).join(", ")),
    h("span.check", { class: check === "checked" ? "true" : "false" }, check),
  );
}

function fairness(app, { verdict, ok, fingerprint, ending, about_words, unsigned, notes, places }) {
  const seeds = places.filter(({ seed }) => seed);
  const download = (event) => {
    event.preventDefault();
    app.download.begin(null, fingerprint);
  };
  return h(
    "section.fairness.panel",
    h("h2", "Was it fair?"),
    h("p.verdict", { class: String(ok) }, ok === null && h("span.spinner"), verdict),
    notes.slice(unsigned.length > 0 ? 1 : 0).map((note) => h("p.dim", note)),
    h("p", h("span.dim", "Fingerprint "), h("b.fingerprint", fingerprint)),
    ending && h("p", h("span.dim", "Ending "), h("b.ending", ending)),
    about_words && h("p.dim", about_words),
    !app.tv && [
      seeds.length > 0 &&
        h("details", h("summary", "The opened seeds"), seeds.map(({ name, seed }) => h("p", h("bdi", name), h("code", seed)))),
      ok !== null && app.status === "up" && [
        h("a.button", { href: "#", onclick: download }, "Download the record"),
        h("p.dim", "Anyone can check it again with ", h("code", "lanrace verify"), "."),
      ],
    ],
  );
}
