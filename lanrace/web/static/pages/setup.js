// The next game's settings: to read, or to change on the phone that runs the lobby.

import { h } from "../dom.js";
import { button, counted } from "./parts.js";

const TIMERS_S = [0, 30, 60, 120, 300];
const LEVELS = ["easy", "medium", "hard"];
const SWITCH = [
  { value: "off", label: "Off" },
  { value: "on", label: "On" },
];

const timerWords = (seconds) => (seconds ? counted(seconds, "second") : "Off");
const choicesOf = (option) => (option.kind === "switch" ? SWITCH : option.choices);
const valueOf = (lobby, option) => lobby.values[option.name] ?? option.default;

export function summary(lobby) {
  const setting = (label, words) => h("li", h("span.dim", label), " ", h("b", words));
  const words = (option, value) => choicesOf(option).find((choice) => choice.value === value)?.label ?? value;
  return h(
    "ul.summary",
    lobby.options.map((option) =>
      setting(option.label, valueOf(lobby, option).split(",").map((value) => words(option, value)).join(", ")),
    ),
    setting("Timer", timerWords(lobby.timer_s)),
  );
}

export function setup(app, lobby) {
  const games = lobby.games.map(({ name, title }) => ({ value: name, label: title }));
  const timers = TIMERS_S.map((seconds) => ({ value: String(seconds), label: timerWords(seconds) }));
  const option = (each) =>
    picker(each.label, choicesOf(each), valueOf(lobby, each), (value) =>
      app.send({ do: "option", name: each.name, value }),
    );
  return h(
    "div.setup",
    picker("Game", games, lobby.game, (game) => app.send({ do: "pick", game })),
    lobby.options.filter(({ kind }) => kind !== "seats").map(option),
    picker("Timer", timers, String(lobby.timer_s), (value) => app.send({ do: "timer", timer_s: Number(value) })),
    rivals(app, lobby),
  );
}

function rivals(app, { rivals, rival_kinds }) {
  const set = (changed) => app.send({ do: "rivals", rivals: changed });
  const level = rivals[0]?.level ?? "medium";
  const levels = LEVELS.map((value) => ({ value, label: value }));
  return [
    rivals.length > 0 && picker("Rivals", levels, level, (level) => set(rivals.map(({ kind }) => ({ kind, level })))),
    h(
      "div.pair",
      Object.keys(rival_kinds).map((kind) => button(`Add ${kind}`, () => set([...rivals, { kind, level }]))),
      rivals.length > 0 && button("One fewer", () => set(rivals.slice(0, -1))),
    ),
  ];
}

function picker(label, choices, value, picked) {
  const listed = choices.some((choice) => choice.value === value) ? choices : [...choices, { value, label: value }];
  // It goes back to the table's value, and moves only once the table has agreed.
  const onchange = ({ target }) => {
    picked(target.value);
    target.value = value;
  };
  const options = listed.map((choice) => h("option", { value: choice.value, selected: choice.value === value }, choice.label));
  return h("label.picker", { key: label }, label, h("select", { key: value, "aria-label": label, onchange }, options));
}
