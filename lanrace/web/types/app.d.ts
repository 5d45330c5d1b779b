// What checked scripts may use of the page's state (static/main.js) and of a board's view (static/kit.js).

import type { Ceremony } from "../static/ceremony.js";
import type { Club } from "../static/club.js";
import type { Download } from "../static/download.js";
import type { Entrance } from "../static/entrance.js";
import type { Notice, Notices } from "../static/notices.js";
import type { Replay } from "../static/replay.js";
import type { Action, Request, Scene, Screen, SeatCard, Topic, WelcomeReply } from "./messages";

export interface Confirmation {
  title: string;
  text: string;
  yes: string;
  act: () => void;
}

export interface Drawing {
  draw(view: BoardView<unknown>): unknown;
  example?(picture: unknown): unknown;
}

export interface App {
  tv: boolean;
  link: { outOfReach: boolean; open(): void };
  screen: Screen | null;
  /** The game that the screen is about, and its drawing code once that has come. */
  game: string;
  drawing: Drawing | null;
  /** `drawing`, while a game is on the screen. */
  board: Drawing | null;
  topics: Topic[];
  welcome: WelcomeReply;
  club: Club;
  download: Download;
  entrance: Entrance;
  ceremony: Ceremony;
  replay: Replay | null;
  sheet: string | null;
  /** Whom the sheet `person` is about. */
  person: string;
  confirming: Confirmation | null;
  notices: Notices;
  shownNotices: Notice[];
  countdown: { leftMs(): number | null };
  send(request: Request): void;
  change(fields: Partial<App>): void;
  openSheet(sheet: string | null): void;
  confirm(confirmation: Confirmation): void;
  leave(): void;
  watchReplay(number: number | null, title: string): void;
  closeReplay(): void;
}

export interface BoardView<Board> {
  board: Board;
  scene: Scene;
  seats: SeatCard[];
  seat: number | null;
  race: number | null;
  tv: boolean;
  width: number;
  height: number;
  action(id: string): Action | undefined;
  press(id: string): void;
  clockMs(): number | null;
  redraw(): void;
}
