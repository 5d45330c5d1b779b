// What each cart brings to the race: its upgrades and its handicap.

import { h, seatName } from "../../kit.js";
import { _ } from "../../words.js";

/** @param {import("../../../types/carts").Racer} cart */
export function upgradeNames({ upgrades, kept }) {
  return upgrades.map((each, n) => h("span.upgrade-name", { class: { kept: n < kept }, title: each.words }, each.name));
}

/** @param {import("../../../types/app").BoardView<import("../../../types/carts").Board>} view */
export function garage(view) {
  const carts = view.board.carts.filter((cart) => cart.upgrades.length > 0 || cart.handicap);
  const rows = carts.map((cart) =>
    h("li", seatName(view, cart.seat), upgradeNames(cart), cart.handicap && h("span.true", _("Handicap: {helps}", { helps: cart.handicap }))),
  );
  return rows.length > 0 && h("ul.garage", { "aria-label": _("Upgrades and handicaps") }, rows);
}
