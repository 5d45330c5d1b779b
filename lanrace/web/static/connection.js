// One sealed connection to the laptop: a WebSocket, or plain HTTP requests if that does not open.

import { BASE, dial } from "./dial.js";
import { edited } from "./edits.js";
import { fromBase64, KeyOffer } from "./seal.js";
import { useCatalogue } from "./words.js";

/** @import { Reply, Request, Screen } from "../types/messages" */
/** @import { Seal } from "./seal.js" */

/** Some versions of Safari leave a WebSocket to a LAN address hanging, with no error. */
const SOCKET_PATIENCE_MS = 2000;

/** @typedef {{opened: () => void, heard: (reply: Reply) => void, lost: (code?: number) => void}} Listener */

export class Connection {
  /**
   * `listener` is given whole screens, however they were sent, and hears nothing once this is closed.
   * @param {Listener} listener
   */
  constructor(listener) {
    this.listener = listener;
    /** @type {Seal | null} Nothing is sent without it. */
    this.seal = null;
    this.closed = false;
    /** @type {Screen | null} */
    this.screen = null;
    /** @type {Map<string, unknown>} */
    this.slots = new Map();
    /** @type {Request[]} */
    this.outbox = [];
    this.posting = false;
    this.channel = "";
    this.fetches = new AbortController();
    /** @type {WebSocket | null} */
    this.socket = null;
    this.patience = setTimeout(() => this.poll(), SOCKET_PATIENCE_MS);
    const call = dial();
    if (!call) return; // It polls once its patience runs out.
    const { offer, socket, laptopKey } = call;
    this.socket = socket;
    socket.onmessage = ({ data }) => (this.seal ? this.heard(new Uint8Array(data)) : this.opened(offer, new Uint8Array(data)));
    socket.onclose = (event) => (this.open ? listener.lost(event.code) : this.poll());
    if (laptopKey) queueMicrotask(() => this.opened(offer, laptopKey));
  }

  get open() {
    return this.seal !== null;
  }

  /** @param {Request} request */
  send(request) {
    if (!this.seal) return;
    if (this.socket) {
      if (this.socket.readyState === WebSocket.OPEN) this.socket.send(this.seal.requests.seal(JSON.stringify(request)));
      return;
    }
    // A race clock ticks faster than a slow link answers, and only its latest reading matters.
    if (request.do === "clock" && this.outbox[this.outbox.length - 1]?.do === "clock") this.outbox.pop();
    this.outbox.push(request);
    if (!this.posting) this.postAll();
  }

  close() {
    this.closed = true;
    this.seal = null;
    this.fetches.abort();
    this.dropSocket();
  }

  /**
   * @param {KeyOffer} offer
   * @param {Uint8Array} laptopKey
   */
  opened(offer, laptopKey) {
    clearTimeout(this.patience);
    this.seal = offer.agree(laptopKey);
    if (this.seal) this.listener.opened();
    else this.listener.lost();
  }

  /** @param {Uint8Array} sealed */
  heard(sealed) {
    if (!this.seal) return;
    const text = this.seal.replies.unseal(sealed);
    if (text === null) return this.listener.lost();
    /** @type {Reply | unknown[]} A list is an edit. */
    const sent = JSON.parse(text);
    /** @type {Reply} */
    const reply = Array.isArray(sent) ? { is: "show", page: null, screen: edited(this.screen, sent, this.slots) } : sent;
    if (reply.is === "words") return useCatalogue(reply.catalogue);
    if (reply.is === "show") this.screen = reply.screen;
    this.listener.heard(reply);
  }

  dropSocket() {
    clearTimeout(this.patience);
    if (this.socket) Object.assign(this.socket, { onmessage: null, onclose: null }).close();
    this.socket = null;
  }

  async poll() {
    this.dropSocket();
    const offer = new KeyOffer();
    const opened = await this.post(offer.query);
    if (!opened || this.closed) return;
    this.channel = `/${opened.channel}`;
    this.opened(offer, fromBase64(opened.key));
    for (let news; this.seal && (news = await this.post(`${this.channel}/replies`, this.seal.collects.seal(""))); ) {
      for (const reply of news.replies) this.heard(fromBase64(reply));
      if (news.closed && !this.closed) this.listener.lost(news.closed);
    }
  }

  /** One at a time, so that they arrive in order. */
  async postAll() {
    this.posting = true;
    while (this.outbox.length > 0 && this.seal) {
      await this.post(this.channel, this.seal.requests.seal(JSON.stringify(this.outbox.shift())));
    }
    this.posting = false;
  }

  /**
   * The answer, or null if the connection is over.
   * @param {string} path
   * @param {Uint8Array<ArrayBuffer>} [body]
   */
  async post(path, body) {
    try {
      const response = await fetch(`${BASE}/poll${path}`, { method: "POST", body, signal: this.fetches.signal });
      if (response.ok) return await response.json();
    } catch {
      // The same as a refusal.
    }
    if (!this.closed) this.listener.lost();
    return null;
  }
}
