"""Builds the `Board`."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from msgspec.structs import replace

from fairtable.rules import View
from lanrace.games.carts import board as b
from lanrace.games.carts.data import EMBER, FIRST_UPGRADE, GEARS
from lanrace.games.carts.hand import faces_in_deck, own_cart
from lanrace.games.carts.plans import SHIFTS
from lanrace.games.carts.presenter import words
from lanrace.games.carts.presenter.choosing import Choosing, hand_in_order, in_order
from lanrace.games.carts.road import Road
from lanrace.games.carts.rules import CartRules
from lanrace.games.carts.shape import lay_out
from lanrace.games.carts.state import Cart, Race
from lanrace.games.presenting import briskly
from lanrace.words import _, from_data

MOTION_MS = 400
ROAD_SPACES = 48
ROAD_BEHIND = 4
_STEPS: dict[str, b.Step] = {
    "market": "draft",
    "pick": "draft",
    "plan": "plan",
    "discard": "discard",
    "over": "over",
}


def card_key(index: int) -> str:
    return str(index + 1) if index < 9 else ""


def chalk(choice: Choosing) -> b.Chalk:
    forecast = choice.forecast
    slowest, fastest = forecast.endings[0], forecast.endings[-1]
    tolls = tuple(
        b.BendCost(
            line.pos,
            line.limit + forecast.bend,
            line.toll(slowest.speed - forecast.bend) if slowest.pos >= line.pos else 0,
            line.toll(fastest.speed - forecast.bend),
        )
        for line in choice.road.crossed(choice.cart.pos, fastest.pos)
    )
    risk = words.skid_percent(forecast)
    label = words.span(slowest.speed, fastest.speed)
    if risk == 100:
        label = _("{speed} skid!", speed=label)
    elif risk:
        label = _("{speed} skid {percent}%", speed=label, percent=risk)
    return b.Chalk(
        nearest=slowest.pos,
        farthest=fastest.pos,
        slowest=slowest.speed,
        fastest=fastest.speed,
        tolls=tolls,
        skid_percent=risk,
        complete=choice.is_whole_plan,
        label=label,
    )


class Painter:
    def __init__(self, rules: CartRules) -> None:
        self._rules = rules
        self._circuit: b.Circuit | None = None
        self._stacks = lru_cache(maxsize=64)(self._count_discards)
        """Every screen shows every cart's discards, and a step changes few of them."""

    def board(self, view: View[Race], choice: Choosing | None, live: bool, brisk: bool) -> b.Board:
        """`live` says whether the choice can still be changed."""
        race = view.state
        road = self._rules.road(race)
        standings = self._rules.outcome(race).places
        plates = self._plates(road)
        moving = _moving(race)
        focus = race.carts[_focus(view, standings, moving)]
        mark = chalk(choice) if choice and choice.phase == "plan" and choice.lifted else None
        bends = road.ahead(focus.pos, 1)
        sky = words.sky_words(road.sky) if race.grid else ""
        self._circuit = self._circuit or lay_out(self._rules.data.track)
        return b.Board(
            step=_STEPS.get(race.phase, "move" if race.round else "setup"),
            round=race.round,
            circuit=replace(self._circuit, bends=tuple(plates.values())),
            carts=tuple(self._racer(race, cart, standings.index(cart.seat) + 1) for cart in race.carts),
            standings=standings,
            focus=focus.seat,
            road=_road_ahead(road, race, focus, plates, mark),
            next_bend=b.NextBend(bends[0].pos - focus.pos, plates[bends[0].pos % road.length])
            if bends
            else None,
            to_finish=max(0, road.finish - focus.pos),
            moving=moving,
            motion=_motion(race, briskly(MOTION_MS) if brisk else MOTION_MS),
            sky=b.Weather(from_data(road.sky.name), sky, road.sky.name.lower()) if sky else None,
            own=None if view.seat is None or own_cart(view).veteran else self._dashboard(view, choice, live),
            chalk=mark,
            market=self._row(race.market, "pick", choice if race.phase == "pick" else None, live),
            picks=self._rules.data.picks,
        )

    def _card(self, face: int) -> b.Card:
        return words.card(face, self._rules.kinds[face])

    def _plates(self, road: Road) -> dict[int, b.Plate]:
        return {
            bend.at: b.Plate(bend.at, line.limit, from_data(bend.name), token, *words.TOKEN_WORDS[token])
            for bend, line, token in zip(self._rules.data.track.bends, road.lines, road.tokens, strict=False)
        }

    def _racer(self, race: Race, cart: Cart, place: int) -> b.Racer:
        data, track, run = self._rules.data, self._rules.data.track, cart.run
        played = tuple(b.Face(card.kind, card.value) for card in map(self._card, run.cards))
        note = words.STATUS_WORDS[run.status] or "+".join(card.value for card in played)
        if cart.veteran and run.ended:
            column = self._rules.column(race.veteran_card, cart.seat)
            note = _("top {speed} +{bonus}", speed=column.top, bonus=column.bonus)
        return b.Racer(
            seat=cart.seat,
            place=place,
            pos=cart.pos,
            space=cart.pos % track.length,
            spot=cart.spot,
            lap=min(max(cart.pos // track.length + 1, 1), track.laps),
            on_road=cart.on_road,
            finished=cart.seat in race.finished,
            veteran=cart.veteran,
            gear=0 if cart.veteran else cart.gear,
            boiler=cart.boiler,
            pluck=run.pluck,
            played=played,
            flips=run.flips,
            speed=run.speed if run.legs else None,
            status=run.status,
            note=note,
            upgrades=tuple(map(self._card, cart.upgrades)),
            kept=len(data.series.kept[cart.seat]) if data.series and cart.upgrades else 0,
            handicap="" if cart.veteran else words.handicap_words(data.handicap(cart.seat)),
            status_words=words.STATUS_WORDS[run.status],
            discards=() if cart.veteran else self._stacks(tuple(cart.upgrades), tuple(cart.discard)),
        )

    def _count_discards(self, upgrades: tuple[int, ...], discard: tuple[int, ...]) -> tuple[b.Stack, ...]:
        cards = {face: self._card(face) for face in in_order(self._rules, {*range(FIRST_UPGRADE), *upgrades})}
        return tuple(b.Stack(card.kind, card.value, discard.count(face)) for face, card in cards.items())

    def _dashboard(self, view: View[Race], choice: Choosing | None, live: bool) -> b.Dashboard:
        cart, road = own_cart(view), self._rules.road(view.state)
        if choice and choice.phase == "pick":
            choice = None
        spending = cooling = 0
        if choice and choice.phase != "discard":
            forecast = choice.forecast
            spending = forecast.bill + max(0, min(forecast.endings[0].tolls, forecast.purse))
            cooling = forecast.cooling
        planning = choice if choice and choice.phase == "plan" else None
        return b.Dashboard(
            dial=tuple(_notch(road, cart, gear, planning, live) for gear in GEARS),
            hand=self._row(hand_in_order(self._rules, view), "card", choice, live),
            boiler=cart.boiler,
            boiler_size=road.sky.boiler,
            spending=spending,
            cooling=cooling,
            deck=self._piles(faces_in_deck(view)),
            discards=self._piles(cart.discard),
        )

    def _row(
        self, faces: Iterable[int], name: str, choice: Choosing | None, live: bool
    ) -> tuple[b.Card, ...]:
        if choice is None:
            return tuple(map(self._card, faces))
        return tuple(
            replace(
                self._card(face),
                action=f"{name}:{index}" if live else "",
                key=card_key(index) if live else "",
                lifted=index in choice.lifted,
                usable=face != EMBER if choice.phase == "plan" else choice.allows(f"{name}:{index}"),
            )
            for index, face in enumerate(faces)
        )

    def _piles(self, faces: Iterable[int]) -> tuple[b.Pile, ...]:
        counts = Counter(in_order(self._rules, faces))
        return tuple(b.Pile(self._card(face), count) for face, count in counts.items())


def _notch(road: Road, cart: Cart, gear: int, planning: Choosing | None, live: bool) -> b.Notch:
    cost = SHIFTS[cart.gear].get(gear)
    return b.Notch(
        gear=gear,
        cost=cost or 0,
        cools=road.sky.cooling[gear - 1] + cart.run.pluck,
        reachable=planning.allows(f"gear:{gear}") if planning else cost is not None and cost <= cart.boiler,
        current=gear == cart.gear,
        chosen=gear == (planning.gear if planning else cart.gear),
        action=f"gear:{gear}" if planning and live else "",
    )


def _moving(race: Race) -> int | None:
    if race.phase == "pick":
        return race.queue[0]
    mid_turn = race.phase in ("reseal", "cut", "flip", "act", "bends")
    just_moved = race.phase in ("start", "rest") and race.carts[race.mover].run.ended
    return race.mover if mid_turn or just_moved else None


def _focus(view: View[Race], standings: tuple[int, ...], moving: int | None) -> int:
    race = view.state
    if view.seat is not None and (race.carts[view.seat].on_road or not race.grid):
        return view.seat
    if moving is not None:
        return moving
    if race.phase in ("discard", "seal", "draw", "over") and race.round:
        return race.mover
    return next((seat for seat in standings if race.carts[seat].on_road), 0)


def _motion(race: Race, duration_ms: int) -> b.Motion | None:
    slide = race.slide
    if slide is None:
        return None
    cart = race.carts[slide.seat]
    return b.Motion(
        slide.number, slide.seat, slide.by, slide.from_pos, slide.from_spot, cart.pos, cart.spot, duration_ms
    )


def _road_ahead(
    road: Road, race: Race, focus: Cart, plates: dict[int, b.Plate], mark: b.Chalk | None
) -> tuple[b.RoadSpace, ...]:
    standing = {(cart.pos % road.length, cart.spot): cart.seat for cart in race.carts if cart.on_road}
    first = focus.run.began - ROAD_BEHIND
    spaces = []
    for pos in range(first, first + min(ROAD_SPACES, road.length)):
        space, zone = pos % road.length, road.zone(pos)
        spaces.append(
            b.RoadSpace(
                pos=pos,
                inside=standing.get((space, 0)),
                outside=standing.get((space, 1)),
                bend=plates.get(space) if 0 <= pos < road.finish else None,
                line=_line(road, pos),
                chalk=_chalked(mark, focus.pos, pos) if mark else "",
                zone=zone if zone in ("stoke", "wake") and pos < road.finish else "",
            )
        )
    return tuple(spaces)


def _line(road: Road, pos: int) -> Literal["", "start", "lap", "finish"]:
    if pos % road.length or pos > road.finish:
        return ""
    return "start" if pos == 0 else "finish" if pos == road.finish else "lap"


def _chalked(mark: b.Chalk, start: int, pos: int) -> Literal["", "path", "maybe", "stop"]:
    if mark.nearest <= pos <= mark.farthest:
        return "stop" if mark.nearest == mark.farthest else "maybe"
    return "path" if start < pos < mark.nearest else ""
