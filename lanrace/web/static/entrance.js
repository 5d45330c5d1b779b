// What this browser keeps so as to be let in and recognised, and its request for a seat while that is open.

import { recall, remember } from "./memory.js";

/** @import { KeepReply, NamesakesReply, Request, SitRequest } from "../types/messages" */

/** A household's tablet is several people. `messages.py` takes no more than this. */
const MOST_PASSES = 8;

const passes = () => recall("passes").split(" ").filter(Boolean);

export class Entrance {
  /**
   * @param {string} base
   * @param {(request: Request) => void} send
   * @param {() => void} redraw
   */
  constructor(base, send, redraw) {
    this.redraw = redraw;
    this.base = base;
    this.send = send;
    /** @type {SitRequest | null} */
    this.request = null;
    /** @type {NamesakesReply | null} Whom the laptop asks about. */
    this.question = null;
  }

  /** The door's fields of a `hello`. */
  credentials() {
    return { admission: recall(`admission ${this.base}`), passes: passes() };
  }

  /** @param {KeepReply | NamesakesReply} reply */
  received(reply) {
    if (reply.is === "namesakes") return this.ask(reply);
    remember(`admission ${this.base}`, reply.admission);
    const latestFirst = new Set([reply.person_pass, ...passes()].filter(Boolean));
    remember("passes", [...latestFirst].slice(0, MOST_PASSES).join(" "));
  }

  /** @param {NamesakesReply | null} question */
  ask(question) {
    this.question = question;
    this.redraw();
  }

  /** @param {Omit<SitRequest, "do">} wish */
  sit(wish) {
    remember("name", wish.name);
    this.request = { do: "sit", ask: true, ...wish };
    this.send(this.request);
  }

  /** @param {string} person One of the namesakes, or empty for someone new. */
  answer(person) {
    if (this.request) this.sit({ ...this.request, person });
  }
}
