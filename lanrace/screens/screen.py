"""Everything that one person's screen shows, as plain data. A phone gets exactly this, as JSON."""

from typing import Literal

from msgspec import Struct

from lanrace.games.contract import Option, TrackCard
from lanrace.games.presenting import Scene, Sound
from lanrace.games.story import Award, Chart, Exhibit, Lesson
from lanrace.screens.cup import CupTable, UnfinishedCup
from lanrace.words import _

REACTIONS = (_("Nice!"), _("Ouch!"), _("Hurry up!"), _("Ha!"), _("Good game!"))
COLOURS = (
    *("red", "blue", "yellow", "teal", "purple", "orange"),
    *("pink", "green", "white", "sky", "tan", "lime"),
)
"""A colour is an index into this."""
LineKind = Literal["game", "table", "chat", "alarm"]


class Offer(Struct, frozen=True):
    """A handicap that the league's ratings suggest. `set_option(option, value, person)` takes it up."""

    option: str
    value: str
    words: str


class Person(Struct, frozen=True):
    id: str
    name: str
    role: Literal["playing", "waiting", "watching"]
    """In the next game: seated, queueing for a seat, or only looking on."""
    phone: bool = False
    you: bool = False
    keeper: bool = False
    """Whether this is the organiser."""
    present: bool = True
    """False while they are away."""
    timer_s: int | None = None
    """This person's own longest timer, 0 for none, or None for the table's."""
    values: dict[str, str] = {}
    """This person's value of each option of the kind `seats`, such as a head start."""
    colour: int | None = None
    """The one that they chose, if any."""
    handicap: str = ""
    """Their handicap in the next game, in words, if they have one."""
    offer: Offer | None = None
    avatar: int = 0


class Namesake(Struct, frozen=True):
    """Someone whom a person at the door may be."""

    id: str
    name: str
    state: Literal["regular", "here", "away", "left", "removed"]
    """A regular has not been at this table."""
    colour: int | None = None
    avatar: int | None = None


class Rival(Struct, frozen=True):
    """A seat that no person takes."""

    kind: str
    level: str


class TitleCard(Struct, frozen=True):
    """A game or a cup that can be picked."""

    name: str
    title: str
    blurb: str


class Score(Struct, frozen=True):
    name: str
    points: int
    wins: int
    games: int
    avatar: int | None = None
    colour: int | None = None


class Lobby(Struct, frozen=True):
    table: str
    addresses: tuple[str, ...]
    """`host:port`, the likeliest first. Empty when playing alone."""
    locked: bool
    games: tuple[TitleCard, ...]
    game: str
    options: tuple[Option, ...]
    values: dict[str, str]
    people: tuple[Person, ...]
    rivals: tuple[Rival, ...]
    rival_kinds: dict[str, str]
    """The kinds of rival that this game takes, each with a line that describes it."""
    timer_s: int
    """The longest timer, or 0 for none. Shorter ones keep their proportion."""
    yours: bool
    """Whether this screen may change the lobby and start the game."""
    cannot_start: str
    scores: tuple[Score, ...]
    warnings: tuple[str, ...] = ()
    organiser: str = ""
    """The name of the person who picks and starts games. Empty while only a laptop could."""
    has_result: bool = False
    """Whether there is a result to look at again."""
    offline: bool = False
    """The table is meant for others, but this machine is on no network, so there are no `addresses` yet."""
    misfits: tuple[str, ...] = ()
    """The hosts of laptops that came and cannot link. `warnings` gives them the browser's link."""
    cups: tuple[TitleCard, ...] = ()
    cup: CupTable | None = None
    """The cup being played or just ended. While one is being played, `options` lacks those that it sets."""
    track: TrackCard | None = None
    """That of the next game, if it has one."""
    challenge: str = ""
    """The title of the challenge that the next game is, if it is one."""
    rival_level: str = "medium"
    """The level at which an added rival starts, which is that of a bot when playing alone."""
    unfinished_cups: tuple[UnfinishedCup, ...] = ()
    """Those that can be picked up again, besides `cup`."""
    removed: tuple[Namesake, ...] = ()
    """Those whom the organiser can let back."""
    free_seats: int = 0
    can_challenge: bool = False
    """Nobody else wants a seat, so a challenge can be picked."""
    goals: tuple[str, ...] = ()
    """Those of `challenge`."""
    next_challenge: str = ""
    """The name of the one after `challenge` on its ladder."""

    @property
    def you(self) -> Person | None:
        return next((person for person in self.people if person.you), None)

    @property
    def seated(self) -> list[Person]:
        """In the order of their seats in the next game."""
        return [person for person in self.people if person.role == "playing"]

    @property
    def has_company(self) -> bool:
        return not self.alone or len(self.people) > 1

    @property
    def alone(self) -> bool:
        """Whether the table was opened for no other laptop."""
        return not (self.addresses or self.offline)


class Readiness(Struct, frozen=True):
    name: str
    ready: bool
    you: bool = False
    reading: bool = False
    """They have the rules open, so the briefing waits longer for them."""
    avatar: int | None = None
    colour: int | None = None


class Briefing(Struct, frozen=True):
    """A game that is about to start, for its players to agree to."""

    game: str
    title: str
    rules: tuple[str, ...]
    terms: tuple[str, ...]
    """A sentence for each setting that affects anyone: options, rivals, timers and the grace time."""
    people: tuple[Readiness, ...]
    left_ms: int
    """Whoever has not answered by then watches."""
    can_ready: bool = False
    can_start: bool = False
    """This screen may start without those who are not ready, or call the game off."""


class Question(Struct, frozen=True):
    """Something for this person to allow or refuse."""

    id: str
    text: str


class SeatCard(Struct, frozen=True):
    name: str
    mark: str = ""
    """Shown beside the name wherever it stands: `bot`, a game's own kind of seat, or why a bot is playing."""
    waiting: bool = False
    colour: int | None = None
    """No two seats have the same. None is the colour with the seat's own number."""
    avatar: int | None = None
    """No two seats have the same. None is the avatar with the seat's own number."""


class Line(Struct, frozen=True):
    number: int
    """Counts up, so that a screen sounds each line once."""
    text: str
    """Empty for a sound alone."""
    kind: LineKind = "game"
    sound: Sound = ""
    notice: bool = False
    """It says what happened to this person, and should stay in view."""
    avatar: int | None = None
    """That of whoever said it, for chat."""
    remark: str = ""
    """What they said, without their name."""
    aside: bool = False
    """It is routine, so a TV's commentary leaves it out."""


class ShownCue(Struct, frozen=True):
    """A presenter's `Cue`, once playback has reached it."""

    number: int
    """Counts up from 1 in each game, with no gaps, so that a screen shows each once."""
    kind: str
    seat: int | None = None
    figures: tuple[int, ...] = ()
    duration_ms: int = 0
    """It is already cut if playback is brisk."""


class Entered(Struct, frozen=True):
    """What a person has typed or drawn for the open question, as their laptop last heard it."""

    key: str
    """Names the game and the question. It outlasts a reload, a restart and a branch."""
    text: str = ""
    drawing: bytes = b""


class Playing(Struct, frozen=True):
    game: str
    fingerprint: str
    seats: tuple[SeatCard, ...]
    seat: int | None
    scene: Scene
    timer_ms: int | None = None
    """Time left for this seat's choice when the screen was made. It stands still during a pause."""
    race: int | None = None
    """When this changes to a number, the screen starts its own clock as it draws."""
    refusal: str = ""
    pause: str = ""
    """Why the table stands still, if it does."""
    can_unpause: bool = False
    can_branch: bool = False
    can_skip: bool = False
    resting: bool = False
    """This peer's bot is playing the seat. The scene says so and offers nothing, and any press ends it."""
    race_ms: int = 0
    """How long the race has been showing, for a screen that reloads. Clocks stand still in a pause."""
    can_pause: bool = False
    can_end: bool = False
    """Nobody is playing this game, or it cannot go on, and this person may give it up."""
    can_retake: bool = False
    """This person's seat went to a bot in a branch, and they may ask for it again."""
    question: int | None = None
    """While this seat is asked, a number that is another for each question."""
    awaited: str = ""
    """Whose laptop has gone silent, and what happens next. A screen follows it with `in 12 s`."""
    awaited_ms: int | None = None
    """Time left, when the screen was made, until play goes on without them."""
    left_out: str = ""
    """For someone who wants a seat and has none: why, and what comes next."""
    fouls: tuple[str, ...] = ()
    """A sentence for each machine that has been caught cheating in this game."""
    entered: Entered | None = None
    """It is there while an action has an `input`."""
    cues: tuple[ShownCue, ...] = ()
    """The latest, oldest first. Moves that playback skipped have none."""


class Place(Struct, frozen=True):
    seat: int
    name: str
    mark: str
    place: int | None
    words: str
    drop_outs: int
    check: str
    """`checked`, `not checked`, `cheated`, `seed not opened`, or empty if none applies."""
    seed: str
    """In hex, once opened."""


class Star(Struct, frozen=True):
    goal: str
    earned: bool


class Result(Struct, frozen=True):
    headline: str
    places: tuple[Place, ...]
    fingerprint: str
    verdict: str
    ok: bool | None
    """None while seeds are still being opened and checked."""
    notes: tuple[str, ...] = ()
    won: bool | None = None
    """Whether a co-operative game was won."""
    ending: str = ""
    """Words from the last final entry, to compare between screens like the fingerprint."""
    unsigned: tuple[int, ...] = ()
    """The seats of people whose machine did not sign that entry. The first of `notes` names them."""
    about_words: str = ""
    """A line that tells a player what the fingerprint and the ending are for."""
    chart: Chart | None = None
    """It comes a moment after the verdict, as do `awards` and `review`."""
    awards: tuple[Award, ...] = ()
    review: tuple[Lesson, ...] | None = None
    """For this screen's player. Empty if nothing much could have been better, and None if there is none."""
    stars: tuple[Star, ...] = ()
    """If the game was a challenge."""
    in_cup: bool = False
    """It was a leg of `Lobby.cup`, whose standings or podium belong on the result."""
    reason: str = ""
    """Why the game ended as it did, where the places do not say."""
    gallery: tuple[Exhibit, ...] = ()
    """Only in a replay. It is too large to go with every screen of a table."""
    gallery_id: str = ""
    """At a table, the id that opens the game's gallery, if it has one."""


class DrawnTrack(Struct, frozen=True):
    """A guest's track that waits to be kept."""

    number: int
    game: str
    by: str
    card: TrackCard


class Screen(Struct, frozen=True):
    """Draw the first that there is of the briefing, the result, the game and the lobby."""

    lobby: Lobby
    playing: Playing | None = None
    result: Result | None = None
    log: tuple[Line, ...] = ()
    """The latest lines, oldest first."""
    can_chat: bool = True
    closed: str = ""
    """Why this person is no longer at the table."""
    guided: bool = False
    briefing: Briefing | None = None
    questions: tuple[Question, ...] = ()
    waiting: str = ""
    """This screen has asked to be someone who is away, and this says who may confirm it."""
    brisk: bool = False
    """Playback is quick. One speed serves all of this peer's screens."""
    on_tv: bool = False
    at_laptop: bool = False
    """This is the screen of the person at the machine, who may name its files."""
    can_change_plan: bool = False
    can_stop: bool = False
    can_mend_league: bool = False
    can_remove: tuple[str, ...] = ()
    """These two are ids of people."""
    can_hand_on_to: tuple[str, ...] = ()
    can_sit_again: bool = False
    """This screen is `closed`, but the table is open and would have its person back at the door."""
    has_tv: bool = False
    """This laptop serves a TV, which plays the sound for the room. Only browsers are told."""
    drawn_tracks: tuple[DrawnTrack, ...] = ()
    """Whoever `can_mend_league` may keep them, and sees them all. Anyone else sees their own."""
    can_draw_track: bool = False


class Nearby(Struct, frozen=True):
    """A table on the network that answered."""

    name: str
    game: str
    address: str
    people: int
    locked: bool
    playing: bool
