// A track being drawn. This browser keeps the draft, which is the text of a track file. The laptop makes every change to it.

import { BASE } from "./dial.js";
import { ask } from "./laptop.js";
import { recall, remember } from "./memory.js";

/** @import { DraftRequest, TrackDraft, Trial, UnfitReply } from "../types/messages" */
/** @typedef {NonNullable<DraftRequest["edit"]>} Edit */

const DRAFT = "track draft";
const OPEN = `editing ${BASE}`;
const MOST_UNDOS = 50;
/** The bots test a changed track again once it has been left alone for this long. */
const RETEST_MS = 700;
/** A longer text is no draft of ours, and the laptop would close the connection on it. */
const MOST_DRAFT_BYTES = 3600;

export class TrackEditor {
  /** Whether the page was reloaded with the editor open. */
  wasOpen = recall(OPEN) !== "";
  isOpen = false;
  /** @type {TrackDraft | null} */
  draft = null;
  /** @type {string[]} The earlier drafts. */
  undos = [];
  /** @type {number | null} */
  bend = null;
  /** Whether the pad waits for a loop. */
  sketching = true;
  /** @type {[number, number][]} The loop that is on its way, or was refused. */
  stroke = [];
  /** @type {UnfitReply | null} */
  unfit = null;
  /** @type {Trial | null} */
  trial = null;
  /** Whether the track has changed since its trial. */
  untried = false;
  retest = 0;
  /** @type {number | null} When the bots set off on the pad. */
  watchedFromMs = null;
  /** It goes up with each answer that the person asked for and should be shown. */
  news = 0;
  /** @type {string | null} Its `id` on the shelf once it is saved, or empty once it is offered. */
  shelved = null;
  /** It goes up whenever a name may have changed other than by typing. */
  edition = 0;
  /** @type {Edit | null} The change that is on its way. */
  edit = null;
  typing = "";

  get text() {
    return this.draft?.text ?? "";
  }

  /** Call before the page is drawn. @param {boolean} open */
  follow(open) {
    if (open === this.isOpen) return;
    this.isOpen = open;
    remember(OPEN, open ? "yes" : "");
    const kept = recall(DRAFT);
    if (!open || !kept || kept === this.text || new TextEncoder().encode(JSON.stringify(kept)).length > MOST_DRAFT_BYTES) return;
    this.sketching = false;
    this.askForDraft(() => kept);
  }

  /** Whether to open the editor again, which is so only once. */
  resumes() {
    const resumes = this.wasOpen;
    this.wasOpen = false;
    if (resumes) remember(OPEN, "");
    return resumes;
  }

  /** @param {[number, number][]} stroke */
  drew(stroke) {
    this.stroke = stroke;
    this.askForDraft(() => "", () => ({ edit: "draw", stroke }));
  }

  /** @param {(draft: TrackDraft) => Edit} edit */
  change(edit) {
    this.askForDraft(() => this.text, () => this.draft && edit(this.draft));
  }

  /** @param {boolean} sketching */
  setSketching(sketching) {
    Object.assign(this, { sketching, stroke: [], unfit: null, bend: null });
  }

  undo() {
    if (this.sketching && this.draft) this.setSketching(false);
    else this.askForDraft(() => this.undos.pop() ?? this.text);
  }

  test({ watching = true } = {}) {
    clearTimeout(this.retest);
    ask("trial", () => ({ do: "trial", text: this.text }), (reply) => {
      if ("why" in reply) return this.refused(reply);
      Object.assign(this, { trial: reply.trial, untried: false });
      if (watching) Object.assign(this, { watchedFromMs: performance.now(), unfit: null, news: this.news + 1 });
    });
  }

  save() {
    ask("shelved", () => ({ do: "shelve", text: this.text }), (reply) => {
      if ("why" in reply) this.refused(reply);
      else Object.assign(this, { shelved: reply.track, bend: null, unfit: null, news: this.news + 1 });
    });
  }

  /**
   * Both parts are made when the request's turn comes, from the draft as it then is.
   * @param {() => string} text
   * @param {() => Edit | null} [edit]
   */
  askForDraft(text, edit = () => null) {
    ask("draft", () => ({ do: "draft", text: text(), edit: (this.edit = edit()) }), (reply) => {
      if ("why" in reply) this.refused(reply);
      else this.take(reply.draft, this.edit);
      this.edit = null;
    });
  }

  /** @param {{why: string}} unfit */
  refused(unfit) {
    Object.assign(this, { unfit, sketching: this.sketching || !this.draft });
  }

  /**
   * @param {TrackDraft} draft
   * @param {Edit | null} edit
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
    Object.assign(this, { draft, typing, sketching: false, stroke: [], unfit: null });
    remember(DRAFT, draft.text);
    if (edit?.edit === "draw") this.test();
  }
}
