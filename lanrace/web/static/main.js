// The page's state: the latest screen from the laptop, and the little that only this browser knows.

import { take } from "./actions.js";
import { stayAwake } from "./awake.js";
import { BackButton } from "./back-button.js";
import { boardModule, boardView } from "./boards.js";
import { Ceremony } from "./ceremony.js";
import { Countdown, HURRY_MS, RaceClock } from "./clocks.js";
import { Commentary } from "./commentary.js";
import { Cues } from "./cues.js";
import { BASE } from "./dial.js";
import { render } from "./dom.js";
import { Echo } from "./echo.js";
import { credentials, keepCredentials } from "./entrance.js";
import { Exhibition, nobodyIsThere } from "./exhibition.js";
import { Focus } from "./focus.js";
import { Inputs } from "./inputs.js";
import { listenToKeys } from "./keyboard.js";
import { knowSeats } from "./kit.js";
import { answered, forgetQuestions, sendWith, setWelcome } from "./laptop.js";
import { Layers } from "./layers.js";
import { Link } from "./link.js";
import { recall, remember } from "./memory.js";
import { Notices, Refusal } from "./notices.js";
import { wantedLanguages } from "./pages/language.js";
import { page } from "./pages/page.js";
import { drawWith, redraw } from "./redraw.js";
import { Sight } from "./sight.js";
import { effectsFor, isTheBand, musicFor } from "./sound/programme.js";
import { Speaker } from "./sound/speaker.js";
import { Staging } from "./staging.js";
import { markSwipeLists } from "./swipe.js";
import { TapGuard } from "./tap-guard.js";
import { TrackEditor } from "./track-editor.js";
import { fitToTv } from "./tv-fit.js";
import { _ } from "./words.js";

class App {
  base = BASE;
  tv = this.base.startsWith("/tv/");
  status = "opening";
  door = null;
  namesakes = null;
  welcome = null;
  screen = null;
  help = null;
  page = null;
  reading = false;
  layers = new Layers();
  backButton = new BackButton((count) => this.closeDownTo(count));
  focus = new Focus();
  notices = new Notices();
  refusal = new Refusal();
  cues = new Cues();
  inputs = new Inputs();
  sight = new Sight();
  guard = new TapGuard();
  echo = new Echo();
  editor = new TrackEditor();
  ceremony = new Ceremony((open) => this.showPodium(open));
  speaker = new Speaker();
  staging = new Staging((effect) => (this.tv || !this.screen.has_tv) && this.speaker.play(effect));
  commentary = new Commentary();
  exhibition = new Exhibition((cues, playing) => this.handToBoard(cues, playing));
  board = null;
  boardSize = { width: innerWidth, height: innerHeight };
  raceClock = new RaceClock((race, clock_ms) => this.send({ do: "clock", race, clock_ms }));
  countdown = new Countdown(() => this.tick());
  awaited = new Countdown(() => this.draw());
  sizes = new ResizeObserver(([{ contentRect }]) => this.resized(contentRect));
  link = new Link({
    hello: () => this.hello(),
    received: (reply) => this.received(reply),
    changed: (status) => this.change({ status }),
  });

  hello() {
    setWelcome(false);
    return { do: "hello", edits: true, token: recall(`token ${this.base}`), language: wantedLanguages(this.tv), ...credentials() };
  }

  send(request) {
    if (request.do !== "clock") {
      this.echo.sent(request);
      this.notices.forgetRefusal();
    }
    this.link.send(request);
  }

  press(action) {
    if (this.guard.deaf) return;
    const { race, question } = this.screen.playing;
    this.send({ do: "press", action, clock_ms: this.raceClock.ms() ?? 0, question, race, ...this.inputs.carriedBy(action) });
    this.refusal.pressed();
  }

  leave() {
    this.send({ do: "leave" });
    this.layers.closeDownTo(0);
    if (this.screen?.lobby.people.some(({ you, phone }) => you && !phone)) return; // The laptop's player watches on.
    remember(`token ${this.base}`, "");
    this.link.open();
  }

  toggleSound() {
    this.speaker.toggle();
    this.draw();
  }

  open(...address) {
    take(this, { label: "", opens: address });
  }

  back() {
    this.closeDownTo(this.layers.open.length - 1);
  }

  closeDownTo(count) {
    this.layers.closeDownTo(count);
    this.draw();
  }

  showPodium(open) {
    if (open || this.layers.has("podium")) this.closeDownTo(0);
    if (open) this.open("podium");
  }

  received(reply) {
    if (["show", "page", "notice"].includes(reply.is)) this.echo.answered();
    if (reply.is === "door") this.atTheDoor(reply);
    else if (reply.is === "keep") keepCredentials(reply);
    else if (reply.is === "namesakes") this.change({ namesakes: reply });
    else if (reply.is === "welcome") this.welcomed(reply);
    else if (reply.is === "show") this.show(reply);
    else if (reply.is === "topics") this.change({ help: reply });
    else if (reply.is === "notice") this.refused(reply.text);
    else if (reply.is !== "pong") this.read(reply);
  }

  atTheDoor(door) {
    forgetQuestions();
    this.layers.closeDownTo(0);
    this.ceremony.celebrated = false;
    this.change({ door, screen: null, page: null });
  }

  read(reply) {
    if (reply.is === "page") this.layers.received(reply);
    else answered(reply);
    this.draw();
  }

  welcomed(welcome) {
    this.welcome = welcome;
    this.namesakes = null;
    this.firstScreen = true;
    this.reading = false;
    this.notices.forgetRefusal();
    this.layers.reconnected();
    setWelcome(true);
    if (!this.tv) remember(`token ${this.base}`, welcome.token);
  }

  show({ screen, page }) {
    const before = this.screen;
    if (this.firstScreen) this.raceClock.carry(screen.playing);
    const { briefing, result, playing } = screen;
    const begins = stageOf(screen) !== stageOf(before);
    if (begins && (briefing || (playing && !result))) this.layers.closeDownTo(0);
    if (this.editor.resumes() && !briefing && (result || !playing)) this.layers.add({ address: ["editor"] });
    if (briefing ? begins || this.firstScreen : this.layers.has("rules") && gameOf(screen) !== this.game) this.send({ do: "help" });
    const heard = Math.max(-1, ...(before ?? screen).log.map((line) => line.number));
    const news = screen.log.filter((line) => line.number > heard);
    const live = this.firstScreen ? [] : news;
    if (this.tv) this.commentary.follow(screen.log, live);
    if (!this.tv) this.notices.addFromLog(news, this.layers.has("log") || !(briefing || playing || result));
    if (begins && playing && !result && !briefing) this.offerCoach(screen);
    this.inputs.follow(playing, this.firstScreen);
    this.refusal.set(playing?.refusal ?? "");
    this.countdown.set(briefing ? { timer_ms: briefing.left_ms } : playing);
    this.awaited.set({ timer_ms: playing?.awaited_ms });
    const cues = this.cues.take(playing, this.firstScreen);
    this.staging.follow(screen, this.firstScreen);
    Object.assign(this, { screen, page, door: null, firstScreen: false });
    this.layers.keepAtHand(this.tv ? [["leaders", screen.lobby.game]] : [["ways-on"], ["podium"]]);
    this.handToBoard(cues, playing);
    this.draw();
    if (begins && briefing) this.speaker.play("turn");
    for (const cue of effectsFor(before, screen, cues, live)) this.speaker.play(cue.kind, cue);
  }

  handToBoard(cues, playing) {
    if (playing?.game === this.game) for (const cue of cues) this.drawing?.cue?.(cue, boardView(this, playing));
  }

  /** Once for each game, to whoever has not played it in this browser. */
  offerCoach({ playing, guided }) {
    if (playing.seat === null || recall(`played ${playing.game}`)) return;
    remember(`played ${playing.game}`, "yes");
    const act = () => this.send({ do: "coach", on: true });
    if (!guided) this.notices.add({ text: _("New to this game? Get a coach for your first go."), kind: "offer", act });
  }

  refused(text) {
    this.notices.add({ text, kind: "refusal" });
    this.draw();
  }

  /** A briefing waits longer for someone who has its rules open. */
  tellReading(on) {
    if (on !== this.reading) this.link.send({ do: "reading", on });
    this.reading = on;
  }

  tick() {
    if (this.countdown.leftMs() < HURRY_MS && this.status === "up" && !this.screen?.briefing) this.speaker.play("tick");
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
    const { lobby, briefing, playing, result, closed, waiting } = this.screen ?? {};
    const seated = lobby && !closed && !waiting && this.status !== "replaced";
    if (this.tv && lobby && !this.staging.step) this.ceremony.follow(this.screen);
    const wasFull = this.layers.full;
    this.layers.settle(Boolean(seated));
    const { full, open, shown } = this.layers;
    this.editor.follow(full?.address[0] === "editor");
    this.tellReading(Boolean(seated && briefing && !this.tv && this.layers.has("rules")));
    if (full?.page && !wasFull) this.speaker.play("win");
    this.speaker.want(seated && this.status === "up" && (this.speaker.insists || isTheBand(this.screen)) ? musicFor(this.screen) : null);
    this.exhibition.run(Boolean(seated && this.tv && this.status === "up" && open.length === 0 && nobodyIsThere(this.screen)));
    const replayed = full?.replay?.shown?.playing ?? this.exhibition.playing;
    knowSeats((replayed ?? playing)?.seats ?? []);
    this.game = lobby && (replayed?.game ?? gameOf(this.screen));
    this.topics = this.help && this.help.game === this.game ? this.help.topics : [];
    this.drawing = lobby && boardModule(this.game, () => this.draw());
    this.board = seated && playing && !result && !briefing && !full ? this.drawing : null;
    this.yourTurn = Boolean(this.board) && !playing.pause && !playing.resting && playing.question !== null;
    document.title = this.yourTurn ? _("Your turn · lanrace") : "lanrace";
    this.shownNotices = this.notices.show();
    const isPlayed = !this.board?.isAllPictures && Boolean(this.board) && playing.scene.actions.every(({ input }) => !input);
    if (!this.tv) this.sight.settle({ hasBoard: Boolean(this.board || replayed), isPlayed, isDescribed: Boolean(this.drawing?.describe), isCovered: Boolean(this.layers.sheet) });
    this.focus.note();
    stayAwake(Boolean(seated && (this.tv || this.board || briefing || full?.replay?.running)));
    this.raceClock.showing(this.board && playing, () => render(document.getElementById("app"), page(this)));
    this.guard.drawn(this.board ? playing : null);
    this.backButton.follow(open.length);
    this.focus.follow(shown.length);
    if (this.tv) fitToTv();
    markSwipeLists();
    const box = document.querySelector(".board");
    if (box === this.box) return;
    this.box = box;
    this.sizes.disconnect();
    if (box) this.sizes.observe(box);
  }
}

const gameOf = ({ briefing, playing, lobby }) => (briefing ?? playing ?? lobby).game;

function stageOf(screen) {
  if (screen?.briefing) return "briefing";
  return screen?.playing && !screen.result ? `game ${screen.playing.fingerprint}` : "";
}

const app = new App();
drawWith(() => app.draw());
sendWith((request) => app.link.send(request));
if (location.hash) {
  remember(`token ${app.base}`, location.hash.slice(1));
  history.replaceState(null, "", app.base);
}
document.documentElement.classList.toggle("tv", app.tv);
if (app.tv) app.speaker.wake(); // Some TVs allow sound unasked.
listenToKeys(app);
addEventListener("resize", redraw);
document.addEventListener("visibilitychange", redraw);
app.draw();
app.link.open();
