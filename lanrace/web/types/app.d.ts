// What checked scripts may use of the page's state (static/main.js) and of a board's view (static/kit.js).

import type { HeardCue } from "../static/cues.js";
import type { Commentary } from "../static/commentary.js";
import type { Exhibition } from "../static/exhibition.js";
import type { Speaker } from "../static/sound/speaker.js";
import type { Staging } from "../static/staging.js";
import type { Layers } from "../static/layers.js";
import type { Notice, Notices } from "../static/notices.js";
import type { Sight } from "../static/sight.js";
import type { TrackEditor } from "../static/track-editor.js";
import type { Action, DoorReply, NamesakesReply, Page, Request, Scene, Screen, SeatCard, Topic, TrackCard, WelcomeReply } from "./messages";

/** A board in words. */
export interface Description {
  /** What matters most to this player now. */
  brief?: string[];
  /** Actions by id, under headings. */
  groups?: { heading: string; actions: string[] }[];
  /** More about an action, by its id. */
  notes?: Record<string, string>;
  /** Actions that only move between others, which a list does not need. */
  spare?: string[];
  passages: { heading: string; lines: string[] }[];
}

export interface Drawing {
  describe?(view: BoardView<unknown>): Description;
  draw(view: BoardView<unknown>): unknown;
  cue?(cue: HeardCue, view: BoardView<unknown>): void;
  trackPicture?(card: TrackCard): unknown;
  example?(picture: unknown): unknown;
}

export interface App {
  tv: boolean;
  status: "opening" | "up" | "down" | "replaced";
  link: { outOfReach: boolean; open(): void };
  door: DoorReply | null;
  /** Whom the laptop asks about at the door. */
  namesakes: NamesakesReply | null;
  screen: Screen | null;
  /** The lobby, briefing or result. */
  page: Page | null;
  yourTurn: boolean;
  speaker: Speaker;
  staging: Staging;
  commentary: Commentary;
  exhibition: Exhibition;
  /** The game that the screen is about, and its drawing code once that has come. */
  game: string;
  drawing: Drawing | null;
  /** `drawing`, while a game is on the screen. */
  board: Drawing | null;
  topics: Topic[];
  welcome: WelcomeReply;
  editor: TrackEditor;
  boardSize: { width: number; height: number };
  layers: Layers;
  sight: Sight;
  notices: Notices;
  shownNotices: Notice[];
  awaited: { leftMs(): number | null };
  countdown: { leftMs(): number | null; fullMs: number };
  send(request: Request): void;
  press(action: string): void;
  refused(why: string): void;
  open(...address: string[]): void;
  /** Closes the top sheet or replay. */
  back(): void;
  closeDownTo(layers: number): void;
  toggleSound(): void;
  leave(): void;
}

export interface BoardView<Board> {
  board: Board;
  scene: Scene;
  seats: SeatCard[];
  seat: number | null;
  race: number | null;
  tv: boolean;
  cues: HeardCue[];
  width: number;
  height: number;
  action(id: string): Action | undefined;
  press(id: string): void;
  pad(room?: { width?: number; height?: number; corner?: unknown }): unknown;
  clockMs(): number | null;
  redraw(): void;
}
