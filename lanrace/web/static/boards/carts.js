// The cart race: standings, the road, and one's own dial, boiler and hand.

import { h } from "../kit.js";
import { boiler, deck, dial, hand, market } from "./carts/dashboard.js";
import { road } from "./carts/road.js";
import { reveal, standings } from "./carts/standings.js";

/** What the player has asked to see in place of the usual: "circuit", "deck" or nothing. */
let asked = "";

function toggle(view, panel) {
  asked = asked === panel ? "" : panel;
  view.redraw();
}

export const keys = { f: (view) => toggle(view, "circuit") };

export function draw(view) {
  const { own, step } = view.board;
  if (step === "move" && asked === "deck") asked = "";
  return h(
    "div.race",
    { class: { driving: own } },
    standings(view),
    h("div.stage", stage(view)),
    own && [dial(view), boiler(own), hand(view)],
  );
}

function stage(view) {
  const { board } = view;
  const racing = board.own !== null && board.focus === view.seat;
  const drafting = board.step === "draft";
  const circuit = asked === "circuit";
  const switcher = (panel, label, key) =>
    h(
      "button.button",
      { key: panel, "aria-pressed": String(asked === panel), onclick: () => toggle(view, panel) },
      h("span", label, key && [" ", h("kbd", key)]),
    );
  return [
    road(view, { whole: circuit || drafting || !racing }),
    h("div.signs", racing && !drafting && nextBend(board), board.sky && sky(board.sky, circuit || view.tv)),
    (circuit || view.tv) && tokens(board.circuit),
    reveal(view),
    drafting && !circuit && market(view),
    asked === "deck" && board.own && deck(board.own),
    !view.tv &&
      h(
        "div.switches",
        board.own && !drafting && switcher("deck", "Deck"),
        (racing || drafting) && switcher("circuit", "Circuit", "f"),
      ),
  ];
}

function nextBend({ next_bend, to_finish }) {
  if (!next_bend) return to_finish > 0 && h("p.sign", "Finish in ", h("b", to_finish));
  const { distance, plate } = next_bend;
  return h("p.sign", h("span.limit", plate.limit), "Bend in ", h("b", distance));
}

function sky({ name, words }, explained) {
  return h("p.sign.sky", { title: words }, h("b", name), explained && [": ", words]);
}

function tokens({ bends }) {
  const marked = bends.filter((bend) => bend.token);
  return marked.length > 0 && h("ul.tokens", marked.map((bend) => h("li", h("b", bend.token_label), ": ", bend.token_words)));
}
