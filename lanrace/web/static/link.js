// The socket to the laptop, which comes back by itself after a locked screen or a lost signal.

import { Connection } from "./connection.js";

const REPLACED = 4000;
const PING_MS = 700;
/** A ping unanswered for this long is told to the player, though the link is given longer to recover. */
const QUIET_MS = 1600;
const SILENCE_MS = 8000;
const WAKE_MS = 2500;
/** A laptop that stays out of reach for this long may have a new address. */
const OUT_OF_REACH_MS = 15000;
const RETRY_MS = [200, 500, 1000, 2000];

export class Link {
  /** `changed` is told "up", "down", or "replaced" once another page has taken this seat. */
  constructor({ hello, received, changed }) {
    Object.assign(this, { hello, received, changed, socket: null, failures: 0, replaced: false });
    this.pingWhenSilent();
    document.addEventListener("visibilitychange", () => document.hidden || this.wake());
    addEventListener("online", () => this.wake());
  }

  open() {
    this.drop();
    this.replaced = false;
    this.socket = new Connection({
      opened: () => this.send(this.hello()),
      heard: (reply) => this.heard(reply),
      lost: (code) => this.lost(code),
    });
    this.up = false;
    this.expectWithin(SILENCE_MS);
  }

  send(request) {
    this.socket?.send(request);
  }

  heard(reply) {
    this.pingWhenSilent();
    this.stopExpecting();
    this.failures = 0;
    clearTimeout(this.reach);
    Object.assign(this, { reach: null, outOfReach: false });
    if (!this.up) this.changed("up");
    this.up = true;
    this.received(reply);
  }

  /** Any reply shows that the link is alive, so it puts the next ping off. */
  pingWhenSilent() {
    clearInterval(this.pinging);
    this.pinging = setInterval(() => this.ping(SILENCE_MS), PING_MS);
  }

  ping(patienceMs) {
    if (!this.socket?.open || this.overdue) return;
    this.send({ do: "ping" });
    this.quiet = setTimeout(() => {
      this.up = false;
      this.changed("down");
    }, QUIET_MS);
    this.expectWithin(patienceMs);
  }

  expectWithin(patienceMs) {
    this.overdue ??= setTimeout(() => this.lost(), patienceMs);
  }

  stopExpecting() {
    clearTimeout(this.overdue);
    clearTimeout(this.quiet);
    this.overdue = null;
  }

  // After a sleep a socket can look open and be dead.
  wake() {
    if (this.replaced) return;
    if (!this.socket?.open) return this.open();
    this.stopExpecting();
    this.ping(WAKE_MS);
  }

  lost(code) {
    this.drop();
    this.replaced = code === REPLACED;
    this.changed(this.replaced ? "replaced" : "down");
    if (this.replaced) return;
    this.reach ??= setTimeout(() => {
      this.outOfReach = true;
      this.changed("down");
    }, OUT_OF_REACH_MS);
    this.retry = setTimeout(() => this.open(), RETRY_MS[Math.min(this.failures++, RETRY_MS.length - 1)]);
  }

  drop() {
    clearTimeout(this.retry);
    this.stopExpecting();
    this.socket?.close();
    this.socket = null;
  }
}
