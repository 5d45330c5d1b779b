"""What can be pressed, and what a press does."""

from msgspec.structs import replace

from fairtable.rules import Move
from lanrace.games.paradox import hints, words
from lanrace.games.paradox.data import ADVICE, MAX_PARADOXES
from lanrace.games.paradox.rules import BURN, LAY, TURN_UP
from lanrace.games.paradox.seen import NOTHING, TRIED, TURNING_UP, Seen
from lanrace.games.paradox.state import FACE_DOWN, ROADS, Slot
from lanrace.games.presenting import Action, Draft, Pressed
from lanrace.words import Text, _, _p

NO_FLAGS = (MAX_PARADOXES,)
"""A signal that names no paradox. An empty one counts as none sent, and the logged flags would show."""


def actions(seen: Seen) -> tuple[Action, ...]:
    """They stay on offer between turns, so that nothing on the screen jumps. Cards can be tried then."""
    if not seen.in_play:
        return ()
    cards = [
        Action(
            f"card:{handle}",
            words.card_words(card),
            () if seen.placing else (str(place),),
            "board",
            enabled=not seen.placing,
            selected=handle == seen.picked,
        )
        for place, (handle, card) in enumerate(seen.hand.items(), 1)
    ]
    cursor = [
        Action("step:-1", _("Previous paradox"), ("left", "up"), "board"),
        Action("step:1", _("Next paradox"), ("right", "down"), "board"),
    ]
    paradoxes = [action for slot in seen.open for action in _on_paradox(seen, slot)]
    return (*cards, *paradoxes, *cursor, *_bar(seen))


def _on_paradox(seen: Seen, slot: Slot) -> list[Action]:
    """A paradox's letter aims the card that is picked or tried. With no card, it works the flag."""
    letter, name = words.letter(slot.letter), seen.name(slot)
    key = (letter.lower(),) if len(letter) == 1 else ()
    aim = Action(
        f"aim:{slot.paradox}",
        _("Lay on {paradox}", paradox=name) if seen.my_turn else _("Try on {paradox}", paradox=name),
        key if seen.card else (),
        "board",
        enabled=not (seen.placing or _barred(seen, slot)),
        selected=slot is seen.aim,
    )
    flag = Action(
        f"flag:{slot.paradox}",
        _("I can help with {paradox}", paradox=name),
        (() if seen.card else key) + (("space",) if slot is seen.aim else ()),
        "board",
        selected=slot.paradox in seen.flags(seen.view.seat),
    )
    return [aim, flag] if seen.can_flag else [aim]


def _bar(seen: Seen) -> list[Action]:
    if seen.placing:
        return [
            Action(
                f"place:{road}",
                _("Road {number}", number=road + 1),
                (str(road + 1),),
                primary=road == ROADS - 1,
            )
            for road in range(seen.state.beyond, ROADS)
        ]
    if seen.must_burn:
        return [
            Action("burn", _p("a flux card", "Burn"), ("x", "enter"), enabled=bool(seen.card), primary=True)
        ]
    turning = seen.picked == TURNING_UP
    ready = turning or bool(seen.my_turn and seen.card and seen.aim and not _barred(seen, seen.aim))
    label = _("Confirm") if turning else _p("a flux card", "Lay")
    bar = [Action("confirm", label, ("enter",), enabled=ready, primary=True)]
    if seen.state.next_face_down is not None:
        cost, short = (_("adds a paradox"), _("+1 paradox")) if seen.rules.spares(seen.state) else ("", "")
        bar.append(
            Action(
                "turn-up",
                _("Turn up"),
                ("t",),
                cost=cost,
                enabled=seen.my_turn,
                selected=turning,
                short_cost=short,
            )
        )
    return bar


def _barred(seen: Seen, slot: Slot) -> Text:
    if seen.card and (bar := seen.bars(slot, seen.card)):
        return words.bar_sentence(bar, seen.card, seen.name(slot))
    return ""


def press(seen: Seen, action: str) -> Pressed:
    pressed = _press(seen, action)
    if pressed.move or seen.my_turn:
        return pressed
    return replace(pressed, draft=pressed.draft and (*pressed.draft, TRIED), lasting=True)


def drafted_move(seen: Seen, draft: Draft) -> Move | None:
    """A card that was only tried between turns is not laid."""
    return _confirm(seen).move if seen.my_turn and TRIED not in draft[2:] else None


def _press(seen: Seen, action: str) -> Pressed:
    if action not in {offered.id for offered in actions(seen)}:
        return _refuse(
            seen, _about_road(seen, action) or _about_flags(seen, action) or _("That cannot be done now.")
        )
    verb, _colon, detail = action.partition(":")
    if verb == "flag":
        raised = tuple(sorted({*seen.flags(seen.view.seat)} ^ {int(detail)}))
        return Pressed(seen.draft, signal=raised or NO_FLAGS)
    if verb == "step":
        return _step(seen, int(detail))
    if verb == "place":
        return Pressed(move=Move((int(detail),)))
    if seen.placing:
        return _refuse(seen, _("Pick a road card for the spare first."))
    if verb == "card":
        return _pick(seen, int(detail))
    if verb == "aim":
        return _aim(seen, int(detail))
    if not seen.my_turn and seen.can_flag:
        return _refuse(seen, _("Wait for your turn. You can try cards and raise flags meanwhile."))
    if not seen.my_turn:
        return _refuse(seen, _("Wait for your turn. You can try cards meanwhile."))
    if verb == "turn-up":
        return Pressed(() if seen.picked == TURNING_UP else (TURNING_UP, NOTHING))
    return _confirm(seen)


def _about_road(seen: Seen, action: str) -> str:
    for road in range(ROADS):
        if action == f"place:{road}" and not seen.placing:
            hidden = any(slot.road == road and slot.paradox == FACE_DOWN for slot in seen.state.slots)
            if hidden:
                return _(
                    "Road card {number} hides a paradox. They turn up in order, the nearest first.",
                    number=road + 1,
                )
            return _("Nothing lies face down under road card {number}.", number=road + 1)
    return ""


def _about_flags(seen: Seen, action: str) -> str:
    if not action.startswith("flag:") or not seen.in_play or seen.can_flag:
        return ""
    return (
        _("Your flags go up by themselves.") if seen.rules.data.has_flags else _("No flag shows in this fog.")
    )


def _refuse(seen: Seen, why: str) -> Pressed:
    return Pressed(seen.draft, refusal=why)


def _step(seen: Seen, by: int) -> Pressed:
    if not seen.open:
        return Pressed(seen.draft)
    place = seen.open.index(seen.aim) + by if seen.aim else min(by, 0)
    return Pressed((seen.picked, seen.open[place % len(seen.open)].paradox))


def _pick(seen: Seen, handle: int) -> Pressed:
    if handle == seen.picked:
        return Pressed()
    if handle in seen.stars:
        return Pressed((handle, seen.stars[handle]))
    if seen.my_turn and seen.hints == ADVICE:
        best = hints.best_place(seen.rules, seen.view, handle)
        return Pressed((handle, NOTHING if best is None else best))
    fits = [slot for slot in seen.open if not seen.bars(slot, seen.hand[handle])]
    aim = seen.aim if seen.aim in fits else fits[0] if len(fits) == 1 else None
    return Pressed((handle, aim.paradox if aim else NOTHING))


def _aim(seen: Seen, paradox: int) -> Pressed:
    slot = seen.slot(paradox)
    if slot and (why := _barred(seen, slot)):
        return _refuse(seen, why)
    return Pressed((seen.picked if seen.card else NOTHING, paradox))


def _confirm(seen: Seen) -> Pressed:
    if seen.picked == TURNING_UP:
        return Pressed(move=Move((TURN_UP,)))
    if not seen.card:
        return _refuse(seen, _("Pick a card first."))
    if seen.must_burn:
        return Pressed(move=Move((BURN,), (seen.picked,)))
    if not seen.aim:
        return _refuse(seen, _("Pick a paradox to lay it on."))
    if why := _barred(seen, seen.aim):
        return _refuse(seen, why)
    return Pressed(move=Move((LAY, seen.aim.paradox), (seen.picked,)))
