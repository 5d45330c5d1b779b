// Before a game: its rules in brief, a worked example, the terms, and who is ready.

import { h } from "../dom.js";
import { recall } from "../memory.js";
import { notices } from "./notices.js";
import { button, header } from "./parts.js";
import { topic } from "./topics.js";

/** @import { App } from "../../types/app" */
/** @import { Briefing, Readiness } from "../../types/messages" */

/**
 * Someone who has played this game sees the terms first, and anyone else the rules.
 * @param {App} app
 * @param {Briefing} briefing
 */
export function briefingPage(app, briefing) {
  const example = app.topics.find(({ picture }) => picture !== null);
  const rules = h("section.rules.panel", h("h2", "How to play"), h("ol", briefing.rules.map((line) => h("li", line))));
  const lesson = example && h("div.lesson.panel", topic(app, example, "h2"));
  const terms = h("section.terms.panel", h("h2", "This game"), h("ul", briefing.terms.map((line) => h("li", line))));
  const people = h("section.people.panel", h("h2", "Who is ready"), h("ul", briefing.people.map(readiness)));
  const [teaching, settling] = [[rules, lesson, coachOffer(app)], [terms, people]];
  const forPhone = recall(`played ${briefing.game}`) ? [settling, teaching] : [teaching, settling];
  const columns = app.tv ? [[rules, terms], [lesson], [people]] : forPhone;
  return h(
    "main.briefing.page",
    header(app, briefing.title),
    notices(app),
    h("div.columns", { tabindex: 0 }, columns.map((column) => h("div.column", column))),
    h("footer", footer(app, briefing)),
  );
}

/** @param {Readiness} person */
function readiness({ name, ready, you }) {
  return h(
    "li.who",
    { class: { you, waiting: !ready } },
    h("bdi.name", name),
    ready ? h("span.true", "✓ ready") : h("span.dim", "reading"),
  );
}

/** @param {App} app */
function coachOffer(app) {
  const on = Boolean(app.screen?.guided);
  const onclick = () => app.send({ do: "coach", on: !on });
  return h("button.button", { type: "button", "aria-pressed": String(on), onclick }, `${on ? "✓ " : ""}I am new: coach me`);
}

/**
 * @param {App} app
 * @param {Briefing} briefing
 */
function footer(app, { can_ready, can_start, people }) {
  const seconds = Math.ceil((app.countdown.leftMs() ?? 0) / 1000);
  const reading = people.filter(({ ready }) => !ready).length;
  const words = can_ready && !app.tv ? `Answer within ${seconds} s, or you watch.` : `Waiting for ${reading} more, for up to ${seconds} s.`;
  return [
    h("p.dim", { role: "timer" }, words),
    !app.tv &&
      h(
        "div.pair",
        can_ready && button("Ready", () => app.send({ do: "ready" }), "primary"),
        can_start && button("Call off", () => app.send({ do: "call-off" })),
        can_start && !can_ready && button("Start now", () => app.send({ do: "start-now" })),
      ),
  ];
}
