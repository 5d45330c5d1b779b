// The first page: type a name and sit down.

import { h } from "../dom.js";
import { recall, remember } from "../memory.js";
import { claims } from "./claim.js";
import { named } from "./colours.js";
import { notices } from "./notices.js";
import { emblem, TRUST } from "./parts.js";

const MOST_BUTTONS = 8;

export function door(app) {
  const { regulars } = app.door;
  const onsubmit = (event) => {
    event.preventDefault();
    const { player, guided } = event.target.elements;
    remember("name", player.value);
    app.send({ do: "sit", name: player.value, guided: guided.checked, watching: event.submitter?.name === "watch" });
  };
  const sitAs = ({ name }) => ({ currentTarget: { form } }) => {
    form.elements.player.value = name;
    form.querySelector(".primary").click();
  };
  const regular = (each) => h("button.button", { type: "button", key: each.name, onclick: sitAs(each) }, named(each));
  const field = { name: "player", required: true, maxlength: app.door.max_name_chars, autocomplete: "nickname" };
  return h(
    "main.door.page",
    h("div.hero", emblem(), h("h1", "lanrace"), h("p", "You are invited to ", h("bdi", app.door.table))),
    claims(app, app.door),
    h(
      "form.panel",
      { onsubmit },
      notices(app),
      regulars.length > 0 && [h("h2", "Played here before?"), h("div.regulars", regulars.slice(0, MOST_BUTTONS).map(regular))],
      h("label.field", "Your name", h("input", { ...field, value: recall("name"), enterkeyhint: "go", list: "regulars" })),
      h("datalist", { id: "regulars" }, regulars.map(({ name }) => h("option", { value: name }))),
      h("label.tick", h("input", { type: "checkbox", name: "guided" }), "I am new: coach me"),
      h("div.pair", h("button.button.primary", "Take a seat"), h("button.button", { name: "watch" }, "Just watch")),
      h("p.trust.dim", TRUST),
    ),
  );
}
