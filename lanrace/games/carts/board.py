"""The cart race's `Scene.board`: everything to draw, as plain data that needs no knowledge of the rules.

Whatever can be pressed on the board carries the `action` id to send, which is empty while a press would do
nothing. Each id is also in `Scene.actions`, with its keys. F, M and ? are left to the screens.

| id                     | keys          | place | step                                                     |
|------------------------|---------------|-------|----------------------------------------------------------|
| `gear:1` to `gear:4`   |               | board | plan: a notch of the dial                                |
| `gear-up`, `gear-down` | g up, l down  | board | plan: need no button, as the dial does the same          |
| `card:0`, `card:1` ... | 1 to 7        | board | plan, discard; on one's turn, whether an ember is cooled |
| `pick:0`, `pick:1` ... | 1 to 9        | board | draft: a card of the market                              |
| `go`                   | space enter   | bar   | Set off, Draw, or Take in the draft                      |
| `cool`                 | c             | bar   | turn: cool one fewer                                     |
| `stoke` `extra` `wake` | t, p, w       | bar   | turn                                                     |
| `done`                 | d space enter | bar   | turn                                                     |
| `free-only`            | o             | board | with any question; once used, between questions too      |
| `simple`               | i             | menu  | switches simple controls; in the bar for the first plan  |
| `careful` `steady` ... | 1 to 3        | bar   | plan, with simple controls: sends that `Route`           |
| `line-up:stoke`        | t             | bar   | with Free only on: in the plan, and while others move    |
| `line-up:` and a tag   | 1 to 7        | board | with Free only on, while others move: a card to discard  |

A `pos` is a distance past the start, over all laps (the grid is at -1 to -6). A `space` is `pos` modulo
the circuit's length. Spot 0 is the inside one. Lines, of bends and of laps, lie just *before* their space.
"""

from typing import Literal

from msgspec import Struct

from lanrace.games.carts.data import Token
from lanrace.games.carts.scenery import Scenery
from lanrace.games.carts.state import Cause

Step = Literal["setup", "draft", "plan", "move", "discard", "over"]
CardKind = Literal["pace", "coast", "dash", "jolt", "ember", "upgrade"]


class Point(Struct, frozen=True):
    """The middle of a space. `y` grows downwards."""

    x: int
    y: int
    heading: int
    """The way that carts drive here, in degrees: 0 is to the right and 90 is down."""


class Plate(Struct, frozen=True):
    """A bend."""

    space: int
    limit: int
    """With its token counted in."""
    name: str = ""
    token: Token = ""
    token_label: str = ""
    """A word or two, such as `free stoke`."""
    token_words: str = ""
    """A sentence on what the token does."""


class Circuit(Struct, frozen=True):
    name: str
    laps: int
    points: tuple[Point, ...]
    """One for each space, evenly spread. A smooth closed curve through them is the road."""
    width: int
    height: int
    """The points reach from 0 to `width` and `height`, at most 1000. Leave a margin for the road's width."""
    pitch: int
    """The distance from one point to the next."""
    clockwise: bool
    """If so, the inside spot is on the driver's right."""
    bends: tuple[Plate, ...]
    scenery: Scenery
    ground: str
    patches: str
    """The two colours of the landscape."""


class RoadSpace(Struct, frozen=True):
    pos: int
    inside: int | None = None
    outside: int | None = None
    """The seats standing here, those on another lap too."""
    bend: Plate | None = None
    line: Literal["", "start", "lap", "finish"] = ""
    chalk: Literal["", "path", "maybe", "stop"] = ""
    """The half-made plan passes over this space, may stop on it, or stops on it for certain."""
    zone: Token = ""
    """`stoke` or `wake` where such a token helps a cart that stands here."""


class Effect(Struct, frozen=True):
    """One thing that an upgrade does beside its speed."""

    kind: Literal["cool", "shed", "bend", "cost"]
    amount: int


class Card(Struct, frozen=True):
    kind: CardKind
    name: str
    """In English at most 9 characters: `3`, `Coast`, `Dash`, `Jolt`, `Ember` or an upgrade's name."""
    value: str
    """The one large character on its face: its speed, `?` for a jolt or `*` for an ember."""
    symbols: tuple[str, ...] = ()
    """Up to two, in English at most 7 characters each: `cool 1`, `shed 2`, `bend +1`, `cost 1`."""
    words: str = ""
    """A sentence on what it does."""
    action: str = ""
    key: str = ""
    lifted: bool = False
    usable: bool = True
    """False to draw it dimmed. A press on it is still sent, and is answered with the reason."""
    leaving: bool = False
    """It is lined up to be discarded after the moves."""
    effects: tuple[Effect, ...] = ()
    """What each of `symbols` says, as figures."""


class Pile(Struct, frozen=True):
    card: Card
    count: int


class Face(Struct, frozen=True):
    """A card in brief. Every cart's cards are sent to every phone, so they carry no words."""

    kind: CardKind
    value: str


class Stack(Face, frozen=True):
    count: int


class Racer(Struct, frozen=True):
    """A cart, with everything about it that all can see."""

    seat: int
    place: int
    """From 1: its place now, which is final once it has finished."""
    pos: int
    space: int
    spot: int
    lap: int
    """From 1 to the number of laps."""
    on_road: bool = True
    """False before the grid is drawn, and from the round after it finishes."""
    finished: bool = False
    veteran: bool = False
    """A veteran has no gear, boiler or cards."""
    gear: int = 0
    boiler: int = 0
    pluck: bool = False
    played: tuple[Face, ...] = ()
    """This round's plan, from the moment that plans turn over."""
    flips: tuple[int, ...] = ()
    """The numbers flipped this round, for jolts and then for a stoke."""
    speed: int | None = None
    """This round's speed so far, once it has moved."""
    status: Literal["", "skid", "choked", "stalled"] = ""
    note: str = ""
    """This round in a few characters, such as `4+3+?` or, for a veteran, `top 12 +2`."""
    upgrades: tuple[Card, ...] = ()
    """Those kept from earlier races of a cup come first."""
    kept: int = 0
    """How many those are."""
    handicap: str = ""
    """In words, such as `4 spare embers and 1 place up the grid`."""
    status_words: str = ""
    discards: tuple[Stack, ...] = ()
    """One for each kind of card that it owns, empty or not, so that only their counts change."""


class Motion(Struct, frozen=True):
    """The latest movement of any cart, which already stands at its end.

    Animate it once, when `number` changes, within `duration_ms`. Only a skid or a stall runs backwards.
    """

    number: int
    seat: int
    by: Cause
    from_pos: int
    from_spot: int
    to_pos: int
    to_spot: int
    duration_ms: int


class Notch(Struct, frozen=True):
    """One gear on the dial."""

    gear: int
    cost: int
    """Embers that the shift to it costs."""
    cools: int
    reachable: bool
    current: bool
    """The gear that the cart is in."""
    chosen: bool
    action: str = ""


class BendCost(Struct, frozen=True):
    """What one bend would cost, in embers."""

    pos: int
    limit: int
    least: int
    most: int


class Chalk(Struct, frozen=True):
    """Where the lifted cards would stop the cart if nothing blocks it. Jolts make it a range."""

    nearest: int
    farthest: int
    """Both are a `pos`, before any skid."""
    slowest: int
    fastest: int
    tolls: tuple[BendCost, ...]
    skid_percent: int
    """0 and 100 only when certain."""
    complete: bool
    """Whether as many cards are lifted as the gear needs."""
    label: str
    """A few characters for the road, such as `7`, `5-8` or `5-8 skid 25%`."""


class Route(Struct, frozen=True):
    """A whole plan drawn on the road: one that simple controls offer, or one that a review compares."""

    kind: Literal["careful", "steady", "daring", "played", "better"]
    label: str
    from_pos: int
    nearest: int
    farthest: int
    """Where it stops, as in `Chalk`."""
    skid_percent: int = 0
    action: str = ""
    chosen: bool = False


class NextBend(Struct, frozen=True):
    distance: int
    """The shortest move that crosses it."""
    plate: Plate


class Switch(Struct, frozen=True):
    on: bool
    action: str


class Dashboard(Struct, frozen=True):
    """The view's own cart."""

    dial: tuple[Notch, ...]
    hand: tuple[Card, ...]
    boiler: int
    boiler_size: int
    """What the boiler held at the start. It can hold more."""
    spending: int
    """Embers that the half-made choice would take from the boiler for certain, bends included."""
    cooling: int
    """Embers about to be cooled into it."""
    deck: tuple[Pile, ...]
    """What is left to draw, by kind of card."""
    discards: tuple[Pile, ...]
    free_only: Switch | None = None
    """From the first plan until the cart has finished."""
    simple: bool = False
    """Its player has simple controls, and needs no dial, hand or deck."""


class Weather(Struct, frozen=True):
    name: str
    words: str
    kind: str = ""
    """For drawing it: its English name in lower case, such as `hard frost`."""


class Board(Struct, frozen=True):
    step: Step
    round: int
    """From 1, or 0 before the first plan."""
    circuit: Circuit
    carts: tuple[Racer, ...]
    """By seat."""
    standings: tuple[int, ...]
    """Seats, the leader first."""
    focus: int
    """The seat that `road` follows: the view's own while it races, else the moving or the leading cart."""
    road: tuple[RoadSpace, ...]
    """Up to 48 spaces in driving order, from 4 behind where the `focus` cart began the round."""
    next_bend: NextBend | None
    """For the `focus` cart. None when only the finish is left."""
    to_finish: int
    """The shortest move that takes the `focus` cart over the finish, or 0."""
    moving: int | None = None
    """The seat whose turn it is, or who is picking in the draft."""
    motion: Motion | None = None
    sky: Weather | None = None
    own: Dashboard | None = None
    """None for a watcher and a veteran."""
    chalk: Chalk | None = None
    routes: tuple[Route, ...] = ()
    market: tuple[Card, ...] = ()
    """The Workshop's open cards, during the draft."""
    picks: int = 0
    """How many upgrades each driver has once the draft is over."""


class CartExample(Struct, frozen=True):
    """The help's picture: one plan on a straight road, with distances counted from the cart."""

    cards: tuple[Card, ...]
    speed: int
    bend: int
    """The shortest move that crosses it."""
    limit: int
    toll: int
