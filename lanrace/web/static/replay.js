// A past game being watched on this page alone. The laptop sends one moment at a time.

/** @import { MomentReply, Request, UnreadReply } from "../types/messages" */

const LEAST_HOLD_MS = 700;
export const SPEEDS = [1, 2, 4];

export class Replay {
  /**
   * @param {number | null} number
   * @param {(request: Request) => void} send
   * @param {number | null} lesson
   */
  constructor(number, send, lesson) {
    this.lesson = lesson;
    this.number = number;
    this.send = send;
    /** @type {MomentReply | null} */
    this.shown = null;
    this.trouble = "";
    this.moment = 0;
    /** @type {number | null} */
    this.seat = null;
    this.running = lesson === null;
    this.speed = SPEEDS[0];
    this.timer = 0;
    this.awaiting = false;
    this.outdated = false;
    this.open();
  }

  /** Again on each new socket, which knows nothing of the last. */
  open() {
    this.awaiting = true;
    this.send({ do: "replay", number: this.number, moment: this.moment, seat: this.seat, lesson: this.lesson });
  }

  toLesson() {
    Object.assign(this, { running: false, outdated: false });
    clearTimeout(this.timer);
    this.open();
  }

  close() {
    clearTimeout(this.timer);
  }

  /** @param {MomentReply | UnreadReply} reply */
  received(reply) {
    if (reply.is === "unread") this.trouble = reply.why;
    if (reply.is === "unread" || reply.number !== this.number) return;
    Object.assign(this, { shown: reply, trouble: "", awaiting: false });
    if (reply.lesson && !this.outdated) Object.assign(this, { moment: reply.moment, seat: reply.playing.seat });
    if (this.outdated) this.fetch();
    else if (reply.result) this.running = false;
    else this.schedule();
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

  schedule() {
    if (!this.running || !this.shown) return;
    const next = () => {
      this.moment += 1;
      this.fetch();
    };
    clearTimeout(this.timer);
    this.timer = setTimeout(next, Math.max(LEAST_HOLD_MS, this.shown.hold_ms) / this.speed);
  }

  /** One request at a time, however fast the slider is dragged. */
  fetch() {
    clearTimeout(this.timer);
    this.outdated = this.awaiting;
    if (this.awaiting) return;
    this.awaiting = true;
    this.send({ do: "moment", moment: this.moment, seat: this.seat });
  }
}
