// What this person has opened over the table: pages, questions and a replay, the latest on top.
// The laptop is told which pages are open, and sends each again whenever it changes.

import { send } from "./laptop.js";

/** @import { PageAction, Page, PageReply } from "../types/messages" */
/** @import { Replay } from "./replay.js" */

/**
 * @typedef {object} Layer
 * @property {string[]} address
 * @property {Page} [page] Once the laptop has sent it.
 * @property {string} [trouble] Why the laptop could not.
 * @property {PageAction} [asking] An action that waits for a yes, or for a line of text.
 * @property {Replay} [replay]
 */

/** The browser draws these with no page from the laptop. */
const OWN = ["rules", "invite", "log", "ending", "volumes", "ask", "replay", "lesson", "editor"];
/** The laptop follows no more than this many. */
const MOST_PAGES = 10;

/** @param {Layer} layer */
const fromLaptop = ({ address }) => !OWN.includes(address[0]);
/** @param {Layer} layer */
const fillsScreen = ({ address, replay, page }) => Boolean(replay) || address[0] === "editor" || page?.kind === "podium";
/** @param {Layer} layer */
export const keyOf = ({ address }) => JSON.stringify(address);

export class Layers {
  /** @type {Layer[]} */
  open = [];
  /** @type {Layer[]} What is drawn. It stays as it was while the top page is on its way, so nothing flickers. */
  shown = [];
  /** @type {Layer[]} Pages that are followed without being open. */
  standing = [];
  followed = "[]";

  /** The replay, editor or podium that stands in place of the table. */
  get full() {
    return this.shown.filter(fillsScreen).pop();
  }

  get sheet() {
    const top = this.shown[this.shown.length - 1];
    return top && !fillsScreen(top) ? top : undefined;
  }

  /** @param {string} name */
  has(name) {
    return this.open.some(({ address }) => address[0] === name);
  }

  /**
   * A page that is open already is gone back to.
   * @param {Layer} layer
   */
  add(layer) {
    const at = this.open.findIndex((each) => keyOf(each) === keyOf(layer));
    if (at >= 0) this.closeDownTo(at + 1);
    else this.open.push({ page: this.atHand(layer.address[0]), ...layer });
  }

  /** @param {string[][]} addresses Of pages that are drawn as a part of another, or must be at hand when the table has closed. */
  keepAtHand(addresses) {
    this.standing = addresses.map((address) => this.standing.find((each) => keyOf(each) === keyOf({ address })) ?? { address });
  }

  /** @param {string} name */
  atHand(name) {
    return this.standing.find(({ address }) => address[0] === name)?.page;
  }

  /** @param {number} count */
  closeDownTo(count) {
    for (const { replay } of this.open.splice(Math.max(0, count))) replay?.close();
  }

  /** A page that is gone or no longer permitted closes, with any question that it asked. @param {PageReply} reply */
  received({ address, page, why }) {
    const at = this.open.findIndex((each) => keyOf(each) === keyOf({ address }));
    for (const layer of this.standing) if (keyOf(layer) === keyOf({ address })) layer.page = page ?? undefined;
    if (at < 0) return;
    if (page || why) Object.assign(this.open[at], { page: page ?? undefined, trouble: why });
    else this.open.splice(at, this.open[at + 1]?.asking ? 2 : 1);
  }

  /** A new connection knows nothing of what the old one followed. */
  reconnected() {
    this.followed = "[]";
  }

  /**
   * Call before the page is drawn.
   * @param {boolean} seated The laptop sends pages only to those at its table.
   */
  settle(seated) {
    const addresses = [...this.standing, ...this.open.filter(fromLaptop)].map(({ address }) => address).slice(-MOST_PAGES);
    if (seated && JSON.stringify(addresses) !== this.followed) {
      send({ do: "pages", addresses });
      this.followed = JSON.stringify(addresses);
    }
    const top = this.open[this.open.length - 1];
    if (!top || !fromLaptop(top) || top.page || top.trouble) this.shown = [...this.open];
  }
}
