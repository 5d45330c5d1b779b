// A track being drawn. This browser keeps the draft, which is the text of a track file. The laptop makes every change to it.

import { recall, remember } from "./memory.js";

/** @import { DraftRequest, Reply, Request, TrackDraft, Trial, UnfitReply } from "../types/messages" */
/** @typedef {NonNullable<DraftRequest["edit"]>} Edit */

const DRAFT = "track draft";
const MOST_UNDOS = 50;
/** The bots test a changed track again once it has been left alone for this long. */
const RETEST_MS = 700;
/** A longer text is no draft of ours, and the laptop would close the connection on it. */
const MOST_DRAFT_BYTES = 3600;

export class TrackEditor {
  /**
   * @param {string} base
   * @param {(request: Request) => void} send
   */
  constructor(base, send) {
    this.send = send;
    this.openKey = `editing ${base}`;
    /** Whether the page was reloaded with the editor open. */
    this.wasOpen = recall(this.openKey) !== "";
    this.isOpen = false;
    /** @type {TrackDraft | null} */
    this.draft = null;
    /** @type {string[]} The earlier drafts. */
    this.undos = [];
    /** @type {number | null} */
    this.bend = null;
    /** Whether the pad waits for a loop. */
    this.sketching = true;
    /** @type {[number, number][]} The loop that is on its way, or was refused. */
    this.stroke = [];
    /** @type {UnfitReply | null} */
    this.unfit = null;
    /** @type {Trial | null} */
    this.trial = null;
    /** Whether the track has changed since its trial. */
    this.untried = false;
    this.retest = 0;
    /** Whether the trial on its way is one to watch. */
    this.watching = false;
    /** @type {number | null} When the bots set off on the pad. */
    this.watchedFromMs = null;
    /** It goes up with each answer that the person asked for and should be shown. */
    this.news = 0;
    /** @type {string | null} Its `id` on the shelf once it is saved, or empty once it is offered. */
    this.shelved = null;
    /** It goes up whenever a name may have changed other than by typing. */
    this.edition = 0;
    /** @type {(() => Request)[]} Each is made when its turn comes, from the draft as it then is. */
    this.queue = [];
    /** @type {Request | null} */
    this.asked = null;
    this.typing = "";
  }

  get text() {
    return this.draft?.text ?? "";
  }

  /** Call before the page is drawn. @param {boolean} open */
  follow(open) {
    if (open === this.isOpen) return;
    this.isOpen = open;
    remember(this.openKey, open ? "yes" : "");
    const kept = recall(DRAFT);
    if (!open || !kept || kept === this.text || new TextEncoder().encode(JSON.stringify(kept)).length > MOST_DRAFT_BYTES) return;
    this.sketching = false;
    this.ask(() => ({ do: "draft", text: kept }));
  }

  /** Whether to open the editor again, which is so only once. */
  resumes() {
    const resumes = this.wasOpen;
    this.wasOpen = false;
    if (resumes) remember(this.openKey, "");
    return resumes;
  }

  /** @param {[number, number][]} stroke */
  drew(stroke) {
    this.stroke = stroke;
    this.ask(() => ({ do: "draft", edit: { edit: "draw", stroke } }));
  }

  /** @param {(draft: TrackDraft) => Edit} edit */
  change(edit) {
    this.ask(() => ({ do: "draft", text: this.text, edit: this.draft && edit(this.draft) }));
  }

  /** @param {boolean} sketching */
  setSketching(sketching) {
    Object.assign(this, { sketching, stroke: [], unfit: null, bend: null });
  }

  undo() {
    if (this.sketching && this.draft) this.setSketching(false);
    else this.ask(() => ({ do: "draft", text: this.undos.pop() ?? this.text }));
  }

  test({ watching = true } = {}) {
    clearTimeout(this.retest);
    this.ask(() => {
      this.watching = watching;
      return { do: "trial", text: this.text };
    });
  }

  save() {
    this.ask(() => ({ do: "shelve", text: this.text }));
  }

  /** A request that was on its way may be lost. None does harm by coming twice. */
  reconnected() {
    if (this.asked) this.send(this.asked);
  }

  /** @param {Extract<Reply, {is: "draft" | "trial" | "shelved" | "unfit"}>} reply */
  received(reply) {
    const asked = this.asked;
    this.asked = null;
    if (reply.is !== "trial") this.unfit = reply.is === "unfit" ? reply : null;
    if (reply.is === "draft") this.take(reply.draft, asked?.do === "draft" ? asked.edit : null);
    else if (reply.is === "trial") this.tried(reply.trial);
    else if (reply.is === "shelved") Object.assign(this, { shelved: reply.track, bend: null, news: this.news + 1 });
    else if (!this.draft) Object.assign(this, { sketching: true, queue: [] });
    this.askNext();
  }

  /** @param {Trial} trial */
  tried(trial) {
    Object.assign(this, { trial, untried: false });
    if (this.watching) Object.assign(this, { watchedFromMs: performance.now(), unfit: null, news: this.news + 1 });
  }

  /**
   * @param {TrackDraft} draft
   * @param {Edit | null | undefined} edit
   */
  take(draft, edit) {
    const before = this.draft;
    const typing = edit?.edit === "name" || edit?.edit === "name-bend" ? `${edit.edit} ${draft.bend}` : "";
    if (edit && before && before.text !== draft.text && !(typing && typing === this.typing)) {
      this.undos = [...this.undos, before.text].slice(-MOST_UNDOS);
    }
    if (before?.course !== draft.course || before.circuit.laps !== draft.circuit.laps) {
      Object.assign(this, { untried: true, watchedFromMs: null });
      clearTimeout(this.retest);
      this.retest = setTimeout(() => this.test({ watching: false }), RETEST_MS);
    }
    if (before?.text !== draft.text) this.shelved = null;
    if (!typing) this.edition += 1;
    if (edit?.edit !== "name" && edit?.edit !== "name-bend") this.bend = draft.bend;
    Object.assign(this, { draft, typing, sketching: false, stroke: [] });
    remember(DRAFT, draft.text);
    if (edit?.edit === "draw") this.test();
  }

  /** @param {() => Request} request */
  ask(request) {
    this.queue.push(request);
    this.askNext();
  }

  askNext() {
    if (this.asked) return;
    this.asked = this.queue.shift()?.() ?? null;
    if (this.asked) this.send(this.asked);
  }
}
