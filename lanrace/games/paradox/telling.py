"""The log's sentences, their sounds, and how long each step stays on screen."""

from collections.abc import Sequence

from fairtable.rules import Event, Move
from lanrace.games.paradox import state as s
from lanrace.games.paradox import words
from lanrace.games.paradox.cards import COLOURS, Flux
from lanrace.games.paradox.cues import ENDING_MS, MOVE_MS, cues, zone_entered
from lanrace.games.paradox.data import Data
from lanrace.games.paradox.hope import outlook
from lanrace.games.paradox.rules import LAY
from lanrace.games.paradox.seen import Seen
from lanrace.games.presenting import Beat, Sound
from lanrace.words import Text, _, _n, from_data, sentences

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
    moments = tuple(cues(state, events))
    if state.phase == "over":
        why = ending(seen.rules.data, state)
        sound: Sound = "finish" if state.car == s.ROADS else "bad"
        return Beat((*lines, why), sound, ENDING_MS, cues=moments)
    sound = next((sound for kind, sound in _SOUNDS if kind in kinds), "")
    moved = any(kind in kinds for kind in (s.Lay, s.Burn, s.TurnUp, s.Place))
    hold_ms = max(cue.duration_ms for cue in moments) if s.Clear in kinds else MOVE_MS * moved
    return Beat(tuple(lines), sound, hold_ms + _time_to_flag_ms(seen, events), cues=moments)


def move_words(seen: Seen, move: Move) -> Text:
    if seen.state.phase == "place":
        return _("You put the spare under road card {road}.", road=move.action[0] + 1)
    if seen.state.phase != "turn":
        return ""
    if not move.cards:
        return _("You turned up the next paradox.")
    card = words.card_words(seen.hand[move.cards[0]])
    if move.action[0] == LAY:
        return _("You laid {card} on {paradox}.", card=card, paradox=_name(seen, move.action[1]))
    return _("You burnt {card}.", card=card)


def _time_to_flag_ms(seen: Seen, events: Sequence[Event]) -> int:
    """A bot moves as soon as the flags are in, so people get time to look before theirs are sent."""
    if seen.turn not in seen.around.bots:
        return 0
    revealed = sum(isinstance(event, s.Reveal) for event in events)
    drew = any(isinstance(event, s.Dealt) and seen.view.seat in event.seats for event in events)
    flagging = seen.state.phase == "flags" and bool(events)
    return min(revealed, _MOST_READ) * _NEW_PARADOX_MS + drew * _NEW_CARD_MS + flagging * _FLAG_MS


def _line(seen: Seen, event: Event) -> Text:
    names, paradoxes = seen.around.names, seen.rules.data.paradoxes
    match event:
        case s.Begin(first, removed):
            gone = _n(
                "{count} flux card is put away unseen.", "{count} flux cards are put away unseen.", removed
            )
            return sentences(gone if removed else "", _("{name} is drawn to play first.", name=names[first]))
        case s.Reveal(paradox):
            asks = words.paradox_words(paradoxes[paradox])
            return _("{paradox} turns up: {asks}.", paradox=_name(seen, paradox), asks=asks)
        case s.Lay(seat, paradox):
            laid = _(
                "{name} lays {card} on {paradox}.",
                name=names[seat],
                card=_card(event),
                paradox=_name(seen, paradox),
            )
            if slot := seen.slot(paradox):
                return sentences(
                    laid, _("It needs {needs}.", needs=words.needs_words(seen.rules.needs(slot)))
                )
            return laid
        case s.Burn(seat):
            return _(
                "{name} has nowhere to lay, and burns {card}.",
                name=names[seat],
                card=_card(event),
            )
        case s.TurnUp(seat):
            return _("{name} turns up the next paradox.", name=names[seat])
        case s.Place(road=road):
            return _("One more paradox goes under road card {road}.", road=road + 1)
        case s.Clear(paradox):
            return _("{paradox} is cleared!", paradox=from_data(paradoxes[paradox].title))
        case s.Drive() if zone := zone_entered(seen.state):
            return _("The car jumps to {zone}!", zone=words.ZONES[zone])
        case s.Dealt(seats) if len(seats) == 1 and not seen.state.pile:
            return _("The pile is empty. Only the cards in hand are left.")
    return ""


def _card(event: s.Lay | s.Burn) -> Text:
    return words.card_words(Flux(COLOURS.index(event.colour), event.value))


def _name(seen: Seen, paradox: int) -> Text:
    return seen.name(next(slot for slot in seen.state.slots if slot.paradox == paradox))


def ending(data: Data, state: s.State) -> Text:
    """Why the game was won or lost. Empty for one that was ended early."""
    if state.phase != "over":
        return ""
    if state.car < s.ROADS and state.cards_left:
        return _why_hopeless(data, state)
    if state.car < s.ROADS:
        return _n(
            "The flux has run out with {count} paradox still to clear. Everybody loses.",
            "The flux has run out with {count} paradoxes still to clear. Everybody loses.",
            state.to_clear,
        )
    if not state.cards_left:
        return _("Time is mended, with the last card. Everybody wins!")
    return _n(
        "Time is mended, with {count} card to spare. Everybody wins!",
        "Time is mended, with {count} cards to spare. Everybody wins!",
        state.cards_left,
    )


def _why_hopeless(data: Data, state: s.State) -> Text:
    seen = outlook(data, state)
    if seen.blocked is not None:
        title = from_data(data.paradoxes[seen.blocked].title)
        return _("The cards that are left cannot clear {paradox}. Everybody loses.", paradox=title)
    return _n(
        "The paradoxes need at least {count} more card than is left. Everybody loses.",
        "The paradoxes need at least {count} more cards than are left. Everybody loses.",
        -seen.spare,
    )
