// The pages before a seat: being let in, typing a name, and saying which person of that name one is.

import { badge, h } from "../kit.js";
import { recall, remember } from "../memory.js";
import { thenRedraw } from "../redraw.js";
import { _ } from "../words.js";
import { languagePicker } from "./language.js";
import { notices } from "./notices.js";
import { button, emblem, named, submitting } from "./parts.js";

/** @import { App } from "../../types/app" */
/** @import { DoorReply, NamesakesReply, SitRequest } from "../../types/messages" */

const MOST_BUTTONS = 8;

/** @type {Omit<SitRequest, "do">} It is sent again with the answer, if the laptop asks which person of that name this is. */
let lastWish = { name: "" };

/**
 * @param {App} app
 * @param {typeof lastWish} wish
 */
function sit(app, wish) {
  lastWish = wish;
  remember("name", wish.name);
  app.send({ do: "sit", ask: true, ...wish });
}

/**
 * @param {App} app
 * @param {DoorReply} reply
 */
export function door(app, reply) {
  const invited = !reply.shut && h("p", _("You are invited to"), " ", h("bdi", reply.table));
  const body = reply.shut ? shutDoor(app, reply) : app.namesakes ? namesakes(app, app.namesakes) : [claims(app, reply), seatForm(app, reply)];
  return h("main.door.page", h("div.hero", emblem(), h("h1", "lanrace"), invited), body, languagePicker(app));
}

/** @param {DoorReply} reply */
function nameField({ max_name_chars, shut }) {
  const field = { name: "player", required: true, maxlength: max_name_chars, autocomplete: "nickname", enterkeyhint: "go" };
  return h("label.field", _("Your name"), h("input", { ...field, value: recall("name"), list: !shut && "regulars" }));
}

/**
 * @param {App} app
 * @param {DoorReply} reply
 */
function seatForm(app, reply) {
  const people = [...reply.own.map((each) => ({ ...each, label: each.name })), ...reply.regulars];
  /** @param {{id: string, name: string, label: string, colour: number | null, avatar: number | null}} person */
  const choice = ({ id, name, label, colour, avatar }) => {
    /** @param {{currentTarget: {form: HTMLFormElement}}} event */
    const onclick = ({ currentTarget }) => sit(app, { name, person: id, ...wishesIn(currentTarget.form) });
    return h("button.button", { type: "button", key: id, onclick }, named({ name: label, colour, avatar }));
  };
  const onsubmit = submitting((filled, submitter) => sit(app, { name: filled.player.value, ...wishesIn(filled), watching: submitter?.getAttribute("name") === "watch" }));
  return h(
    "form.panel",
    { key: "seat", onsubmit },
    notices(app),
    people.length > 0 && [h("h2", _("Played here before?")), h("div.regulars", people.slice(0, MOST_BUTTONS).map(choice))],
    nameField(reply),
    h("datalist", { id: "regulars" }, [...new Set(people.map(({ name }) => name))].map((value) => h("option", { value }))),
    avatarField(reply),
    h("label.tick", h("input", { type: "checkbox", name: "guided" }), _("I am new: coach me")),
    h("div.pair", h("button.button.primary", _("Take a seat")), h("button.button", { name: "watch" }, _("Just watch"))),
  );
}

/** @param {HTMLFormElement} filled */
function wishesIn(filled) {
  const avatar = new FormData(filled).get("avatar");
  return { guided: filled.guided.checked, ...(avatar === null ? {} : { avatar: Number(avatar) }) };
}

/** @param {DoorReply} reply */
function avatarField({ avatars }) {
  /** @param {DoorReply["avatars"][number]} free */
  const choice = ({ avatar, name }) => h("li", { key: avatar, role: "none" }, h("label", h("input", { type: "radio", name: "avatar", value: avatar, "aria-label": name }), badge({ avatar })));
  const heading = _("Who will you be?");
  return avatars.length > 0 && h("div.field", heading, h("div.swipe", h("ul.avatars", { role: "radiogroup", "aria-label": heading }, avatars.map(choice))));
}

/**
 * Taking back a seat from another browser or phone.
 * @param {App} app
 * @param {DoorReply} reply
 */
function claims(app, { away }) {
  if (away.length === 0) return null;
  return h(
    "section.claims.panel",
    h("h2", _("Lost your seat?")),
    h("p.hint", _("Get your seat and score back. Someone at the table confirms it.")),
    away.map(({ id, name, avatar }) => h("button.button", { key: id, onclick: () => app.send({ do: "claim", person: id }) }, named({ name: _("I am {name}", { name }), avatar }))),
  );
}

/**
 * @param {App} app
 * @param {NamesakesReply} question
 */
function namesakes(app, { name, people }) {
  /** @param {string} person One of the namesakes, or empty for someone new. */
  const answer = (person) => () => sit(app, { ...lastWish, person });
  const [first] = people;
  const single = people.length === 1;
  /** @type {Record<string, string>} */
  const notes = { regular: _("played here before"), away: _("is away from the table"), left: _("left the table") };
  /** @param {NamesakesReply["people"][number]} person */
  const choice = (person) =>
    h("button.button", { key: person.id, onclick: answer(person.id) }, named(person), h("small", notes[person.state]));
  return h(
    "section.asking.panel",
    notices(app),
    h("h2", h("bdi", single ? questionAbout(first) : _("Which {name} are you?", { name }))),
    people.some(({ state }) => state !== "regular") && h("p.hint", _("Get your seat and score back. Someone at the table confirms it.")),
    single ? button(_("Yes, that is me"), answer(first.id), "primary") : people.map(choice),
    button(single ? _("No, I am someone else") : _("None of these"), answer("")),
    button(_("Back"), thenRedraw(() => (app.namesakes = null))),
  );
}

/** @param {NamesakesReply["people"][number]} person */
function questionAbout({ name, state }) {
  if (state === "regular") return _("Are you the {name} who played before?", { name });
  return state === "away" ? _("{name} is away from the table. Is that you?", { name }) : _("{name} left the table. Is that you?", { name });
}

/**
 * @param {App} app
 * @param {DoorReply} reply
 */
function shutDoor(app, reply) {
  if (reply.shut === "removed") {
    return h("section.asking.panel", h("h2", _("You were removed from this table")), h("p", _("The organiser can let you back.")));
  }
  const locked = reply.shut === "locked";
  const codeField = { name: "code", required: true, autocomplete: "off", autocapitalize: "none", spellcheck: "false", enterkeyhint: "go" };
  // A TV shows no notices elsewhere, but must say that a code was wrong.
  const refusals = app.tv ? app.shownNotices.map(({ text }) => h("p", { role: "alert" }, text)) : notices(app);
  const heading = [h("h2", locked ? _("This table is locked") : _("Ask the organiser to let you in")), refusals];
  const byCode = h(
    "form.panel.asking",
    { key: "code", onsubmit: submitting(({ code }) => app.send({ do: "code", code: code.value })) },
    heading,
    h("label.field", _("The table's code"), h("input", codeField)),
    h("button.button.primary", _("Come in")),
  );
  const lead = locked ? h("h2", _("No code?")) : heading;
  return [locked && byCode, knockForm(app, reply, lead)];
}

/**
 * A new connection drops this one's knock, and a TV's knocks by itself.
 * @param {App} app
 * @param {DoorReply} reply
 * @param {unknown} heading
 */
function knockForm(app, reply, heading) {
  const reconnect = () => app.link.open();
  if (reply.knocking) {
    const waiting = h("p", { role: "status" }, h("span.spinner"), " ", _("The table is being asked to let you in."));
    return h("section.asking.panel", heading, waiting, !app.tv && button(_("Cancel"), reconnect));
  }
  if (app.tv) return h("section.asking.panel", heading, button(_("Ask again"), reconnect));
  const ask = h("button.button", { class: { primary: reply.shut !== "locked" } }, _("Ask to come in"));
  return h("form.panel.asking", { key: "knock", onsubmit: submitting(({ player }) => sit(app, { name: player.value })) }, heading, nameField(reply), ask);
}
