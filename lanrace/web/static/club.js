// What the laptop keeps from night to night. Each part is asked for as its page opens.

/** @import { HistoryReply, InvitationReply, LaddersReply, LeagueReply, Request, ShelfReply, UnreadReply } from "../types/messages" */
/** @typedef {{league?: LeagueReply, history?: HistoryReply, shelf?: ShelfReply, ladders?: LaddersReply, invitation?: InvitationReply}} Parts */

export class Club {
  /** @param {(request: Request) => void} send */
  constructor(send) {
    this.send = send;
    /** @type {Parts} The latest of each, shown while a newer is on its way. */
    this.parts = {};
    /** @type {Record<string, string>} Why a part could not be read. */
    this.troubles = {};
    /** @type {Map<string, string>} */
    this.asked = new Map();
    this.historyPage = 0;
    /** The game whose league is shown, or empty for that of the next game. */
    this.division = "";
  }

  /**
   * Call while drawing. It asks once, and again when the request or the `occasion` changes.
   * @param {Request} request
   * @param {unknown} [occasion]
   */
  need(request, occasion) {
    const key = JSON.stringify([request, occasion]);
    if (this.asked.get(request.do) === key) return;
    this.asked.set(request.do, key);
    delete this.troubles[request.do];
    this.send(request);
  }

  /** Ask afresh for whatever is drawn next. */
  forget() {
    this.asked.clear();
  }

  /** @param {LeagueReply | HistoryReply | ShelfReply | LaddersReply | InvitationReply | UnreadReply} reply */
  received(reply) {
    if (reply.is === "unread") this.troubles[reply.asked] = reply.why;
    else Object.assign(this.parts, { [reply.is]: reply });
  }
}
