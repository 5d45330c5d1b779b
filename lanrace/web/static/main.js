// The page's state: the latest screen from the laptop, and the little that only this browser knows.

import { boardModule } from "./boards.js";
import { Countdown, HURRY_MS, RaceClock } from "./clocks.js";
import { render } from "./dom.js";
import { listenToKeys } from "./keyboard.js";
import { letterSeats } from "./kit.js";
import { Link } from "./link.js";
import { recall, remember } from "./memory.js";
import { page } from "./pages/page.js";
import { play } from "./sound.js";

const TOAST_MS = 5000;
const RESULT_DEAF_MS = 1000;

class App {
  base = location.pathname.replace(/\/$/, "");
  tv = this.base.startsWith("/tv/");
  status = "opening";
  door = null;
  welcome = null;
  screen = null;
  topics = [];
  sheet = null;
  toast = null;
  muted = recall("muted") === "yes";
  board = null;
  boardSize = { width: innerWidth, height: innerHeight };
  raceClock = new RaceClock((race, clock_ms) => this.send({ do: "clock", race, clock_ms }));
  countdown = new Countdown(() => this.tick());
  sizes = new ResizeObserver(([{ contentRect }]) => this.resized(contentRect));
  link = new Link(this.base, {
    hello: () => ({ do: "hello", token: recall(`token ${this.base}`), speaks: 2 }),
    received: (reply) => this.received(reply),
    changed: (status) => this.change({ status }),
  });

  send(request) {
    this.link.send(request);
  }

  press(action) {
    this.send({ do: "press", action, clock_ms: this.raceClock.ms() ?? 0 });
  }

  /** A tap meant for the last move must not sweep the result away. */
  dismissResult() {
    if (performance.now() - this.resultSince > RESULT_DEAF_MS) this.send({ do: "dismiss" });
  }

  leave() {
    this.send({ do: "leave" });
    remember(`token ${this.base}`, "");
    this.link.open();
  }

  toggleSound() {
    remember("muted", this.muted ? "" : "yes");
    this.change({ muted: !this.muted });
    this.sound("turn");
  }

  openSheet(sheet) {
    if (sheet === "help") this.send({ do: "help" });
    this.change({ sheet });
  }

  received(reply) {
    if (reply.is === "door") this.change({ door: reply, screen: null, sheet: null });
    else if (reply.is === "welcome") this.welcomed(reply);
    else if (reply.is === "show") this.show(reply);
    else if (reply.is === "topics") this.change({ topics: reply.topics });
    else if (reply.is === "notice") this.announce(reply.text, "notice");
  }

  welcomed(welcome) {
    this.welcome = welcome;
    this.firstScreen = true;
    if (!this.tv) remember(`token ${this.base}`, welcome.token);
  }

  show({ screen }) {
    const before = this.screen;
    if (this.firstScreen) this.raceClock.carry(screen.playing);
    if (startsSomething(before?.playing, screen.playing)) this.sheet = null;
    if (screen.result && !before?.result) this.resultSince = performance.now();
    const heard = before?.log.at(-1)?.number ?? -1;
    const news = this.firstScreen ? [] : screen.log.filter((line) => line.number > heard);
    this.countdown.set(screen.playing);
    letterSeats(screen.playing?.seats ?? []);
    this.change({ screen, door: null, firstScreen: false });
    this.sound(news.findLast((line) => line.sound)?.sound);
    const urgent = news.findLast((line) => line.kind === "chat" || line.kind === "alarm");
    if (urgent && this.board && !this.tv && this.sheet !== "log") this.announce(urgent.text, urgent.kind);
  }

  announce(text, kind) {
    clearTimeout(this.toastTimer);
    this.toastTimer = setTimeout(() => this.change({ toast: null }), TOAST_MS);
    this.change({ toast: { text, kind } });
  }

  sound(cue) {
    if (cue && !this.muted) play(cue);
  }

  tick() {
    if (this.countdown.leftMs() < HURRY_MS && this.status === "up") this.sound("tick");
    this.draw();
  }

  resized({ width, height }) {
    if (width > 0) this.change({ boardSize: { width, height } });
  }

  change(fields) {
    Object.assign(this, fields);
    this.draw();
  }

  draw() {
    const { lobby, playing, result, closed } = this.screen ?? {};
    const module = lobby && boardModule(playing?.game ?? lobby.game, () => this.draw());
    this.board = playing && !result && !closed && this.status !== "replaced" ? module : null;
    this.raceClock.showing(this.board && playing, () => render(document.getElementById("app"), page(this)));
    const box = document.querySelector(".board");
    if (box === this.box) return;
    this.box = box;
    this.sizes.disconnect();
    if (box) this.sizes.observe(box);
  }
}

/** A new game or race must not begin behind a sheet. */
function startsSomething(before, playing) {
  return playing && (!before || (playing.race !== null && playing.race !== before.race));
}

const app = new App();
document.documentElement.classList.toggle("tv", app.tv);
listenToKeys(app);
app.draw();
app.link.open();
