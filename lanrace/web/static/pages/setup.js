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
    lobby.options.map((option) =>
      setting(option.label, option.kind === "seats" ? byPerson(lobby, option) : wordsFor(option, valueOf(lobby, option))),
    ),
    setting("Timer", timerWords(lobby.timer_s)),
  );
}

export function setup(app, lobby) {
  const games = lobby.games.map(({ name, title }) => ({ value: name, label: title }));
  const option = (each) =>
    each.kind === "seats"
      ? h(
          "div.setting",
          h("div.picker", each.label, h("button.button", { onclick: () => app.openSheet("people") }, byPerson(lobby, each))),
          h("p.hint", each.help),
        )
      : optionPicker(app, each, valueOf(lobby, each));
  const setTimer = (value) => app.send({ do: "timer", timer_s: Number(value) });
  return h(
    "div.setup",
    picker("Game", games, lobby.game, (game) => app.send({ do: "pick", game })),
    lobby.options.map(option),
    picker("Timer", timerChoices(), String(lobby.timer_s), setTimer, "The longest wait for a choice. Then a safe move is played."),
    rivals(app, lobby),
  );
}

function rivals(app, { rivals, rival_kinds }) {
  const set = (changed) => app.send({ do: "rivals", rivals: changed });
  const level = rivals[0]?.level ?? "medium";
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
  return [picker(option.label, choicesOf(option), value, picked, help), option.prefix && fromAWord(option, picked)];
}

function fromAWord({ label, prefix }, picked) {
  const onsubmit = (event) => {
    event.preventDefault();
    picked(prefix + event.target.elements.word.value.trim());
    event.target.reset();
  };
  const words = `${label} from a word`;
  const field = { name: "word", required: true, maxlength: 40, autocomplete: "off", autocapitalize: "none" };
  return h("form.say", { onsubmit }, h("input", { ...field, placeholder: words, "aria-label": words }), h("button.button", "Make"));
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
