// One connection to the laptop: a WebSocket, or plain HTTP requests if that does not open.

import { changed } from "./changes.js";

/** @import { Reply, Request, Screen } from "../types/messages" */

/** Some versions of Safari leave a WebSocket to a LAN address hanging, with no error. */
const SOCKET_PATIENCE_MS = 2000;

/** @typedef {{opened: () => void, heard: (reply: Reply) => void, lost: (code?: number) => void}} Listener */

export class Connection {
  /**
   * `listener` is given whole screens, however they were sent, and hears nothing once this is closed.
   * @param {string} base
   * @param {Listener} listener
   */
  constructor(base, listener) {
    this.base = base;
    this.listener = listener;
    this.open = false;
    this.closed = false;
    /** @type {Screen | null} */
    this.screen = null;
    /** @type {Request[]} */
    this.outbox = [];
    this.posting = false;
    this.channel = "";
    this.fetches = new AbortController();
    /** @type {WebSocket | null} */
    this.socket = null;
    this.patience = setTimeout(() => this.poll(), SOCKET_PATIENCE_MS);
    try {
      this.socket = new WebSocket(`ws://${location.host}${base}/socket`);
      this.socket.onopen = () => this.opened();
      this.socket.onmessage = (event) => this.heard(JSON.parse(event.data));
      this.socket.onclose = (event) => (this.open ? listener.lost(event.code) : this.poll());
    } catch {
      // This browser has sockets switched off, and polls once its patience runs out.
    }
  }

  /** @param {Request} request */
  send(request) {
    if (!this.open) return;
    if (this.socket) {
      if (this.socket.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(request));
      return;
    }
    // A race clock ticks faster than a slow link answers, and only its latest reading matters.
    if (request.do === "clock" && this.outbox[this.outbox.length - 1]?.do === "clock") this.outbox.pop();
    this.outbox.push(request);
    if (!this.posting) this.postAll();
  }

  close() {
    this.closed = true;
    this.open = false;
    this.fetches.abort();
    this.dropSocket();
  }

  opened() {
    clearTimeout(this.patience);
    this.open = true;
    this.listener.opened();
  }

  /** @param {Reply} reply */
  heard(reply) {
    if (this.closed) return;
    /** @type {Reply} */
    const whole = reply.is === "change" ? { is: "show", screen: changed(this.screen, reply.change) } : reply;
    if (whole.is === "show") this.screen = whole.screen;
    this.listener.heard(whole);
  }

  dropSocket() {
    clearTimeout(this.patience);
    if (this.socket) Object.assign(this.socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.socket = null;
  }

  async poll() {
    this.dropSocket();
    const opened = await this.post("");
    if (!opened) return;
    this.channel = `/${opened.channel}`;
    this.opened();
    for (let news; (news = await this.post(`${this.channel}/replies`)); ) {
      for (const reply of news.replies) this.heard(reply);
      if (news.closed && !this.closed) this.listener.lost(news.closed);
    }
  }

  /** One at a time, so that they arrive in order. */
  async postAll() {
    this.posting = true;
    while (this.outbox.length > 0 && !this.closed) await this.post(this.channel, this.outbox.shift());
    this.posting = false;
  }

  /**
   * The answer, or null if the connection is over.
   * @param {string} path
   * @param {Request} [request]
   */
  async post(path, request) {
    try {
      const options = { method: "POST", body: JSON.stringify(request), signal: this.fetches.signal };
      const response = await fetch(`${this.base}/poll${path}`, options);
      if (response.ok) return await response.json();
    } catch {
      // The same as a refusal.
    }
    if (!this.closed) this.listener.lost();
    return null;
  }
}
