// Steam, sparks, dust and confetti.

import { plain } from "../../cues.js";
import { blot, BRASS, EMBER, FULL_TURN, STEAM, TROUBLE, VERDIGRIS } from "./brush.js";

/** @import { Brush } from "./brush.js" */
/** @import { Spot } from "./course.js" */
/** @typedef {{ colours: string[], size: number, growth: number, speed: number, lift: number, fall: number, ms: number }} Stuff Its measures are spaces and seconds. */

/** @satisfies {Record<string, Stuff>} */
const STUFFS = {
  steam: { colours: [STEAM], size: 0.1, growth: 0.3, speed: 0.35, lift: 0.9, fall: 0, ms: 750 },
  fire: { colours: [EMBER, "#ffc247", "#ffe9a8"], size: 0.16, growth: 0.25, speed: 0.8, lift: 1.2, fall: 0, ms: 520 },
  soot: { colours: ["#3d332e", "#5c5049"], size: 0.16, growth: 0.35, speed: 0.6, lift: 1, fall: 0, ms: 1000 },
  dust: { colours: ["#e8d7b5", "#c9b38c", STEAM], size: 0.2, growth: 0.45, speed: 1.5, lift: 0, fall: 0, ms: 750 },
  sparks: { colours: [EMBER, "#ffe066"], size: 0.08, growth: 0, speed: 3.2, lift: 1.6, fall: 7, ms: 650 },
  mist: { colours: ["#c9f5ea", VERDIGRIS], size: 0.1, growth: 0.12, speed: 0.9, lift: 0.5, fall: 0, ms: 600 },
  confetti: { colours: [BRASS, EMBER, VERDIGRIS, TROUBLE, STEAM, "#6fb7ff"], size: 0.1, growth: 0, speed: 4.2, lift: 3.6, fall: 4.2, ms: 2400 },
};
const MOST = { usual: 130, plain: 24 };

/** @typedef {keyof typeof STUFFS} StuffName */

export class Puffs {
  constructor() {
    /** @type {(Spot & { stuff: Stuff, colour: string, across: number, down: number, bulk: number, ageMs: number })[]} */
    this.all = [];
  }

  /** @param {StuffName} name @param {Spot} spot */
  add(name, { x, y }, count = 1, bulk = 1) {
    const stuff = STUFFS[name];
    const room = (plain() ? MOST.plain : MOST.usual) - this.all.length;
    for (let n = 0; n < Math.min(count, room); n++) {
      const [angle, speed] = [Math.random() * FULL_TURN, stuff.speed * (0.3 + 0.7 * Math.random())];
      const colour = stuff.colours[Math.floor(Math.random() * stuff.colours.length)];
      this.all.push({ x, y, stuff, colour, across: speed * Math.cos(angle), down: speed * Math.sin(angle) - stuff.lift, bulk, ageMs: 0 });
    }
  }

  /** @param {number} ms */
  advance(ms) {
    for (const puff of this.all) puff.ageMs += ms;
    this.all = this.all.filter((puff) => puff.ageMs < puff.stuff.ms);
  }

  /** @param {Brush} brush whose unit is a space. */
  paint(brush) {
    for (const { x, y, stuff, colour, across, down, bulk, ageMs } of this.all) {
      const [seconds, life] = [ageMs / 1000, ageMs / stuff.ms];
      const tumble = stuff.fall ? 0.3 + Math.abs(Math.sin(5 * seconds + 9 * across)) : 1;
      brush.globalAlpha = Math.min(0.92, 2 * (1 - life));
      blot(brush, x + across * seconds, y + down * seconds + (stuff.fall * seconds ** 2) / 2, bulk * (stuff.size + stuff.growth * life), colour, tumble);
    }
    brush.globalAlpha = 1;
  }
}
