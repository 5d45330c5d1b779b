"""The log: what happened, and why, where a player would ask."""

from collections.abc import Sequence

from fairtable.rules import Event, Move, View
from lanrace.games.carts import events as e
from lanrace.games.carts.presenter import words
from lanrace.games.carts.presenter.choosing import Choosing
from lanrace.games.carts.presenter.drawing import MOTION_MS
from lanrace.games.carts.rules import CartRules
from lanrace.games.carts.state import DONE, EXTRA, STOKE, WAKE, Race
from lanrace.games.carts.turn import skid_jolts
from lanrace.games.carts.veterans import is_near
from lanrace.games.presenting import Around, Beat, Sound
from lanrace.games.wording import count, listed, ordinal

GLANCE_MS = 350
MOVE_MS = MOTION_MS + 100
LOOK_MS = 900
_LOUDEST_LAST: tuple[Sound, ...] = ("", "move", "reveal", "turn", "good", "bad", "finish")
_ACTS = {DONE: "ended your turn", STOKE: "stoked", EXTRA: "took the extra space", WAKE: "rode the wake"}


def name_of(view: View[Race], around: Around, seat: int) -> str:
    return "You" if seat == view.seat else around.names[seat]


def choice_words(choice: Choosing, move: Move) -> str:
    """`choice` shows `move` as sent."""
    names = [words.card(face, choice.road.kinds[face]).name for face in choice.faces]
    if choice.phase == "act":
        return _ACTS[move.action[0]]
    if choice.phase == "plan":
        return f"played {' + '.join(names)} in gear {choice.gear}" if names else "stood still"
    if choice.phase == "pick":
        return f"took {names[0]}"
    return f"discarded {listed(names)}" if names else "kept your cards"


class Teller:
    """Everything is told in the past tense, which reads alike after "You" and after a name."""

    def __init__(self, rules: CartRules, view: View[Race], around: Around) -> None:
        self._rules, self._view, self._around = rules, view, around
        self._race = view.state
        self._road = rules.road(view.state)

    def tell(self, events: Sequence[Event]) -> Beat:
        beats = [Beat(), *map(self._beat, events)]
        return Beat(
            tuple(line for beat in beats for line in beat.lines),
            max((beat.sound for beat in beats), key=_LOUDEST_LAST.index),
            max(beat.hold_ms for beat in beats),
            tuple(line for beat in beats for line in beat.notices),
        )

    def _who(self, seat: int) -> str:
        return name_of(self._view, self._around, seat)

    def _mishap(self, seat: int, line: str, hold_ms: int) -> Beat:
        return Beat((line,), "bad", hold_ms, (line,) * (seat == self._view.seat))

    def _beat(self, event: Event) -> Beat:
        match event:
            case e.Lots():
                return Beat(self._lots(), hold_ms=LOOK_MS)
            case e.Pick(seat, card):
                return Beat((f"{self._who(seat)} took {card}.",), "move", MOVE_MS)
            case e.Round(number):
                return self._round(number)
            case e.Reveal():
                return Beat(sound="reveal", hold_ms=MOVE_MS)
            case e.Reshuffle(seat) if seat == self._view.seat:
                return Beat(("Your deck ran out, so your discard pile became a new one.",))
            case e.Flip(seat, cards):
                return self._flip(seat, cards)
            case e.Drive():
                move, *blocked = self._drive(event)
                return Beat(
                    (move, *blocked), "move", MOVE_MS, tuple(blocked) * (event.seat == self._view.seat)
                )
            case e.Cool(seat, embers, jolts):
                done = [f"cooled {count(embers, 'ember')}"] * (embers > 0)
                done += [f"shed {count(jolts, 'jolt')}"] * (jolts > 0)
                return Beat((f"{self._who(seat)} {listed(done)}.",))
            case e.Toll():
                return self._toll(event)
            case e.Turn(seat=seat, choked=True):
                why = "too few playable cards for any gear in reach. No move, and down to gear 1"
                return self._mishap(seat, f"{self._who(seat)} choked: {why}.", LOOK_MS)
            case e.Turn(seat=seat, stalled=True):
                why = "the driver dropped out. No move, and down to gear 1"
                return self._mishap(seat, f"{self._who(seat)} stalled: {why}.", LOOK_MS)
            case e.Discard(seat=seat, cards=cards):
                return Beat((f"{self._who(seat)} discarded {_cards(cards)}.",))
            case e.Finish(seat, place):
                line = "won the race!" if place == 1 else f"finished {ordinal(place)}."
                sound: Sound = "finish" if place == 1 or seat == self._view.seat else "good"
                lines = (f"{self._who(seat)} {line}",)
                return Beat(lines, sound, LOOK_MS, lines * (seat == self._view.seat))
            case e.Flag():
                lines = ("That was the last round allowed. Carts still out are placed as they stand.",)
                return Beat(lines, notices=lines)
        return Beat()

    def _lots(self) -> tuple[str, ...]:
        grid = ["you" if seat == self._view.seat else self._who(seat) for seat in self._race.grid]
        lines = [f"The grid, from the front: {', '.join(grid)}."]
        if sky := words.sky_words(self._road.sky):
            lines.append(f"Sky: {self._road.sky.name}. {sky}")
        bends = zip(self._rules.data.track.bends, self._race.tokens, strict=True)
        for number, (bend, token) in enumerate(bends, 1):
            if token:
                lines.append(f"Token on {bend.name or f'bend {number}'}: {words.TOKEN_WORDS[token][1]}")
        for seat in self._race.grid:
            helps = words.handicap_words(self._rules.data.handicap(seat))
            if helps and not self._race.carts[seat].veteran:
                lines.append(f"{self._who(seat)} got a handicap: {helps}.")
        return tuple(lines)

    def _round(self, number: int) -> Beat:
        seat = self._view.seat
        line = f"Round {number}."
        if seat is not None and self._race.carts[seat].run.pluck:
            line += " You are at the back, so pluck gives you an extra space and cools 1 more."
        return Beat((line,), "turn" if seat in self._race.asked else "")

    def _flip(self, seat: int, cards: Sequence[str]) -> Beat:
        """Pace cards are told with the move. Others matter only to the player who loses them."""
        lost = [name for name in cards if not name.isdigit()]
        if not lost or seat != self._view.seat:
            return Beat()
        return Beat((f"Your flip passed over {_cards(lost)}, now discarded.",), "reveal", GLANCE_MS)

    def _drive(self, event: e.Drive) -> tuple[str, ...]:
        who, run = self._who(event.seat), self._race.carts[event.seat].run
        if event.by == "cards":
            cards = " + ".join(self._rules.kinds[face].name.capitalize() for face in run.cards)
            paid = f", paying {count(run.bill, 'ember')}" if run.bill else ""
            flips = f" (flipped {listed([str(flip) for flip in run.flips])})" if run.flips else ""
            line = f"{who} played {cards}{flips}{paid}: speed {event.spaces}."
        elif event.by == "stoke":
            line = f"{who} stoked and flipped {event.spaces}: speed {run.speed}."
        elif event.by == "extra":
            line = f"{who} took the extra space: speed {run.speed}."
        elif event.by == "wake":
            line = f"{who} rode the wake for {event.spaces}, which is not speed."
        else:
            line = f"{who} {self._veteran(event, run.began)}."
        if short := event.spaces - event.gained:
            where = "there" if short == 1 else f"on {short} spaces in a row"
            return line, f"{who} stopped {short} short: both spots were taken {where}."
        return (line,)

    def _veteran(self, event: e.Drive, began: int) -> str:
        column, bends = self._rules.column(self._race.veteran_card, event.seat), self._road.ahead(began, 1)
        if bends and is_near(bends[0], began):
            if event.spaces < bends[0].limit + column.bonus:
                return f"drove {event.spaces} through one bend and stopped before the next"
            return f"drove {event.spaces} near the bend: its limit of {bends[0].limit}, plus {column.bonus}"
        if event.spaces < column.top:
            return f"drove {event.spaces}, braking for the bend"
        return f"drove {event.spaces} at top speed"

    def _toll(self, event: e.Toll) -> Beat:
        who, run = self._who(event.seat), self._race.carts[event.seat].run
        bend = f"speed {run.speed} at limit {event.limit}"
        if event.cost > run.speed - event.limit:
            bend += " on rough road"
        if event.paid == event.cost:
            return Beat((f"{who} paid {count(event.cost, 'ember')} for {bend}.",), hold_ms=GLANCE_MS)
        jolts = count(skid_jolts(run.gear), "jolt")
        lines = (
            f"{who} skidded: {bend} costs {count(event.cost, 'ember')}, but the boiler held {event.paid}.",
            f"{who} went back before the bend, took {jolts} and fell to gear 1.",
        )
        return Beat(lines, "bad", LOOK_MS + MOTION_MS, lines * (event.seat == self._view.seat))


def _cards(names: Sequence[str]) -> str:
    return listed([name.capitalize() for name in names])
