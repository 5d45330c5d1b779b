// Brings the road's elements to life: it paints their canvases, moves the camera and the carts, and rests when they do.
//
// The land is one picture that the browser slides and scales. Only the thin canvas of chalk and steam, and a cart
// that is moving, are painted again in a frame.

import { calm, frameTook, plain } from "../../cues.js";
import { brushFor, paintStill, wipe } from "./brush.js";
import { paintChalk } from "./chalk.js";
import { Course, gap, mix } from "./course.js";
import { landOf, paintGround } from "./ground.js";
import { placePins } from "./pins.js";
import { Puffs } from "./puffs.js";
import { Runner } from "./runner.js";
import { bestTurned, closeScale, closeUp, theAction, theField, wayAhead, wholeCircuit } from "./shots.js";
import { CHIMNEY, seen } from "./steam-cart.js";
import { Toy } from "./toy.js";
import { paintAir, paintHorizon } from "./weather.js";

/** @import { HeardCue } from "../../cues.js" */
/** @import { Board } from "../../../types/carts" */
/** @import { Brush } from "./brush.js" */
/** @import { Spot } from "./course.js" */
/** @import { StuffName } from "./puffs.js" */
/** @import { Shot } from "./shots.js" */
/** @typedef {{ board: Board, cues: HeardCue[], shot: "whole" | "ahead" | "action", mayTurn: boolean }} Scene */

const CAMERA_MS = 170;
const LONGEST_STEP_MS = 100;
const LAND_PIXELS = { tv: 5e6, phone: 2.5e6 };
const CHALK_PIXELS = 0.3e6;
const CART_SIZE = 0.94;
const LEAST_CART_PX = 21;
/** A shot is a far one under this share of the closest usual scale. */
const FAR = 0.7;
const FAR_HEIGHT = 0.72;
/** How far from its spot a sign can reach, as a share of the picture's width, and a cart, in its own lengths. */
const REACH = { sign: 0.4, cart: 1.6 };
const ROOM_FOR_NUMBERS_PX = 21;
const MOVES_MISSED = 3;
/** The share of the horizon's height that the road keeps clear of. */
const HORIZON_CLEAR = 0.85;

/** @type {Record<string, [StuffName, number] | undefined>} */
const BURSTS = { stoke: ["fire", 8], toll: ["sparks", 10], "near-miss": ["sparks", 26], skid: ["dust", 9], choke: ["soot", 12], cool: ["mist", 6], finish: ["confetti", 20], win: ["confetti", 100] };

export class Show {
  /** @param {HTMLElement} root @param {Scene} scene */
  constructor(root, scene) {
    this.root = root;
    this.scene = scene;
    const canvas = (/** @type {string} */ name) => /** @type {HTMLCanvasElement} */ (root.querySelector(name));
    this.land = canvas(".land");
    this.air = canvas(".air");
    this.horizon = canvas(".horizon");
    this.course = new Course(scene.board.circuit);
    this.runners = scene.board.carts.map((cart) => new Runner(cart));
    this.puffs = new Puffs();
    /** @type {Map<HTMLElement, Toy>} */
    this.toys = new Map();
    /** @type {{ element: HTMLElement, spot: () => Spot, rides: boolean }[]} */
    this.pins = [];
    /** @type {{ seat: number, burst: [StuffName, number] }[]} Each waits for its cart to arrive. */
    this.bursts = [];
    /** @type {Shot[]} The camera chases a point that chases its target, so that it starts and stops softly. */
    this.shots = [];
    this.size = { width: 0, height: 0, top: 0 };
    /** @type {Brush | null} */
    this.brush = null;
    this.isFar = false;
    /** @type {WeakSet<HTMLElement>} What was last put where it cannot be seen. */
    this.offStage = new WeakSet();
    this.painted = "";
    this.landScale = 1;
    this.landCorner = { x: 0, y: 0 };
    this.seconds = 0;
    /** @type {number | null} When the last frame was drawn, while frames are running. */
    this.frameAt = null;
    this.sizes = new ResizeObserver(() => this.measure());
    this.sizes.observe(root);
    this.measure();
  }

  /** The part of the picture under the horizon. */
  get box() {
    return { width: this.size.width, height: this.size.height - this.size.top };
  }

  measure() {
    if (!this.root.isConnected) return this.sizes.disconnect();
    const { clientWidth: width, clientHeight: height } = this.root;
    if (width === 0 || height === 0 || (width === this.size.width && height === this.size.height)) return;
    this.size = { width, height, top: HORIZON_CLEAR * this.horizon.clientHeight };
    const sharpness = Math.min(devicePixelRatio, Math.sqrt(CHALK_PIXELS / (width * height)));
    this.brush = brushFor(this.air, width * sharpness, height * sharpness);
    this.update(this.scene, []);
  }

  /** Call once the elements are drawn. @param {Scene} scene @param {HeardCue[]} news */
  update(scene, news) {
    const { motion, carts } = scene.board;
    const moves = (motion?.number ?? 0) - (this.scene.board.motion?.number ?? 0);
    const follows = moves >= 0 && moves <= MOVES_MISSED && !calm() && !document.hidden;
    this.scene = scene;
    carts.forEach((cart, seat) => this.runners[seat].follow(cart, follows ? motion : null));
    if (!this.brush) return;
    const isCut = this.setCourse() || !follows;
    const target = this.target();
    this.shots = isCut ? [target, { ...target }, { ...target }] : [target, ...this.shots.slice(1)];
    this.findElements();
    if (follows) news.forEach((cue) => this.cue(cue));
    if (this.frameAt !== null && !isCut) return;
    this.draw();
    if (this.frameAt === null && this.isBusy()) {
      this.frameAt = performance.now();
      requestAnimationFrame((now) => this.frame(now));
    }
  }

  /** Turns the course if that helps, and paints what has changed. Returns whether the picture is a new one. */
  setCourse() {
    const { board, shot, mayTurn } = this.scene;
    const isSettled = board.step !== "move" || !this.painted;
    if (mayTurn && shot !== "ahead") this.course = bestTurned(this.course, (course) => wholeCircuit(course, this.box), [0, 90]);
    else if (mayTurn && isSettled && !(board.chalk && this.painted)) this.course = bestTurned(this.course, (course) => wayAhead(course, board, this.box));
    const sky = board.sky?.kind ?? "";
    const { width, height } = this.horizon;
    const wanted = `${this.course.turn} ${sky}`;
    const isNew = wanted !== this.painted;
    const horizon = [this.size.width, this.size.top / HORIZON_CLEAR].map((length) => Math.round(length * Math.min(2, devicePixelRatio)));
    if (isNew || width !== horizon[0] || height !== horizon[1]) paintHorizon(brushFor(this.horizon, horizon[0], horizon[1]), board.circuit, sky);
    const { left, top, right, bottom } = landOf(this.course);
    const sharpest = Math.sqrt((mayTurn ? LAND_PIXELS.phone : LAND_PIXELS.tv) / ((right - left) * (bottom - top)));
    const scale = Math.min(closeScale(this.box) * devicePixelRatio, sharpest);
    if (!isNew && scale < 1.3 * this.landScale) return false;
    paintStill(this.land, (right - left) * scale, (bottom - top) * scale, (brush) => {
      brush.setTransform(scale, 0, 0, scale, -left * scale, -top * scale);
      paintGround(brush, this.course, sky);
    });
    Object.assign(this, { painted: wanted, landScale: scale, landCorner: { x: left, y: top } });
    this.puffs.all = [];
    return true;
  }

  /** @returns {Shot} */
  target() {
    const { board, shot, cues } = this.scene;
    if (shot === "ahead") return wayAhead(this.course, board, this.box);
    if (shot === "whole" || calm()) return wholeCircuit(this.course, this.box);
    const star = cues.find(({ kind, seat }) => (kind === "win" || kind === "skid") && seat === board.moving)?.seat ?? null;
    if (star !== null) return closeUp(this.course, board.carts[star].pos - (board.carts[star].finished ? 4 : 2), board.carts[star].pos + 2, this.box);
    if (board.step !== "move") return theField(this.course, board, this.box);
    if (board.round === 1 && board.moving === null) return closeUp(this.course, Math.min(...board.carts.map(({ pos }) => pos)), 2, this.box);
    return theAction(this.course, board, this.box, (seat) => this.runners[seat].pos);
  }

  findElements() {
    const all = (/** @type {string} */ name) => /** @type {HTMLElement[]} */ ([...this.root.querySelectorAll(name)]);
    const unit = Math.round(closeScale(this.box));
    const toyOf = (/** @type {HTMLElement} */ element) => {
      const toy = this.toys.get(element);
      return toy?.unit === unit ? toy : new Toy(/** @type {HTMLCanvasElement} */ (element), unit);
    };
    this.toys = new Map(all(".cart").map((element) => [element, toyOf(element)]));
    const { carts, focus, step } = this.scene.board;
    const isPanning = this.scene.shot === "action" && step === "move";
    const shot = isPanning ? wholeCircuit(this.course, this.box) : this.shots[0];
    this.isFar = !isPanning && shot.scale < FAR * unit;
    const keptClear = this.scene.shot === "ahead" ? [this.course.at(carts[focus].pos)] : [];
    const standing = [...placePins(all(".pin[data-pos]"), this.course, shot, this.box, keptClear)];
    this.pins = [
      ...standing.map(([element, spot]) => ({ element, spot: () => spot, rides: false })),
      ...all(".pin[data-cart]").map((element) => ({ element, spot: () => this.placeOf(Number(element.dataset.cart)), rides: true })),
    ];
    const numbersToASpace = this.shots[0].scale / ROOM_FOR_NUMBERS_PX;
    this.root.dataset.numbers = numbersToASpace >= 1 ? "all" : numbersToASpace >= 0.5 ? "even" : "none";
  }

  /** @param {number} seat */
  placeOf(seat) {
    return this.course.parked(this.runners[seat].pos, this.runners[seat].spot);
  }

  /** @param {number} seat @returns {Spot} */
  chimneyOf(seat) {
    const { x, y, heading } = this.placeOf(seat);
    const top = seen(CHIMNEY, heading);
    return { x: x + top.x, y: y + top.y };
  }

  /** @param {HeardCue} cue */
  cue({ kind, seat }) {
    const burst = BURSTS[kind];
    if (kind === "lights") this.runners.forEach((_, each) => this.puffs.add("steam", this.chimneyOf(each), 4, 1.3));
    if (!burst || seat === null) return;
    this.bursts.push({ seat, burst });
  }

  isBusy() {
    const [target, , camera] = this.shots;
    const offPx = gap(target, camera) * camera.scale + Math.abs(Math.log(target.scale / camera.scale)) * this.size.width;
    return offPx > 1 || this.puffs.all.length + this.bursts.length > 0 || this.runners.some(({ legs }) => legs.length > 0);
  }

  /** @param {number} now */
  frame(now) {
    const tookMs = Math.max(0, now - (this.frameAt ?? now));
    frameTook(tookMs);
    this.advance(Math.min(tookMs, LONGEST_STEP_MS));
    const goesOn = this.isBusy() && this.root.isConnected;
    if (!goesOn) this.shots = this.shots.map(() => ({ ...this.shots[0] }));
    this.frameAt = goesOn ? now : null;
    this.draw();
    if (goesOn) requestAnimationFrame((next) => this.frame(next));
  }

  /** @param {number} ms */
  advance(ms) {
    this.seconds += ms / 1000;
    this.puffs.advance(ms);
    this.runners.forEach((runner, seat) => {
      const [leg] = runner.legs;
      if (!leg) return;
      runner.advance(ms);
      const gear = runner.cart.gear || 2;
      if (Math.random() > (ms * (1 + gear)) / 110) return;
      if (leg.by === "skid") this.puffs.add("dust", this.placeOf(seat));
      else this.puffs.add(leg.by === "stoke" ? "fire" : "steam", this.chimneyOf(seat), 1, 0.7 + 0.2 * gear);
    });
    const arrived = this.bursts.filter(({ seat }) => this.runners[seat].legs.every(({ done }) => done > 0.7));
    this.bursts = this.bursts.filter((each) => !arrived.includes(each));
    for (const { seat, burst } of arrived) this.puffs.add(burst[0], this.chimneyOf(seat), burst[1]);
    const share = 1 - Math.exp(-ms / CAMERA_MS);
    for (const [chased, chaser] of [this.shots.slice(0, 2), this.shots.slice(1)]) {
      for (const measure of /** @type {const} */ (["x", "y", "scale"])) chaser[measure] = mix(chaser[measure], chased[measure], share);
    }
  }

  draw() {
    const { brush, size, course } = this;
    if (!brush) return;
    const { x, y, scale } = this.shots[2];
    const [left, top] = [size.width / 2 - x * scale, (size.height + size.top) / 2 - y * scale];
    /** @type {(spot: Spot, liftPx?: number) => string} */
    const moved = (spot, liftPx = 0) => `translate(${(left + spot.x * scale).toFixed(1)}px, ${(top + spot.y * scale - liftPx).toFixed(1)}px)`;
    /** While frames run, what stays out of the picture is left as it is. @type {(element: HTMLElement, spot: Spot, reachPx: number) => boolean} */
    const canWait = (element, spot, reachPx) => {
      const [across, down] = [left + spot.x * scale, top + spot.y * scale];
      const isOff = Math.max(-across, across - size.width, -down, down - size.height) > reachPx;
      const wasOff = this.offStage.delete(element);
      if (isOff) this.offStage.add(element);
      return isOff && wasOff && this.frameAt !== null;
    };
    const cartPx = Math.max(LEAST_CART_PX, CART_SIZE * scale);
    const liftPx = this.isFar && this.scene.shot !== "ahead" ? FAR_HEIGHT * cartPx : cartPx;
    this.land.style.transform = `${moved(this.landCorner)} scale(${scale / this.landScale})`;
    const toys = [...this.toys.values()].map((toy) => ({ toy, place: this.placeOf(toy.seat) }));
    toys.sort((a, b) => Number(a.toy.isOwn) - Number(b.toy.isOwn) || a.place.y - b.place.y);
    toys.forEach(({ toy, place }, index) => {
      if (canWait(toy.canvas, place, REACH.cart * cartPx + LEAST_CART_PX)) return;
      toy.stack(index + 1);
      toy.pose(this.runners[toy.seat], place, moved(place), cartPx, this.isFar);
    });
    for (const { element, spot, rides } of this.pins) {
      const place = spot();
      if (!canWait(element, place, REACH.sign * size.width + cartPx)) element.style.transform = moved(place, rides ? liftPx : 0);
    }
    const sharpness = this.air.width / size.width;
    const sky = this.scene.board.sky?.kind ?? "";
    wipe(brush);
    brush.setTransform(sharpness * scale, 0, 0, sharpness * scale, sharpness * left, sharpness * top);
    paintChalk(brush, course, this.scene.board, this.runners);
    this.puffs.paint(brush);
    brush.setTransform(sharpness, 0, 0, sharpness, 0, 0);
    if (!plain()) paintAir(brush, sky, size, this.seconds);
  }
}
