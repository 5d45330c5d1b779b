// The first page: type a name and sit down.

import { h } from "../dom.js";
import { recall, remember } from "../memory.js";
import { claims } from "./claim.js";
import { notices } from "./notices.js";
import { emblem, TRUST } from "./parts.js";

export function door(app) {
  const onsubmit = (event) => {
    event.preventDefault();
    const { player, guided } = event.target.elements;
    remember("name", player.value);
    app.send({ do: "sit", name: player.value, guided: guided.checked, watching: event.submitter?.name === "watch" });
  };
  const field = { name: "player", required: true, maxlength: app.door.max_name_chars, autocomplete: "nickname" };
  return h(
    "main.door.page",
    h("div.hero", emblem(), h("h1", "lanrace"), h("p", "You are invited to ", h("bdi", app.door.table))),
    claims(app, app.door),
    h(
      "form.panel",
      { onsubmit },
      notices(app),
      h("label.field", "Your name", h("input", { ...field, value: recall("name"), enterkeyhint: "go" })),
      h("label.tick", h("input", { type: "checkbox", name: "guided" }), "I am new: coach me"),
      h("div.pair", h("button.button.primary", "Take a seat"), h("button.button", { name: "watch" }, "Just watch")),
      h("p.trust.dim", TRUST),
    ),
  );
}
