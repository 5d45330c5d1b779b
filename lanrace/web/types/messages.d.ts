// Made from lanrace.web.messages by scripts/page/make_types.py.

export interface HelloRequest {
  do: "hello";
  token?: string;
  language?: string;
  speaks?: number;
  admission?: string;
  passes?: string[] | null;
  edits?: boolean;
}

export interface PingRequest {
  do: "ping";
}

export interface HelpRequest {
  do: "help";
}

export interface SitRequest {
  do: "sit";
  name: string;
  guided?: boolean;
  watching?: boolean;
  person?: string | null;
  ask?: boolean;
  avatar?: number | null;
}

export interface ClaimRequest {
  do: "claim";
  person: string;
}

export interface CodeRequest {
  do: "code";
  code: string;
}

export interface PagesRequest {
  do: "pages";
  addresses: string[][];
}

export interface ReplayRequest {
  do: "replay";
  number: number | null;
  moment?: number;
  seat?: number | null;
  lesson?: number | null;
}

export interface MomentRequest {
  do: "moment";
  moment: number;
  seat?: number | null;
}

export interface RecordRequest {
  do: "record";
  number?: number | null;
  offset?: number;
}

export interface InvitationRequest {
  do: "invitation";
}

export interface ExhibitionRequest {
  do: "exhibition";
}

export interface DrawLoop {
  edit: "draw";
  stroke: [number, number][];
}

export interface AddBend {
  edit: "add";
  at: number | null;
}

export interface MoveBend {
  edit: "move";
  bend: number;
  at: number;
}

export interface RemoveBend {
  edit: "remove";
  bend: number;
}

export interface SetLimit {
  edit: "limit";
  bend: number;
  limit: number;
}

export interface NameBend {
  edit: "name-bend";
  bend: number;
  name: string;
}

export interface NameTrack {
  edit: "name";
  name: string;
}

export interface SetScenery {
  edit: "scenery";
  scenery: string;
}

export interface SetLaps {
  edit: "laps";
  laps: number;
}

export interface SetLength {
  edit: "length";
  length: number;
}

export interface Reverse {
  edit: "reverse";
}

export interface DraftRequest {
  do: "draft";
  text?: string;
  edit?: DrawLoop | AddBend | MoveBend | RemoveBend | SetLimit | NameBend | NameTrack | SetScenery | SetLaps | SetLength | Reverse | null;
}

export interface TrialRequest {
  do: "trial";
  text: string;
}

export interface ShelveRequest {
  do: "shelve";
  text: string;
}

export interface Press {
  do: "press";
  action: string;
  clock_ms?: number;
  question?: number | null;
  race?: number | null;
  text?: string | null;
  drawing?: string | null;
}

export interface SaveInput {
  do: "input";
  question: number;
  text?: string | null;
  drawing?: string | null;
}

export interface ReportClock {
  do: "clock";
  race: number;
  clock_ms: number;
}

export interface Skip {
  do: "skip";
}

export interface Say {
  do: "say";
  text: string;
}

export interface SetReading {
  do: "reading";
  on: boolean;
}

export interface SetGuided {
  do: "coach";
  on: boolean;
}

export interface Leave {
  do: "leave";
}

export interface PickTrack {
  do: "track";
  track: string;
}

export interface Answer {
  do: "answer";
  question: string;
  yes: boolean;
}

export type Request =
  | HelloRequest
  | PingRequest
  | HelpRequest
  | SitRequest
  | ClaimRequest
  | CodeRequest
  | PagesRequest
  | ReplayRequest
  | MomentRequest
  | RecordRequest
  | InvitationRequest
  | ExhibitionRequest
  | DraftRequest
  | TrialRequest
  | ShelveRequest
  | Press
  | SaveInput
  | ReportClock
  | Skip
  | Say
  | SetReading
  | SetGuided
  | Leave
  | PickTrack
  | Answer;

export interface PongReply {
  is: "pong";
}

export interface PageCatalogue {
  language: string;
  forms: Record<string, string[]>;
  plurals: number[];
  languages: string[];
}

export interface WordsReply {
  is: "words";
  catalogue: PageCatalogue;
}

export interface Absentee {
  id: string;
  name: string;
  avatar: number | null;
}

export interface Regular {
  name: string;
  colour: number | null;
  id: string;
  label: string;
  avatar: number | null;
}

export interface Namesake {
  id: string;
  name: string;
  state: "away" | "here" | "left" | "regular" | "removed";
  colour: number | null;
  avatar: number | null;
}

export interface FreeAvatar {
  avatar: number;
  name: string;
}

export interface DoorReply {
  is: "door";
  table: string;
  max_name_chars: number;
  away: Absentee[];
  regulars: Regular[];
  own: Namesake[];
  shut: "" | "guarded" | "locked" | "removed";
  knocking: boolean;
  avatars: FreeAvatar[];
}

export interface NamesakesReply {
  is: "namesakes";
  name: string;
  people: Namesake[];
}

export interface KeepReply {
  is: "keep";
  admission: string;
  person_pass: string;
}

export interface WelcomeReply {
  is: "welcome";
  token: string;
  reactions: string[];
  max_chat_chars: number;
  colours: string[];
}

export interface TitleCard {
  name: string;
  title: string;
  blurb: string;
}

export interface Choice {
  value: string;
  label: string;
  blurb: string;
}

export interface Option {
  name: string;
  label: string;
  help: string;
  default: string;
  choices: Choice[];
  kind: "choice" | "file" | "seats" | "switch";
  prefix: string;
}

export interface Offer {
  option: string;
  value: string;
  words: string;
}

export interface Person {
  id: string;
  name: string;
  role: "playing" | "waiting" | "watching";
  phone: boolean;
  you: boolean;
  keeper: boolean;
  present: boolean;
  timer_s: number | null;
  values: Record<string, string>;
  colour: number | null;
  handicap: string;
  offer: Offer | null;
  avatar: number;
}

export interface Rival {
  kind: string;
  level: string;
}

export interface Score {
  name: string;
  points: number;
  wins: number;
  games: number;
  avatar: number | null;
  colour: number | null;
}

export interface Standing {
  name: string;
  place: number;
  points: number;
  by_leg: (number | null)[];
  mark: string;
  you: boolean;
  colour: number | null;
  avatar: number | null;
  waited: number[];
}

export interface BallotChoice {
  game: string;
  title: string;
  yours: boolean;
}

export interface Ballot {
  choices: BallotChoice[];
  voted: string[];
  awaited: string[];
  can_vote: boolean;
}

export interface CupAward {
  title: string;
  name: string;
  why: string;
}

export interface CupTable {
  name: string;
  title: string;
  progress: string;
  played: string[];
  standings: Standing[];
  next_up: string;
  ballot: Ballot | null;
  over: boolean;
  headline: string;
  awards: CupAward[];
  won: boolean | null;
  lost: number[];
}

export interface TrackCard {
  name: string;
  length: number;
  laps: number;
  limits: number[];
  blurb: string;
  outline: [number, number][];
  corners: [number, number][];
  course: string;
  scenery: string;
  ground: string;
  patches: string;
}

export interface UnfinishedCup {
  id: string;
  title: string;
  progress: string;
  leader: string;
}

export interface Lobby {
  table: string;
  addresses: string[];
  locked: boolean;
  games: TitleCard[];
  game: string;
  options: Option[];
  values: Record<string, string>;
  people: Person[];
  rivals: Rival[];
  rival_kinds: Record<string, string>;
  timer_s: number;
  yours: boolean;
  cannot_start: string;
  scores: Score[];
  warnings: string[];
  organiser: string;
  has_result: boolean;
  offline: boolean;
  misfits: string[];
  cups: TitleCard[];
  cup: CupTable | null;
  track: TrackCard | null;
  challenge: string;
  rival_level: string;
  unfinished_cups: UnfinishedCup[];
  removed: Namesake[];
  free_seats: number;
  can_challenge: boolean;
  goals: string[];
  next_challenge: string;
}

export interface SeatCard {
  name: string;
  mark: string;
  waiting: boolean;
  colour: number | null;
  avatar: number | null;
}

export interface TextInput {
  is: "text";
  most_chars: number;
}

export interface DrawingInput {
  is: "drawing";
  most_bytes: number;
}

export interface Action {
  id: string;
  label: string;
  keys: string[];
  place: "bar" | "board" | "menu";
  cost: string;
  enabled: boolean;
  selected: boolean;
  primary: boolean;
  risky: boolean;
  short_cost: string;
  input: TextInput | DrawingInput | null;
}

export interface Scene {
  title: string;
  prompt: string;
  board: unknown;
  actions: Action[];
  preview: string[];
  coach: string;
  finished: boolean;
  coach_touch: string;
  near_end: boolean;
}

export interface Entered {
  key: string;
  text: string;
  drawing: string;
}

export interface ShownCue {
  number: number;
  kind: string;
  seat: number | null;
  figures: number[];
  duration_ms: number;
}

export interface Playing {
  game: string;
  fingerprint: string;
  seats: SeatCard[];
  seat: number | null;
  scene: Scene;
  timer_ms: number | null;
  race: number | null;
  refusal: string;
  pause: string;
  can_unpause: boolean;
  can_branch: boolean;
  can_skip: boolean;
  resting: boolean;
  race_ms: number;
  can_pause: boolean;
  can_end: boolean;
  can_retake: boolean;
  question: number | null;
  awaited: string;
  awaited_ms: number | null;
  left_out: string;
  fouls: string[];
  entered: Entered | null;
  cues: ShownCue[];
}

export interface Place {
  seat: number;
  name: string;
  mark: string;
  place: number | null;
  words: string;
  drop_outs: number;
  check: string;
  seed: string;
}

export interface Trace {
  values: number[];
  seat: number | null;
  label: string;
}

export interface Chart {
  title: string;
  step: string;
  traces: Trace[];
  places: boolean;
}

export interface Award {
  title: string;
  seat: number;
  why: string;
}

export interface Position {
  place: number[];
  played: number[];
  better: number[];
}

export interface Lesson {
  when: string;
  played: string;
  better: string;
  why: string;
  position: Position | null;
}

export interface Star {
  goal: string;
  earned: boolean;
}

export interface Exhibit {
  seat: number;
  drawing: string;
  title: string;
  note: string;
  emoji: string;
}

export interface Result {
  headline: string;
  places: Place[];
  fingerprint: string;
  verdict: string;
  ok: boolean | null;
  notes: string[];
  won: boolean | null;
  ending: string;
  unsigned: number[];
  about_words: string;
  chart: Chart | null;
  awards: Award[];
  review: Lesson[] | null;
  stars: Star[];
  in_cup: boolean;
  reason: string;
  gallery: Exhibit[];
  gallery_id: string;
}

export interface Line {
  number: number;
  text: string;
  kind: "alarm" | "chat" | "game" | "table";
  sound: "" | "bad" | "finish" | "good" | "move" | "reveal" | "turn";
  notice: boolean;
  avatar: number | null;
  remark: string;
  aside: boolean;
}

export interface Readiness {
  name: string;
  ready: boolean;
  you: boolean;
  reading: boolean;
  avatar: number | null;
  colour: number | null;
}

export interface Briefing {
  game: string;
  title: string;
  rules: string[];
  terms: string[];
  people: Readiness[];
  left_ms: number;
  can_ready: boolean;
  can_start: boolean;
}

export interface Question {
  id: string;
  text: string;
}

export interface DrawnTrack {
  number: number;
  game: string;
  by: string;
  card: TrackCard;
}

export interface Screen {
  lobby: Lobby;
  playing: Playing | null;
  result: Result | null;
  log: Line[];
  can_chat: boolean;
  closed: string;
  guided: boolean;
  briefing: Briefing | null;
  questions: Question[];
  waiting: string;
  brisk: boolean;
  on_tv: boolean;
  at_laptop: boolean;
  can_change_plan: boolean;
  can_stop: boolean;
  can_mend_league: boolean;
  can_remove: string[];
  can_hand_on_to: string[];
  can_sit_again: boolean;
  has_tv: boolean;
  drawn_tracks: DrawnTrack[];
  can_draw_track: boolean;
}

export interface Emblem {
  is: "emblem";
  of: "cup" | "game" | "way";
  name: string;
}

export interface Gallery {
  is: "gallery";
  exhibits: Exhibit[];
  names: string[];
}

export interface TrackPicture {
  is: "track";
  card: TrackCard;
}

export interface Stars {
  is: "stars";
  earned: number;
  of: number;
}

export interface Bar {
  is: "bar";
  part: number;
  whole: number;
}

export interface Figure {
  name: string;
  colour: number | null;
  mark?: string;
  place?: number | null;
  words?: string;
  you?: boolean;
  avatar?: number | null;
}

export interface Podium {
  is: "podium";
  figures: Figure[];
  won: boolean;
  trophy?: boolean;
}

export interface ChartPicture {
  is: "chart";
  chart: Chart;
  figures: Figure[];
}

export interface Confirm {
  title: string;
  text: string;
  yes: string;
}

export interface Entry {
  field: string;
  prompt: string;
  most_chars: number;
  start?: string;
}

export interface PageAction {
  label: string;
  do?: (Press | SaveInput | ReportClock | Skip | Say | SetReading | SetGuided | Leave | PickTrack | Answer)[];
  opens?: string[];
  then?: "back" | "stay" | "table";
  confirm?: Confirm | null;
  entry?: Entry | null;
  note?: string;
  key?: string;
  primary?: boolean;
  chosen?: boolean;
  picture?: Emblem | null;
}

export interface Row {
  label: string;
  id?: string;
  value?: string;
  note?: string;
  lines?: string[];
  cells?: string[];
  marks?: string[];
  place?: number | null;
  colour?: number | null;
  tone?: "" | "bad" | "good" | "quiet" | "strong" | "warn";
  picture?: Emblem | Gallery | TrackPicture | Stars | Bar | Podium | ChartPicture | null;
  action?: PageAction | null;
  choices?: PageAction[];
  avatar?: number | null;
}

export interface Section {
  id: string;
  title?: string;
  rows?: Row[];
  kind?: "buttons" | "cards" | "list" | "points" | "prose" | "swatches" | "table";
  columns?: string[];
  picture?: Emblem | Gallery | TrackPicture | Stars | Bar | Podium | ChartPicture | null;
  note?: string;
  side?: number;
  tab?: string;
}

export interface Page {
  kind: "briefing" | "list" | "lobby" | "menu" | "podium" | "result";
  title: string;
  sections?: Section[];
  actions?: PageAction[];
  status?: string;
}

export interface ShowReply {
  is: "show";
  screen: Screen;
  page: Page | null;
}

export interface PageReply {
  is: "page";
  address: string[];
  page: Page | null;
  why: string;
}

export interface Topic {
  heading: string;
  paragraphs: string[];
  keyboard: boolean;
  picture: unknown;
}

export interface TopicsReply {
  is: "topics";
  topics: Topic[];
  game: string;
}

export interface NoticeReply {
  is: "notice";
  text: string;
}

export interface MomentReply {
  is: "moment";
  number: number | null;
  moment: number;
  moments: number;
  playing: Playing;
  lines: string[];
  hands: string[][];
  hold_ms: number;
  result: Result | null;
  ending: Section[];
  lesson: Lesson | null;
}

export interface RecordReply {
  is: "record";
  number: number | null;
  offset: number;
  size: number;
  part: string;
}

export interface InvitationReply {
  is: "invitation";
  qr: string[];
}

export interface ExhibitionReply {
  is: "exhibition";
  playing: Playing;
  lines: string[];
  hold_ms: number;
}

export interface UnreadReply {
  is: "unread";
  asked: string;
  why: string;
}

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

export interface Backdrop {
  scenery: string;
  title: string;
  ground: string;
  patches: string;
}

export interface TrackDraft {
  text: string;
  name: string;
  course: string;
  circuit: Circuit;
  notes: string[];
  bend: number | null;
  backdrops: Backdrop[];
  limits: [number, number];
  lengths: [number, number];
  laps: [number, number];
  most_name_chars: number;
}

export interface DraftReply {
  is: "draft";
  draft: TrackDraft;
}

export interface Trial {
  rounds_a_lap: number;
  finished: boolean;
  lines: string[];
  rounds: number[][];
}

export interface TrialReply {
  is: "trial";
  trial: Trial;
}

export interface ShelvedReply {
  is: "shelved";
  track: string;
}

export interface UnfitReply {
  is: "unfit";
  why: string;
  spot: [number, number] | null;
}

export type Reply =
  | PongReply
  | WordsReply
  | DoorReply
  | NamesakesReply
  | KeepReply
  | WelcomeReply
  | ShowReply
  | PageReply
  | TopicsReply
  | NoticeReply
  | MomentReply
  | RecordReply
  | InvitationReply
  | ExhibitionReply
  | UnreadReply
  | DraftReply
  | TrialReply
  | ShelvedReply
  | UnfitReply;
