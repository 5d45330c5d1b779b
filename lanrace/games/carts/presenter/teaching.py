"""The help pages."""

from lanrace.games.carts.board import CartExample
from lanrace.games.carts.data import FIRST_UPGRADE, Data
from lanrace.games.carts.presenter import words
from lanrace.games.carts.road import Line
from lanrace.games.presenting import Topic
from lanrace.words import _, from_data


def _example(data: Data) -> Topic:
    paces, bend = (4, 3), Line(pos=5, limit=5, rough=False)
    speed = sum(paces)
    cards = tuple(words.card(face, data.kinds[face]) for face in paces)
    told = _(
        "In gear 2 you play two cards: {cards} is speed {speed}. That crosses a bend with a limit of "
        "{limit}, so it costs {embers}. Run out, and you skid.",
        cards=words.added_up(data.kinds, paces),
        speed=speed,
        limit=bend.limit,
        embers=words.embers(bend.toll(speed), bend.toll(speed)),
    )
    return Topic(
        _("An example"), (told,), picture=CartExample(cards, speed, bend.pos, bend.limit, bend.toll(speed))
    )


_RULES = (
    Topic(
        _("The race"),
        (
            _(
                "Be first over the finish. In each round everyone plans in secret, the plans turn over, and "
                "the carts take turns to move, from the leader back."
            ),
            _(
                "A space has room for two. Carts pass through each other, but one that would stop on a full "
                "space falls back to the nearest with room."
            ),
        ),
    ),
    Topic(
        _("Keys"),
        (
            _(
                "G and L shift up and down. A number picks its card or puts it back. Space sets off, or "
                "draws."
            ),
            _("On your turn: T for Stoke, P for Extra space, W for the wake, C for Cool fewer, D for Done."),
            _("O switches Free only. While it is on, T lines up a stoke and a number lines up a discard."),
            _("At any time, F shows the whole circuit and M turns the sound off and on."),
        ),
        keyboard=True,
    ),
    Topic(
        _("Gears and cards"),
        (
            _(
                "Your gear, 1 to 4, is how many cards you play, and their sum is your speed. Shifting by one "
                "is free. Shifting by two takes an ember from your boiler."
            ),
            _(
                "A jolt is a gamble: your deck is flipped until a pace card, 1 to 4, turns up, and that is "
                "its speed. An ember card has no speed and cannot be played."
            ),
            _("After the moves you may discard anything but embers and jolts. Your hand then refills to 7."),
        ),
    ),
    Topic(
        _("Bends and skids"),
        (
            _(
                "Crossing a bend costs an ember for every point of speed above its limit. What counts is "
                "your speed for the whole turn, even if you were blocked."
            ),
            _(
                "A boiler that cannot pay is emptied, and the cart skids: back to before the bend, down to "
                "gear 1, with a new jolt in hand (two, from gear 3 or 4)."
            ),
        ),
    ),
    Topic(
        _("Embers"),
        (
            _(
                "Spent embers join your discard pile, and later turn up in your hand. Gear 1 cools three of "
                "them back into your boiler, and gear 2 cools one."
            ),
            _(
                "With too few playable cards for any gear in reach, your hand is choked. You stand still for "
                "a round, fall to gear 1 and cool."
            ),
        ),
    ),
    Topic(
        _("On your turn"),
        (
            _("Stoke, once: spend an ember for one more flip, which adds to your move and your speed."),
            _(
                "Pluck goes to the last cart, or the last two of five or more: it may take an extra space, "
                "which adds 1 to its speed, and it cools one more."
            ),
            _(
                "Ride the wake of a cart beside you or just ahead: 2 more spaces that are not speed. It ends "
                "your turn, and never takes you over the finish."
            ),
        ),
    ),
    Topic(
        _("Free only"),
        (
            _(
                "While it is on, your turns are answered for you: you cool, take the extra space and the "
                "wake when they cost nothing, never stoke, and keep your cards."
            ),
            _(
                "While others move you can line up a stoke or some discards for this round, or switch it "
                "off. You are still asked if a stoke could reach the finish, or one that you lined up could "
                "skid."
            ),
            _("It stays on for your later races, until you switch it off."),
        ),
    ),
    Topic(
        _("Simple controls"),
        (
            _(
                "Pick one of three good plans on the road, and the rest of your turn is played for you. "
                "Switch them on or off in the menu."
            ),
        ),
    ),
    Topic(
        _("Veterans"),
        (
            _(
                "A veteran has no cards or boiler, and never skids. A card turned each round sets its top "
                "speed and its bonus. It runs at top speed, brakes before a bend, then takes the bend at its "
                "limit plus the bonus."
            ),
        ),
    ),
)


def topics(data: Data) -> tuple[Topic, ...]:
    """The rules, with the Workshop's cards, the skies and handicaps if this race has them."""
    extra = []
    if data.market:
        cards = [words.card(face, kind) for face, kind in enumerate(data.upgrades, FIRST_UPGRADE)]
        about = (
            _("Each player drafts one upgrade before each race and keeps it.")
            if data.series
            else _("Each player drafts three upgrades. They race without Coast, Dash or an ember card.")
        )
        extra.append(Topic(_("The Workshop"), (about, *(words.explained(c.name, c.words) for c in cards))))
    if data.tokens:
        skies = [words.explained(from_data(sky.name), words.sky_words(sky)) for sky in data.skies]
        marks = (words.TOKEN_WORDS[token] for token in data.tokens)
        tokens = [_("A bend marked {mark}: {effect}", mark=mark, effect=effect) for mark, effect in marks]
        about = _("One sky holds for the whole race, and tokens change three of the bends.")
        extra.append(Topic(_("Sky and road"), (about, *skies, *tokens)))
    if data.handicaps:
        about = _(
            "A driver marked with + or help starts further up the grid, and with spare embers. Those are "
            "spent first and burn away, so they never clog a hand."
        )
        extra.append(Topic(_("Handicaps"), (about,)))
    return (*_RULES, *extra, _example(data))
