// Made from lanrace.games.carts.board by scripts/page/make_types.py.

export interface Point {
  x: number;
  y: number;
  heading: number;
}

export interface Plate {
  space: number;
  limit: number;
  name: string;
  token: "" | "rough" | "stoke" | "tight" | "wake" | "wide";
  token_label: string;
  token_words: string;
}

export interface Circuit {
  name: string;
  laps: number;
  points: Point[];
  width: number;
  height: number;
  pitch: number;
  clockwise: boolean;
  bends: Plate[];
  scenery: "common" | "farmland" | "harbour" | "kilns" | "market" | "millpond" | "pinewood" | "quarry" | "saltflats" | "snow";
  ground: string;
  patches: string;
}

export interface RoadSpace {
  pos: number;
  inside: number | null;
  outside: number | null;
  bend: Plate | null;
  line: "" | "finish" | "lap" | "start";
  chalk: "" | "maybe" | "path" | "stop";
  zone: "" | "rough" | "stoke" | "tight" | "wake" | "wide";
}

export interface Effect {
  kind: "bend" | "cool" | "cost" | "shed";
  amount: number;
}

export interface Card {
  kind: "coast" | "dash" | "ember" | "jolt" | "pace" | "upgrade";
  name: string;
  value: string;
  symbols: string[];
  words: string;
  action: string;
  key: string;
  lifted: boolean;
  usable: boolean;
  leaving: boolean;
  effects: Effect[];
}

export interface Pile {
  card: Card;
  count: number;
}

export interface Face {
  kind: "coast" | "dash" | "ember" | "jolt" | "pace" | "upgrade";
  value: string;
}

export interface Stack {
  kind: "coast" | "dash" | "ember" | "jolt" | "pace" | "upgrade";
  value: string;
  count: number;
}

export interface Racer {
  seat: number;
  place: number;
  pos: number;
  space: number;
  spot: number;
  lap: number;
  on_road: boolean;
  finished: boolean;
  veteran: boolean;
  gear: number;
  boiler: number;
  pluck: boolean;
  played: Face[];
  flips: number[];
  speed: number | null;
  status: "" | "choked" | "skid" | "stalled";
  note: string;
  upgrades: Card[];
  kept: number;
  handicap: string;
  status_words: string;
  discards: Stack[];
}

export interface Motion {
  number: number;
  seat: number;
  by: "cards" | "extra" | "skid" | "stall" | "stoke" | "veteran" | "wake";
  from_pos: number;
  from_spot: number;
  to_pos: number;
  to_spot: number;
  duration_ms: number;
}

export interface Notch {
  gear: number;
  cost: number;
  cools: number;
  reachable: boolean;
  current: boolean;
  chosen: boolean;
  action: string;
}

export interface BendCost {
  pos: number;
  limit: number;
  least: number;
  most: number;
}

export interface Chalk {
  nearest: number;
  farthest: number;
  slowest: number;
  fastest: number;
  tolls: BendCost[];
  skid_percent: number;
  complete: boolean;
  label: string;
}

export interface Route {
  kind: "better" | "careful" | "daring" | "played" | "steady";
  label: string;
  from_pos: number;
  nearest: number;
  farthest: number;
  skid_percent: number;
  action: string;
  chosen: boolean;
}

export interface NextBend {
  distance: number;
  plate: Plate;
}

export interface Switch {
  on: boolean;
  action: string;
}

export interface Dashboard {
  dial: Notch[];
  hand: Card[];
  boiler: number;
  boiler_size: number;
  spending: number;
  cooling: number;
  deck: Pile[];
  discards: Pile[];
  free_only: Switch | null;
  simple: boolean;
}

export interface Weather {
  name: string;
  words: string;
  kind: string;
}

export interface Board {
  step: "discard" | "draft" | "move" | "over" | "plan" | "setup";
  round: number;
  circuit: Circuit;
  carts: Racer[];
  standings: number[];
  focus: number;
  road: RoadSpace[];
  next_bend: NextBend | null;
  to_finish: number;
  moving: number | null;
  motion: Motion | null;
  sky: Weather | null;
  own: Dashboard | null;
  chalk: Chalk | null;
  routes: Route[];
  market: Card[];
  picks: number;
}

export interface CartExample {
  cards: Card[];
  speed: number;
  bend: number;
  limit: number;
  toll: number;
}
