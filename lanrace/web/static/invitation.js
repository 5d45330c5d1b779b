// Asks the laptop for the QR code that seats a phone, and again whenever the laptop's addresses change.

/** @import { InvitationReply, Request, UnreadReply } from "../types/messages" */

export class Invitation {
  /** @param {(request: Request) => void} send */
  constructor(send) {
    this.send = send;
    /** @type {string | null} */
    this.askedAt = null;
    /** @type {{qr: string[], trouble: string}} */
    this.latest = { qr: [], trouble: "" };
  }

  /**
   * Call while drawing.
   * @param {string[]} addresses
   */
  at(addresses) {
    if (this.askedAt !== addresses.join()) this.send({ do: "invitation" });
    this.askedAt = addresses.join();
    return this.latest;
  }

  forget() {
    this.askedAt = null;
  }

  /** @param {InvitationReply | UnreadReply} reply */
  received(reply) {
    this.latest = reply.is === "unread" ? { qr: [], trouble: reply.why } : { qr: reply.qr, trouble: "" };
  }
}
