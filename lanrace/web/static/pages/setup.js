// The next game's settings: to read, or to change on the phone that runs the lobby.

import { h } from "../dom.js";
import { isAlone } from "./challenges.js";
import { button, counted } from "./parts.js";
import { fromAWord, trackOption } from "./tracks.js";

const TIMERS_S = [0, 30, 60, 120, 300];
const LEVELS = ["easy", "medium", "hard"];
const SWITCH = [
  { value: "off", label: "Off" },
  { value: "on", label: "On" },
];

const timerWords = (seconds) => (seconds ? counted(seconds, "second") : "Off");
const choicesOf = (option) => (option.kind === "switch" ? SWITCH : option.choices);
export const timerChoices = () => TIMERS_S.map((seconds) => ({ value: String(seconds), label: timerWords(seconds) }));
const valueOf = (lobby, option) => lobby.values[option.name] ?? option.default;
const wordsFor = (option, value) => choicesOf(option).find((choice) => choice.value === value)?.label ?? value;

function byPerson({ people }, option) {
  const given = people.filter(({ values }) => (values[option.name] ?? option.default) !== option.default);
  const each = given.map(({ name, values }) => `${name} ${wordsFor(option, values[option.name])}`);
  return each.join(", ") || wordsFor(option, option.default);
}

export function summary(lobby) {
  const setting = (label, words) => h("li", h("span.dim", label), " ", h("b", words));
  return h(
    "ul.summary",
    lobby.options.filter((option) => option !== trackOption(lobby)).map((option) =>
      setting(option.label, option.kind === "seats" ? byPerson(lobby, option) : wordsFor(option, valueOf(lobby, option))),
    ),
    setting("Timer", timerWords(lobby.timer_s)),
  );
}

export function setup(app, lobby) {
  const games = lobby.games.map(({ name, title }) => ({ value: name, label: title }));
  const opener = (label, words, sheet, help) =>
    h(
      "div.setting",
      { key: label },
      h("div.picker", label, h("button.button", { onclick: () => app.openSheet(sheet) }, h("bdi", words))),
      h("p.hint", help),
    );
  const option = (each) => {
    if (each.kind === "seats") return opener(each.label, byPerson(lobby, each), "people", each.help);
    if (each === trackOption(lobby)) return opener(each.label, "Choose a track", "tracks", "From the shelf, or made from any word.");
    return optionPicker(app, each, valueOf(lobby, each));
  };
  const inCup = lobby.cup && !lobby.cup.over;
  const setTimer = (value) => app.send({ do: "timer", timer_s: Number(value) });
  return h(
    "div.setup",
    h(
      "div.ways",
      lobby.cups.length > 0 && button(inCup ? "Change or give up the cup" : "Play a cup", () => app.openSheet("cups")),
      isAlone(lobby) && button("Challenges", () => app.openSheet("challenges")),
    ),
    !inCup && picker("Game", games, lobby.game, (game) => app.send({ do: "pick", game })),
    lobby.options.map(option),
    picker("Timer", timerChoices(), String(lobby.timer_s), setTimer, "The longest wait for a choice. Then a safe move is played."),
    rivals(app, lobby),
  );
}

function rivals(app, { rivals, rival_kinds, rival_level }) {
  const set = (changed) => app.send({ do: "rivals", rivals: changed });
  const level = rivals[0]?.level ?? rival_level;
  const levels = LEVELS.map((value) => ({ value, label: value }));
  return [
    rivals.length > 0 &&
      picker("Rivals", levels, level, (level) => set(rivals.map(({ kind }) => ({ kind, level }))), "How well they play."),
    h(
      "div.pair",
      Object.keys(rival_kinds).map((kind) => button(`Add ${kind}`, () => set([...rivals, { kind, level }]))),
      rivals.length > 0 && button("One fewer", () => set(rivals.slice(0, -1))),
    ),
    Object.entries(rival_kinds).map(([kind, line]) => h("p.hint", h("b.kind", kind), ": ", line)),
  ];
}

export function optionPicker(app, option, value, person) {
  const { blurb } = choicesOf(option).find((choice) => choice.value === value) ?? {};
  const help = option.kind === "file" && blurb ? blurb : [option.help, blurb].filter(Boolean).join(" ");
  const picked = (value) => app.send({ do: "option", name: option.name, value, person });
  return [picker(option.label, choicesOf(option), value, picked, help), option.prefix && !person && fromAWord(app, option)];
}

export function picker(label, choices, value, picked, help) {
  const listed = choices.some((choice) => choice.value === value) ? choices : [...choices, { value, label: value }];
  // It goes back to the table's value, and moves only once the table has agreed.
  const onchange = ({ target }) => {
    picked(target.value);
    target.value = value;
  };
  const options = listed.map((choice) => h("option", { value: choice.value, selected: choice.value === value }, choice.label));
  const select = h("select", { key: value, "aria-label": label, onchange }, options);
  return h("div.setting", { key: label }, h("label.picker", label, select), help && h("p.hint", help));
}
