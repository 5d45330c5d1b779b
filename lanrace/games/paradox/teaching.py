"""The rules as the help tells them, the coach of a first game, and the words that go with hints."""

from fairtable.stream import Stream
from lanrace.games.paradox import bots, words
from lanrace.games.paradox.board import Card, ExampleLay, ParadoxExample
from lanrace.games.paradox.cards import BLUE, COLOURS, RED, YELLOW, Flux, Paradox
from lanrace.games.paradox.data import ADVICE, Data
from lanrace.games.paradox.seen import TURNING_UP, Seen
from lanrace.games.paradox.state import ROADS, ZONE_ROADS
from lanrace.games.paradox.twists import TWISTS
from lanrace.games.presenting import Topic


def _example() -> Topic:
    paradox = Paradox("Example", "=", 10, colours=(BLUE,))
    cards = (Flux(RED, 7), Flux(YELLOW, 5), Flux(BLUE, -2))
    lays = []
    for laid, card in enumerate(cards, 1):
        needs, total = paradox.needs(cards[:laid]), sum(each.value for each in cards[:laid])
        left = "" if needs.met else words.needs_words(needs)
        lays.append(ExampleLay(Card(COLOURS[card.colour], card.value), total, left))
    told = (
        "A paradox wants a sum of exactly 10, with a blue card. Three players lay red +7, yellow +5 and "
        "blue -2, and it clears. You may not talk, only raise flags."
    )
    return Topic("An example", (told,), picture=ParadoxExample(words.paradox_words(paradox), tuple(lays)))


_HELP = (
    Topic(
        "The aim",
        (
            "You all win or lose together. Paradoxes block the nine road cards between the car and home. "
            "Clear every one before the flux cards run out.",
            "There are 54 flux cards: red, blue and yellow, each from -9 to -1 and from +1 to +9. You hold "
            "five, and may not tell anyone what they are. Harder games put 2, 4 or 6 away unseen.",
        ),
    ),
    Topic(
        "Your turn",
        (
            "Lay one card on any face-up paradox, then draw. The card need not help, but it must keep the "
            "paradox's rules on even, odd, positive, negative and different colours. It never comes back.",
            "Or turn up the next face-down paradox. The price is one more paradox, which you put face down "
            "under a road card further on. If you can neither lay nor turn up, you burn a card.",
        ),
    ),
    Topic(
        "Reading a paradox",
        (
            "A sum is what the cards on it must add up to. The sum may go up and down on the way.",
            "It may also ask for a least number of cards, a kind that they must all be, or colours that "
            "must be among them. Other colours may be laid too.",
            "A paradox clears the moment that all of this is true. When the three road cards of a time "
            "zone are clear, all of the next zone's paradoxes turn up.",
        ),
    ),
    Topic(
        "Flags",
        (
            'The only talk is a flag on a paradox, which says "I can help". Raise or lower yours at any '
            "time, on anyone's turn.",
            "A bot flags a paradox only while one of its cards would clear it, and reads your flag that "
            "way too. Lay somewhere else, and the flagger's turn is well spent as well as yours.",
            "Pick a card between turns to see what it would do to each paradox. Nobody else sees that.",
        ),
    ),
    Topic(
        "Keys",
        (
            "1 to 5 pick a card, a paradox's letter aims it, and Enter lays it. T, then Enter, turns up.",
            "At other times a paradox's letter raises or lowers your flag on it. Up and Down move "
            "from paradox to paradox, and Space flags that one.",
        ),
        keyboard=True,
    ),
    _example(),
)


def help_for(data: Data) -> tuple[Topic, ...]:
    twist = TWISTS[data.twist]
    return (Topic(f"The twist: {twist.place}", (twist.rule,)), *_HELP) if twist.place else _HELP


def hint(seen: Seen) -> str:
    """One short step at a time, for someone who is learning to read."""
    if seen.hints != ADVICE:
        return "A card with a star can clear a paradox." if seen.stars and not seen.card else ""
    if seen.placing:
        return f"[Press {ROADS}|Tap Road {ROADS}]."
    if not seen.my_turn:
        return ""
    if seen.must_burn:
        return "[Press Enter|Tap Burn]." if seen.card else "[Pick|Tap] any card."
    if seen.stuck:
        return "[Press Enter|Tap Confirm]." if seen.picked == TURNING_UP else "[Press T|Tap Turn up]."
    [(handle, paradox)] = seen.stars.items()
    if seen.picked != handle:
        return f"[Press {list(seen.hand).index(handle) + 1} for|Tap] the card with the star."
    if (slot := seen.slot(paradox)) and slot is not seen.aim:
        return f"[Press|Tap] {words.letter(slot.letter)}."
    return "Good! Now [press Enter|tap Lay]."


def coach(seen: Seen) -> str:
    """It falls silent once the first time zone is behind the car, unless something new comes up."""
    if seen.placing:
        return (
            "[Type|Tap] a road card. A far one puts the work off; a near one shows it while cards are many."
        )
    if seen.must_burn:
        return "No card of yours fits anywhere, so give up the one that you will miss least."
    if seen.stuck or seen.picked == TURNING_UP:
        return (
            "Turning up gives you a new place to lay, but adds about four cards of work. Keep it for when "
            "nothing fits."
        )
    if not seen.in_play or not seen.open or seen.state.car >= ZONE_ROADS:
        return ""
    if seen.my_turn:
        return _on_turn(seen)
    return _between_turns(seen) if seen.can_flag else ""


def _on_turn(seen: Seen) -> str:
    if seen.card and seen.aim:
        return (
            "[Enter lays it|Tap Lay to play it] for good. Keep it instead if another paradox needs it more."
        )
    if seen.card:
        return "Each paradox now says what it would need after this card. [Type the letter of|Tap] one."
    move = bots.bot(seen.rules, seen.view, "medium", Stream(b""))
    slot = seen.slot(move.action[1])
    assert slot is not None
    card = seen.hand[move.cards[0]]
    tip = f"Try {words.card_words(card)} on {words.letter(slot.letter)}. {seen.forecast(slot, card)}"
    return tip if seen.state.lays[seen.state.seat] else f"Clear every paradox before the cards run out. {tip}"


def _between_turns(seen: Seen) -> str:
    clearable, raised = bots.clearable(seen.rules, seen.view), seen.flags(seen.view.seat)
    for slot in seen.open:
        letter = words.letter(slot.letter)
        if slot.paradox in clearable and slot.paradox not in raised:
            return (
                f"You can clear {letter}. [Type {letter} to raise your flag|Tap its flag], and "
                "the others leave it to you."
            )
        if slot.paradox in raised and slot.paradox not in clearable:
            return f"No card of yours clears {letter} now, so lower your flag on it."
    return 'No talking: a flag says "I can help". [Pick|Tap] a card at any time to try it.'
