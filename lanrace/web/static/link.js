// The socket to the laptop, which comes back by itself after a locked screen or a lost signal.

const REPLACED = 4000;
const PING_MS = 3000;
const SILENCE_MS = 10000;
const WAKE_MS = 2500;
const RETRY_MS = [200, 500, 1000, 2000];

export class Link {
  /** `changed` is told "up", "down", or "replaced" once another page has taken this seat. */
  constructor(url, { hello, received, changed }) {
    Object.assign(this, { url, hello, received, changed, socket: null, failures: 0, replaced: false });
    setInterval(() => this.ping(SILENCE_MS), PING_MS);
    document.addEventListener("visibilitychange", () => document.hidden || this.wake());
    addEventListener("online", () => this.wake());
  }

  open() {
    this.drop();
    this.replaced = false;
    this.socket = Object.assign(new WebSocket(this.url), {
      onopen: () => this.send(this.hello()),
      onmessage: (event) => this.heard(JSON.parse(event.data)),
      onclose: (event) => this.lost(event.code),
    });
    this.up = false;
    this.expectWithin(SILENCE_MS);
  }

  send(request) {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(request));
  }

  heard(reply) {
    this.stopExpecting();
    this.failures = 0;
    if (!this.up) this.changed("up");
    this.up = true;
    this.received(reply);
  }

  ping(patienceMs) {
    if (this.socket?.readyState !== WebSocket.OPEN) return;
    this.send({ do: "ping" });
    this.expectWithin(patienceMs);
  }

  expectWithin(patienceMs) {
    this.overdue ??= setTimeout(() => this.lost(), patienceMs);
  }

  stopExpecting() {
    clearTimeout(this.overdue);
    this.overdue = null;
  }

  // After a sleep a socket can look open and be dead.
  wake() {
    if (this.replaced) return;
    if (this.socket?.readyState !== WebSocket.OPEN) return this.open();
    this.stopExpecting();
    this.ping(WAKE_MS);
  }

  lost(code) {
    this.drop();
    this.replaced = code === REPLACED;
    this.changed(this.replaced ? "replaced" : "down");
    if (this.replaced) return;
    this.retry = setTimeout(() => this.open(), RETRY_MS[Math.min(this.failures++, RETRY_MS.length - 1)]);
  }

  drop() {
    clearTimeout(this.retry);
    this.stopExpecting();
    if (this.socket) Object.assign(this.socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.socket = null;
  }
}
