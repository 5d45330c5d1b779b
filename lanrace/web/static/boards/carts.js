// The cart race: standings, the road, and one's own dial, boiler and hand.

import { FIGURE, withFigure } from "../figure.js";
import { h } from "../kit.js";
import { _ } from "../words.js";
import { boiler, deck, dial, freeOnly, hand, market, upgrades } from "./carts/dashboard.js";
import { garage } from "./carts/garage.js";
import { road } from "./carts/road.js";
import { reveal, standings } from "./carts/standings.js";

export { example } from "./carts/example.js";

/** What the player has asked to see in place of the usual: "circuit", "deck", "sky" or nothing. */
let asked = "";
let lastStep = "";

function toggle(view, panel) {
  asked = asked === panel ? "" : panel;
  view.redraw();
}

export const keys = { f: (view) => toggle(view, "circuit") };

export function draw(view) {
  const { own, step, sky } = view.board;
  if (step !== lastStep && step === "move" && asked !== "circuit") asked = "";
  lastStep = step;
  return h(
    "div.race",
    { class: { driving: own, drafting: step === "draft" } },
    standings(view),
    h("div.stage", stage(view)),
    own && (step === "draft" ? upgrades(view) : [dial(view), boiler(own), hand(view)]),
    view.tv && sky && conditions(view.board),
  );
}

function stage(view) {
  const { board } = view;
  const racing = board.own !== null && board.focus === view.seat;
  const drafting = board.step === "draft";
  const circuit = asked === "circuit";
  return [
    road(view, { whole: circuit || drafting || !racing }),
    reveal(view) || (racing && !drafting && nextBend(board)),
    drafting && !circuit && market(view),
    asked === "deck" && board.own && deck(board.own, garage(view)),
    asked === "sky" && board.sky && h("div.tray", { tabindex: 0 }, conditions(board)),
    board.own?.free_only && freeOnly(view),
    !view.tv &&
      h(
        "div.switches",
        board.sky && switcher(view, "sky", _("Sky")),
        board.own && !drafting && switcher(view, "deck", _("Deck")),
        (racing || drafting) && switcher(view, "circuit", _("Circuit"), "f"),
      ),
  ];
}

function switcher(view, panel, label, key) {
  return h(
    "button.button",
    { key: panel, "aria-pressed": String(asked === panel), onclick: () => toggle(view, panel) },
    h("span", label, key && [" ", h("kbd", key)]),
  );
}

function nextBend({ next_bend, to_finish }) {
  if (!next_bend) return to_finish > 0 && h("p.sign", withFigure(_("Finish in {spaces}", { spaces: FIGURE }), h("b", to_finish)));
  const { distance, plate } = next_bend;
  return h("p.sign", h("span.limit", plate.limit), withFigure(_("Bend in {spaces}", { spaces: FIGURE }), h("b", distance)));
}

function conditions({ sky, circuit }) {
  const token = ({ name, token_label, token_words }) => h("li", h("b", name ? `${name}, ${token_label}` : token_label), " ", token_words);
  return h("ul.conditions", h("li", h("b", sky.name), " ", sky.words), circuit.bends.filter((bend) => bend.token).map(token));
}
