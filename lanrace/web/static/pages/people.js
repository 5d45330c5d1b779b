// Who is at the table, and what the organiser can do for each of them.

import { h } from "../dom.js";
import { badge } from "./colours.js";
import { button } from "./parts.js";
import { optionPicker, picker, timerChoices } from "./setup.js";

/** @import { App } from "../../types/app" */
/** @import { Lobby, Person } from "../../types/messages" */

const AS_THE_TABLE = "table";

/**
 * @param {App} app
 * @param {Lobby} lobby
 */
export function peopleList(app, lobby) {
  const editing = lobby.yours && !app.tv;
  /** @param {Person} person */
  const row = (person) => {
    const { id, name, you, role, present, colour, handicap } = person;
    const marks = marksOf(person).map((mark) => h("span.mark", mark));
    const content = [colour !== null && badge(person), h("bdi.name", name), marks, handicap && h("span.handicap", handicap)];
    const props = { class: { you, [role]: true, away: !present } };
    const onclick = () => app.change({ sheet: "person", person: id });
    const edit = h("span.dim", { "aria-hidden": "true" }, "›");
    return h("li", { key: id }, editing ? h("button.who", { ...props, onclick }, content, edit) : h("span.who", props, content));
  };
  const rivals = lobby.rivals.map(({ kind, level }) => h("li", h("span.who.rival", h("span.name", level), h("span.mark", kind))));
  return [
    h("ul.roll", lobby.people.map(row), rivals),
    editing && [lobby.people.map((person) => offer(app, person)), h("p.hint", "Choose a name to give that person more time or a handicap.")],
  ];
}

/**
 * @param {App} app
 * @param {Person} person
 */
function offer(app, { id, offer }) {
  if (!offer) return null;
  const give = () => app.send({ do: "option", name: offer.option, value: offer.value, person: id });
  return h("div.offer", { key: id }, h("p", offer.words), button("Give it", give));
}

/** @param {Person} person */
function marksOf({ you, keeper, role, present, timer_s }) {
  const timer = timer_s !== null && (timer_s ? `${timer_s} s timer` : "no timer");
  return [you && "you", keeper && "organiser", present ? role !== "playing" && role : "away", timer].filter(Boolean);
}

/**
 * @param {App} app
 * @param {Lobby} lobby
 * @param {Person} person
 */
export function personControls(app, lobby, person) {
  const { id, name, you, keeper, present } = person;
  const handOn = () => {
    app.send({ do: "hand-on", person: id });
    app.openSheet(null);
  };
  const remove = () =>
    app.confirm({
      title: "Remove them?",
      text: `${name} leaves the table. In a game, a bot finishes for them.`,
      yes: "Remove",
      act: () => app.send({ do: "remove", person: id }),
    });
  return [
    settings(app, lobby, person),
    !keeper && present && button("Make them the organiser", handOn),
    !you && button("Remove from the table", remove),
  ];
}

/**
 * @param {App} app
 * @param {Lobby} lobby
 * @param {Person} person
 */
function settings(app, lobby, { id, timer_s, values }) {
  const timers = [{ value: AS_THE_TABLE, label: "As the table" }, ...timerChoices()];
  /** @param {string} value */
  const setTimer = (value) => app.send({ do: "timer", timer_s: value === AS_THE_TABLE ? null : Number(value), person: id });
  return [
    picker("Timer", timers, String(timer_s ?? AS_THE_TABLE), setTimer, "The longest that this person may think about one choice."),
    lobby.options
      .filter(({ kind }) => kind === "seats")
      .map((option) => optionPicker(app, option, values[option.name] ?? option.default, id)),
  ];
}
