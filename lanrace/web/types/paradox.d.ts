// Made from lanrace.games.paradox.board by scripts/page/make_types.py.

export interface Card {
  colour: string;
  value: number;
  action: string;
  fresh: boolean;
  doubled: boolean;
  starred: boolean;
  colour_name: string;
}

export interface Tried {
  card: Card;
  total: number;
  gap: number | null;
  blanks: string[];
}

export interface Panel {
  number: number;
  letter: string;
  title: string;
  compare: string;
  target: number;
  least: number;
  kinds: string[];
  colours: string[];
  different: boolean;
  words: string;
  laid: Card[];
  total: number;
  needs: string;
  cleared: boolean;
  flags: number[];
  aimed: boolean;
  tone: "" | "barred" | "clears" | "harms" | "helps" | "wastes";
  effect: string;
  action: string;
  flag_action: string;
  asks: string[];
  blanks: string[];
  resting: boolean;
  ask_colours: string[];
  sum_words: string;
  status: string;
  zone: number;
  gap: number | null;
  tried: Tried | null;
  spoken: string;
}

export interface RoadCard {
  letters: string[];
  face_down: number;
  action: string;
  shortcut: string;
}

export interface Traveller {
  cards: number;
  flags: string[];
}

export interface Board {
  zones: string[];
  roads: RoadCard[];
  car: number;
  panels: Panel[];
  hand: Card[];
  players: Traveller[];
  turn: number | null;
  pile: number;
  cards_left: number;
  to_clear: number;
  won: boolean | null;
  twist: string;
  has_flags: boolean;
  twist_rule: string;
  deck: number;
  needed: number;
  low: boolean;
  last_seat: number | null;
}

export interface ParadoxExample {
  steps: Panel[];
}
