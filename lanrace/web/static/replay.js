// A past game being watched on this page alone. The laptop sends one moment at a time.

import { ask } from "./laptop.js";

/** @import { MomentReply, MomentRequest, ReplayRequest } from "../types/messages" */

const LEAST_HOLD_MS = 700;
const SPEEDS = [1, 2, 4];

export class Replay {
  /** @type {MomentReply | null} */
  shown = null;
  trouble = "";
  moment = 0;
  /** @type {number | null} */
  seat = null;
  speed = SPEEDS[0];
  timer = 0;
  awaiting = false;
  closed = false;

  /**
   * @param {number | null} number An `id` from the history, or null for this table's last game.
   * @param {number | null} lesson The lesson of the review to open it at.
   */
  constructor(number, lesson) {
    this.number = number;
    this.lesson = lesson;
    this.running = lesson === null;
    this.open();
  }

  open() {
    this.request({ do: "replay", number: this.number, moment: this.moment, seat: this.seat, lesson: this.lesson });
  }

  toLesson() {
    this.running = false;
    this.open();
  }

  close() {
    this.closed = true;
    clearTimeout(this.timer);
  }

  /** One request at a time, however fast the slider is dragged. */
  fetch() {
    if (!this.awaiting) this.request({ do: "moment", moment: this.moment, seat: this.seat });
  }

  /** @param {ReplayRequest | MomentRequest} request */
  request(request) {
    clearTimeout(this.timer);
    this.awaiting = true;
    ask("moment", () => request, (reply) => {
      this.awaiting = false;
      if (this.closed) return;
      if (!("why" in reply)) this.received(reply, request.moment !== this.moment || request.seat !== this.seat);
      else if (request.do === "moment") this.open(); // A new connection has no replay open.
      else this.trouble = reply.why;
    });
  }

  /**
   * @param {MomentReply} reply
   * @param {boolean} outdated Whether another moment or seat has been chosen meanwhile.
   */
  received(reply, outdated) {
    this.shown = reply;
    if (outdated) return this.fetch();
    if (reply.lesson) Object.assign(this, { moment: reply.moment, seat: reply.playing.seat });
    if (reply.result) this.running = false;
    if (!this.running) return;
    const next = () => {
      this.moment += 1;
      this.fetch();
    };
    this.timer = setTimeout(next, Math.max(LEAST_HOLD_MS, reply.hold_ms) / this.speed);
  }

  /** @param {number} moment */
  goTo(moment) {
    this.running = false;
    this.moment = Math.max(0, Math.min(moment, (this.shown?.moments ?? 1) - 1));
    this.fetch();
  }

  /** @param {number | null} seat */
  seeAs(seat) {
    this.seat = seat;
    this.fetch();
  }

  toggle() {
    const running = !this.running;
    if (running) this.goTo(this.shown?.result ? 0 : this.moment + 1);
    else clearTimeout(this.timer);
    this.running = running;
  }

  faster() {
    this.speed = SPEEDS[(SPEEDS.indexOf(this.speed) + 1) % SPEEDS.length];
  }
}
