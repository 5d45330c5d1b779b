// The two clocks that a page keeps between screens.

const REPORT_MS = 50;
export const HURRY_MS = 5000;

const raceOf = (playing) => (playing?.race == null ? null : `${playing.fingerprint} ${playing.race}`);

/** Times a race on this screen, from the moment that it is drawn. It stands still during a pause. */
export class RaceClock {
  constructor(report) {
    Object.assign(this, { report, race: null, bankedMs: 0, since: null, carried: null });
  }

  /** For a new socket's first screen: a race that is under way carries on, so a reload gains nothing. */
  carry(playing) {
    this.carried = { race: raceOf(playing), elapsedMs: playing?.race_ms };
  }

  /** Calls `draw`, which puts `playing` on the screen. Time spent drawing a new race is not counted. */
  showing(playing, draw) {
    const race = raceOf(playing);
    if (race !== this.race) this.stopAt(0);
    this.race = race;
    if (race !== null && this.carried?.race === race) {
      this.stopAt(Math.max(this.ms(), this.carried.elapsedMs));
      this.carried = null;
    }
    if (race !== null && playing.pause) this.stopAt(this.ms());
    draw();
    if (race === null || playing.pause || this.since !== null) return;
    this.since = performance.now();
    if (playing.seat !== null) this.reporter = setInterval(() => this.report(playing.race, this.ms()), REPORT_MS);
  }

  ms() {
    if (this.race === null) return null;
    return Math.floor(this.bankedMs + (this.since === null ? 0 : performance.now() - this.since));
  }

  stopAt(ms) {
    clearInterval(this.reporter);
    this.bankedMs = ms;
    this.since = null;
  }
}

/** Counts down the time for a choice. `ticked` is called as each second passes. */
export class Countdown {
  constructor(ticked) {
    Object.assign(this, { ticked, givenMs: null, fullMs: 0 });
  }

  set(playing) {
    const givenMs = playing?.timer_ms ?? null;
    if (this.givenMs === null || givenMs > this.leftMs() + 1000) this.fullMs = givenMs;
    Object.assign(this, { givenMs, at: performance.now(), paused: Boolean(playing?.pause) });
    this.schedule();
  }

  leftMs() {
    if (this.givenMs === null) return null;
    return Math.max(0, this.givenMs - (this.paused ? 0 : performance.now() - this.at));
  }

  schedule() {
    clearTimeout(this.next);
    if (this.paused || !this.leftMs()) return;
    this.next = setTimeout(() => {
      this.schedule();
      this.ticked();
    }, (this.leftMs() % 1000) + 10);
  }
}
