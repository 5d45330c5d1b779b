// Does what an action of a page says: asks, sends its commands, closes pages and opens one.

import { downloadRecord } from "./download.js";
import { redraw } from "./redraw.js";
import { Replay } from "./replay.js";
import { _ } from "./words.js";

/** @import { App } from "../types/app" */
/** @import { PageAction } from "../types/messages" */

/**
 * @param {App} app
 * @param {PageAction} action
 */
export function take(app, action) {
  const confirm = action.opens?.[0] === "leave" ? leaving() : action.confirm;
  if (confirm || action.entry) app.layers.add({ address: ["ask"], asking: { ...action, confirm } });
  else carryOut(app, action, "");
  redraw();
}

const leaving = () => ({ title: _("Leave the table?"), text: _("Your seat is given up. In a game, a bot finishes for you."), yes: _("Leave") });

/**
 * The person has said yes to the action on the top sheet.
 * @param {App} app
 * @param {PageAction} action
 * @param {string} typed
 */
export function agree(app, action, typed) {
  app.layers.closeDownTo(app.layers.open.length - 1);
  carryOut(app, action, typed);
  redraw();
}

/**
 * @param {App} app
 * @param {PageAction} action
 * @param {string} typed
 */
function carryOut(app, { do: commands = [], entry, then, opens = [] }, typed) {
  commands.forEach((command, index) => {
    const fields = /** @type {Record<string, unknown>} */ ({ ...command });
    const filled = entry && index === commands.length - 1 ? { [entry.field]: `${fields[entry.field] ?? ""}${typed}` } : {};
    app.send({ ...command, ...filled });
  });
  if (then === "back") app.layers.closeDownTo(app.layers.open.length - 1);
  if (then === "table") app.layers.closeDownTo(0);
  if (opens.length > 0) open(app, opens);
}

/**
 * @param {App} app
 * @param {string[]} address
 */
function open(app, address) {
  const [name, id] = address;
  const number = id === undefined ? null : Number(id);
  if (name === "leave") app.leave();
  else if (name === "record") downloadRecord(number, number === null ? (app.screen?.result?.fingerprint ?? "game") : `game-${number}`, (why) => app.refused(why));
  else if (name === "replay") app.layers.add({ address, replay: new Replay(number, null) });
  else if (name === "lesson") app.layers.add({ address, replay: new Replay(null, number) });
  else app.layers.add({ address });
  if (name === "rules") app.send({ do: "help" });
}
