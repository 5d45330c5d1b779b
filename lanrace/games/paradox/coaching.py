"""The coach of a first game, and the words that go with hints."""

from fairtable.stream import Stream
from lanrace.games.hint import Hint
from lanrace.games.paradox import bots, words
from lanrace.games.paradox.data import ADVICE
from lanrace.games.paradox.ideas import new_idea
from lanrace.games.paradox.seen import TURNING_UP, Seen
from lanrace.games.paradox.state import ROADS, ZONE_ROADS
from lanrace.words import _, sentences


def hint(seen: Seen) -> Hint | None:
    """One short step at a time, for someone who is learning to read."""
    if seen.hints != ADVICE:
        return Hint(_("A card with a star can clear a paradox.")) if seen.stars and not seen.card else None
    if seen.placing:
        return Hint(_("Press {key}.", key=ROADS), _("Tap Road {number}.", number=ROADS))
    if not seen.my_turn:
        return None
    if seen.must_burn and seen.card:
        return Hint(_("Press Enter."), _("Tap Burn."))
    if seen.must_burn:
        return Hint(_("Pick any card."), _("Tap any card."))
    if seen.stuck and seen.picked == TURNING_UP:
        return Hint(_("Press Enter."), _("Tap Confirm."))
    if seen.stuck:
        return Hint(_("Press {key}.", key="T"), _("Tap Turn up."))
    [(handle, paradox)] = seen.stars.items()
    if seen.picked != handle:
        key = list(seen.hand).index(handle) + 1
        return Hint(_("Press {key} for the card with the star.", key=key), _("Tap the card with the star."))
    if (slot := seen.slot(paradox)) and slot is not seen.aim:
        letter = words.letter(slot.letter)
        return Hint(_("Press {key}.", key=letter), _("Tap {letter}.", letter=letter))
    return Hint(_("Good! Now press Enter."), _("Good! Now tap Lay."))


def coach(seen: Seen) -> Hint | None:
    """It falls silent once the first time zone is behind the car, unless something new comes up."""
    if seen.placing:
        which = _("A far one puts the work off.")
        return Hint(sentences(_("Type a road card."), which), sentences(_("Tap a road card."), which))
    if seen.must_burn:
        return Hint(_("No card of yours fits anywhere, so give up the one that you will miss least."))
    if seen.stuck or seen.picked == TURNING_UP:
        return Hint(_("Turning up adds a paradox, so keep it for when nothing fits."))
    if not seen.in_play or not seen.open:
        return None
    is_early = seen.state.car < ZONE_ROADS
    if is_early and seen.my_turn:
        return _on_turn(seen)
    if is_early and seen.can_flag and (about_flags := _about_flags(seen)):
        return about_flags
    if is_early and seen.can_flag and not any(seen.state.lays):
        return Hint(
            _("No talking! Pick a card at any time to try it."),
            _("No talking! Tap a card at any time to try it."),
        )
    # A terminal spells each paradox out, so it has no pictures to explain.
    return Hint(touch=idea) if not seen.card and (idea := new_idea(seen)) else None


def _on_turn(seen: Seen) -> Hint | None:
    if seen.card and all(seen.bars(slot, seen.card) for slot in seen.open):
        return None
    if seen.card and seen.aim:
        return Hint(_("Enter lays it for good."), _("Tap Lay to play it for good."))
    if seen.card:
        return Hint(
            _("Each paradox shows what this card would do. Type the letter of one."),
            _("Each paradox shows what this card would do. Tap one."),
        )
    move = bots.bot(seen.rules, seen.view, "medium", Stream(b""))
    slot = seen.slot(move.action[1])
    assert slot is not None
    card = seen.hand[move.cards[0]]
    aim = "" if seen.state.lays[seen.state.seat] else _("Clear every paradox before the cards run out.")
    tip = _("Try {card} on {letter}.", card=words.card_words(card), letter=words.letter(slot.letter))
    return Hint(sentences(aim, tip))


def _about_flags(seen: Seen) -> Hint | None:
    clearable, raised = bots.clearable(seen.rules, seen.view), seen.flags(seen.view.seat)
    for slot in seen.open:
        letter = words.letter(slot.letter)
        if slot.paradox in clearable and slot.paradox not in raised:
            return _raise_flag(letter, has_card=seen.card is not None, is_aimed=slot is seen.aim)
        if slot.paradox in raised and slot.paradox not in clearable:
            return Hint(_("No card of yours clears {letter} now, so lower your flag on it.", letter=letter))
    return None


def _raise_flag(letter: str, *, has_card: bool, is_aimed: bool) -> Hint:
    """While a card is being tried, a letter only aims it."""
    if not has_card:
        keys = _("Type {letter} to raise your flag, and the others leave it to you.", letter=letter)
    elif is_aimed:
        keys = _("Press Space to raise your flag, and the others leave it to you.")
    else:
        keys = _("Put your card back and type {letter} to raise your flag.", letter=letter)
    can = _("You can clear {letter}.", letter=letter)
    return Hint(sentences(can, keys), sentences(can, _("Tap its flag, and the others leave it to you.")))
