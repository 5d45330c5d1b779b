"""Cards and paradoxes as the data that their pictures are drawn from."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from lanrace.games.paradox import words
from lanrace.games.paradox.board import Card, Panel, Tried
from lanrace.games.paradox.cards import COLOURS, Flux, Needs, Paradox, TwistName
from lanrace.games.paradox.decks import FLUX
from lanrace.games.paradox.hope import fewest_cards
from lanrace.words import Text, _, _p, from_data, listed, sentences


def card_of(card: Flux, twist: TwistName) -> Card:
    doubled = card.counts(twist) != card.value
    return Card(
        COLOURS[card.colour], card.value, doubled=doubled, colour_name=words.COLOUR_NAMES[card.colour]
    )


def panel_of(paradox: Paradox, letter: int, laid: Sequence[Flux], twist: TwistName, *, fresh: bool) -> Panel:
    """A paradox by itself, with no table round it. With `fresh`, its top card has just been laid."""
    needs, asks = paradox.needs(laid, twist), words.asks(paradox)
    cleared, total = bool(laid) and needs.met, sum(card.counts(twist) for card in laid)
    cards = [card_of(card, twist) for card in laid]
    if fresh:
        cards[-1] = replace(cards[-1], fresh=True)
    return Panel(
        number=0,
        letter=words.letter(letter),
        title=from_data(paradox.title),
        compare=paradox.compare,
        target=paradox.target,
        least=paradox.least,
        kinds=words.kinds(paradox),
        colours=tuple(COLOURS[colour] for colour in paradox.colours),
        different=paradox.different,
        words=words.paradox_words(paradox),
        laid=tuple(cards),
        total=total,
        needs="" if cleared else words.needs_words(needs),
        cleared=cleared,
        flags=(),
        aimed=False,
        tone="",
        effect="",
        action="",
        flag_action="",
        asks=tuple(ask.words for ask in asks),
        blanks=_blanks(needs),
        resting=False,
        ask_colours=tuple(ask.colour for ask in asks),
        sum_words=words.sum_around_figure(paradox.compare),
        status=_p("a paradox", "Cleared") if cleared else _("Needs {needs}", needs=words.needs_words(needs)),
        zone=0,
        gap=_gap(needs),
        tried=None,
        spoken=_spoken(words.named(letter, paradox.title), laid, needs),
    )


def tried_on(panel: Panel, needs: Needs, card: Flux) -> Tried:
    after = needs.after(card)
    return Tried(
        card_of(card, needs.twist), panel.total + card.counts(needs.twist), _gap(after), _blanks(after)
    )


def _gap(needs: Needs) -> int | None:
    return needs.gap if needs.short else None


@lru_cache(maxsize=1024)
def _blanks(needs: Needs) -> tuple[str, ...]:
    colours = tuple(COLOURS[colour] for colour in needs.colours)
    return () if needs.met else colours + ("",) * ((fewest_cards(needs, FLUX) or 1) - len(colours))


def _spoken(name: Text, laid: Sequence[Flux], needs: Needs) -> Text:
    if needs.met:
        return _("{paradox} is cleared!", paradox=name)
    asks = words.paradox_sentence(name, needs.paradox)
    if not laid:
        return asks
    has = _("It has {cards}.", cards=listed(map(words.card_words, laid)))
    return sentences(asks, has, _("It needs {needs}.", needs=words.needs_words(needs)))
