// Made from lanrace.games.doodle.board by scripts/page/make_types.py.

export interface Thing {
  picture: string;
  name: string;
}

export interface Sheet {
  drawing: string;
  artist: number | null;
  thing: number | null;
  right: number[];
}

export interface Mistake {
  thing: number;
  by: number[];
}

export interface Board {
  stage: "draw" | "gallery" | "guess" | "show" | "theme" | "wait";
  round: number;
  theme: string;
  things: Thing[];
  points: number[];
  busy: number[];
  secret: number | null;
  sheets: Sheet[];
  current: number;
  mistakes: Mistake[];
  gains: number[];
}

export interface Example {
  drawing: string;
  things: Thing[];
  answer: number;
}
