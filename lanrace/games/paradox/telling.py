"""The log's sentences, their sounds, and how long each step stays on screen."""

from collections.abc import Sequence

from fairtable.rules import Event, Move
from lanrace.games.paradox import state as s
from lanrace.games.paradox import words
from lanrace.games.paradox.rules import LAY
from lanrace.games.paradox.seen import Seen
from lanrace.games.presenting import Beat, Sound
from lanrace.games.wording import count

_MOVE_MS = 700
_CLEAR_MS = 1400
_FLAG_MS = 1200
_NEW_CARD_MS = 1300
_NEW_PARADOX_MS = 1200
_MOST_READ = 3

_SOUNDS: tuple[tuple[type[Event], Sound], ...] = (
    (s.Clear, "good"),
    (s.Burn, "bad"),
    (s.TurnUp, "bad"),
    (s.Reveal, "reveal"),
    (s.Lay, "move"),
)


def tell(seen: Seen, events: Sequence[Event]) -> Beat:
    state = seen.state
    kinds = [type(event) for event in events]
    lines = [line for event in events if (line := _line(seen, event))]
    if state.phase == "over":
        ending = _ending(state)
        return Beat((*lines, ending), "finish" if state.car == s.ROADS else "bad", 2 * _CLEAR_MS, (ending,))
    sound: Sound = next((sound for kind, sound in _SOUNDS if kind in kinds), "")
    moved = any(kind in kinds for kind in (s.Lay, s.Burn, s.TurnUp, s.Place))
    hold_ms = _CLEAR_MS if s.Clear in kinds else _MOVE_MS * moved
    return Beat(tuple(lines), sound, hold_ms + _time_to_flag_ms(seen, events))


def move_words(seen: Seen, move: Move) -> str:
    if seen.state.phase == "place":
        return f"put the spare under road card {move.action[0] + 1}"
    if seen.state.phase != "turn":
        return ""
    if not move.cards:
        return "turned up the next paradox"
    card = words.card_words(seen.hand[move.cards[0]])
    return f"laid {card} on {_name(seen, move.action[1])}" if move.action[0] == LAY else f"burnt {card}"


def _time_to_flag_ms(seen: Seen, events: Sequence[Event]) -> int:
    """A bot moves as soon as the flags are in, so people get time to look before theirs are sent."""
    if seen.turn not in seen.around.bots:
        return 0
    revealed = sum(isinstance(event, s.Reveal) for event in events)
    drew = any(isinstance(event, s.Dealt) and seen.view.seat in event.seats for event in events)
    flagging = seen.state.phase == "flags" and bool(events)
    return min(revealed, _MOST_READ) * _NEW_PARADOX_MS + drew * _NEW_CARD_MS + flagging * _FLAG_MS


def _line(seen: Seen, event: Event) -> str:
    names, paradoxes = seen.around.names, seen.rules.data.paradoxes
    match event:
        case s.Begin(first, removed):
            gone = f"{removed} flux cards are put away unseen. " if removed else ""
            return f"{gone}{names[first]} is drawn to play first."
        case s.Reveal(paradox):
            return f"{_name(seen, paradox)} turns up. {words.paradox_words(paradoxes[paradox])}"
        case s.Lay(seat, paradox, colour, value):
            slot = seen.slot(paradox)
            left = f" It needs {words.needs_words(seen.rules.needs(slot))}." if slot else ""
            return f"{names[seat]} lays {colour} {value:+d} on {_name(seen, paradox)}.{left}"
        case s.Burn(seat, colour, value):
            return f"{names[seat]} has nowhere to lay and nothing to turn up, and burns {colour} {value:+d}."
        case s.TurnUp(seat):
            return f"{names[seat]} turns up the next paradox instead of laying."
        case s.Place(_, road):
            return f"Turning up has a price: one more paradox goes face down under road card {road + 1}."
        case s.Clear(paradox):
            return f"{paradoxes[paradox].title} is cleared!"
        case s.Drive(car):
            return f"The car drives on to road card {car} of {s.ROADS}."
        case s.Dealt(seats) if len(seats) == 1 and not seen.state.pile:
            return "The pile is empty. Only the cards in hand are left."
    return ""


def _name(seen: Seen, paradox: int) -> str:
    return seen.name(next(slot for slot in seen.state.slots if slot.paradox == paradox))


def _ending(state: s.State) -> str:
    if state.car == s.ROADS:
        spare = f"{count(state.cards_left, 'card')} to spare" if state.cards_left else "the last card"
        return f"Time is mended, with {spare}. Everybody wins!"
    return f"The flux has run out with {count(state.to_clear, 'paradox')} still to clear. Everybody loses."
