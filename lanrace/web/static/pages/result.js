// The end of a game: places, the verdict on its fairness, and the record to keep.

import { h, seatBadge, seatColour } from "../kit.js";
import { button, counted, header, scoreboard } from "./parts.js";

const CONFETTI = 24;
const PODIUM = 3;

export function result(app) {
  const { result, lobby, closed } = app.screen;
  const dismiss = () => app.dismissResult();
  const outcome = h("section.outcome.panel", h("h3", result.headline), podium(result));
  const places = h("ol.places.panel", result.places.map(place));
  return h(
    "main.result.page",
    header(app, lobby.table),
    h(
      "div.columns",
      app.tv ? [h("div.column", outcome), h("div.column", places)] : h("div.column", outcome, places),
      h("div.column", fairness(app, result), scoreboard(lobby)),
    ),
    !app.tv && h("footer", closed ? h("p", closed) : button("Back to the table", dismiss, "primary")),
  );
}

function podium({ places, won }) {
  const ranked = places.filter(({ place }) => place !== null).slice(0, PODIUM);
  if (ranked.length === 0) return [won && confetti(), h("div.team", places.map(({ seat }) => seatBadge(seat)))];
  const step = ({ seat, name, mark, place }, index) =>
    h("li", { class: `rank-${index + 1}` }, seatBadge(seat), h("bdi.name", name), mark && h("span.mark", mark), h("b", place));
  return [confetti(), h("ol.podium", { "aria-hidden": "true" }, ranked.map(step))];
}

function confetti() {
  const style = (n) => ({ left: `${(n * 37) % 100}%`, background: seatColour(n), "animation-delay": `${(n * 7) % 12}00ms` });
  return h("div.confetti", Array.from({ length: CONFETTI }, (_, n) => h("i", { style: style(n) })));
}

function place({ seat, name, mark, place, words, drop_outs, check }) {
  return h(
    "li",
    h("b.number", place),
    h("span.who", seatBadge(seat), h("bdi.name", name), mark && h("span.mark", mark)),
    h("span.check", { class: check === "checked" ? "true" : "false" }, check),
    h("span.how.dim", [words, drop_outs > 0 && counted(drop_outs, "drop-out")].filter(Boolean).join(", ")),
  );
}

function fairness(app, { verdict, ok, fingerprint, notes, places }) {
  const seeds = places.filter(({ seed }) => seed);
  const download = { href: `${app.base}/record`, download: `${fingerprint.replace(/\W+/g, "-")}.lanrace` };
  return h(
    "section.fairness.panel",
    h("h2", "Was it fair?"),
    h("p.verdict", { class: String(ok) }, ok === null && h("span.spinner"), verdict),
    notes.map((note) => h("p.dim", note)),
    h("p", h("span.dim", "Fingerprint "), h("b.fingerprint", fingerprint)),
    !app.tv && [
      seeds.length > 0 &&
        h("details", h("summary", "The opened seeds"), seeds.map(({ name, seed }) => h("p", h("bdi", name), h("code", seed)))),
      ok !== null && app.status === "up" && [
        h("a.button", download, "Download the record"),
        h("p.dim", "Anyone can check it again with ", h("code", "lanrace verify"), "."),
      ],
    ],
  );
}
