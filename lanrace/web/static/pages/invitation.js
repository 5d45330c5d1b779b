// The QR code that seats a phone. It comes over the sealed connection, as only those at the table may see it.

import { h } from "../dom.js";
import { ask } from "../laptop.js";
import { _ } from "../words.js";

/** @import { App } from "../../types/app" */

const BORDER_MODULES = 4;

/** @type {{qr: string[], trouble: string}} */
let code = { qr: [], trouble: "" };
/** @type {{addresses?: string, welcome?: unknown}} */
let askedAt = {};

/**
 * Null while the laptop is on no network. It is asked for again on each connection, and when the laptop's addresses change.
 * @param {App} app
 */
function latestCode({ screen, welcome }) {
  if (!screen || screen.lobby.offline) return null;
  const addresses = screen.lobby.addresses.join();
  if (askedAt.addresses !== addresses || askedAt.welcome !== welcome) {
    askedAt = { addresses, welcome };
    ask("invitation", () => ({ do: "invitation" }), (reply) => (code = "why" in reply ? { qr: [], trouble: reply.why } : { qr: reply.qr, trouble: "" }));
  }
  return code;
}

/** @param {App} app */
export function invitation(app) {
  const { qr, trouble } = latestCode(app) ?? { qr: [], trouble: _("The QR code shows here once the laptop is on a network.") };
  if (trouble) return h("section.invitation.panel", h("p", trouble));
  return h(
    "section.invitation.panel",
    qrCode(qr),
    h("div", h("h2", _("Scan to join")), h("p.dim", _("Any phone on this Wi-Fi. Nothing to install."))),
  );
}

/**
 * During a game it is small, and says nothing of why there is no code.
 * @param {App} app
 */
export function cornerInvitation(app) {
  const qr = latestCode(app)?.qr ?? [];
  return qr.length > 0 && h("div.corner-invitation", h("p", _("Scan to join")), qrCode(qr));
}

/** @param {string[]} rows */
function qrCode(rows) {
  const side = rows.length + 2 * BORDER_MODULES;
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(({ index, 0: { length } }) => `M${index + BORDER_MODULES} ${y + BORDER_MODULES}h${length}v1h-${length}z`),
  );
  return h(
    "svg.qr",
    { viewBox: `0 0 ${side} ${side}`, role: "img", "aria-label": _("The QR code that seats a phone") },
    h("rect", { width: side, height: side, rx: 1.5, fill: "#fff" }),
    h("path", { d: runs.join(""), fill: "#000", "shape-rendering": "crispEdges" }),
  );
}
