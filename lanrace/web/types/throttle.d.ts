// Made from lanrace.games.throttle.board by scripts/page/make_types.py.

export interface Car {
  letter: string;
  name: string;
  colour: string;
  holder: number | null;
  reaching: boolean;
}

export interface Racer {
  prizes: number;
  head_start_s: number;
  status: "late" | "looking" | "passed" | "snatched";
  car: string;
  time: string;
}

export interface Win {
  seat: number;
  time: string;
  prize: string;
  margin: string;
  of_the_game: boolean;
}

export interface Maze {
  left: string;
  right: string;
  tracks: string[];
}

export interface Board {
  phase: "checked" | "race" | "ready" | "tracing";
  round: number;
  deck: string;
  cards: number;
  mazes: Maze[];
  die: string;
  roller: number;
  reveal_ms: number;
  limit_ms: number;
  settled_ms: number;
  cars: Car[];
  racers: Racer[];
  prizes_to_win: number;
  route: number[];
  leaders: string;
  win: Win | null;
  verdict: string;
  ahead: number[];
}

export interface ThrottleExample {
  mazes: Maze[];
  route: number[];
  leaders: string;
}
