"""The help pages, and the coach of the guided first race."""

from lanrace.games.carts.data import EMBER, FIRST_UPGRADE, JOLT, Data
from lanrace.games.carts.presenter import words
from lanrace.games.carts.presenter.choosing import Choice
from lanrace.games.carts.state import Race
from lanrace.games.presenting import Topic
from lanrace.games.wording import count

_BEND_IN_SIGHT = 12
_FIRST_ROUNDS = 2


def coach(race: Race, choice: Choice | None) -> str:
    """One hint, about the newest or most pressing thing on the screen."""
    if choice is None:
        return "The leader moves first, then each cart behind it." if race.round == 1 else ""
    if choice.phase == "pick":
        return "Upgrades join your deck for the whole race. Choose one to read what it does."
    if choice.phase == "discard":
        if race.round <= _FIRST_ROUNDS:
            return "You now draw back up to 7 cards. Keeping them all is fine: just press Draw."
        return "Keep low cards for a bend ahead. Before a long straight, discard them for better."
    return _coach_turn(choice) if choice.phase == "act" else _coach_plan(choice)


def _coach_plan(choice: Choice) -> str:
    forecast, cart = choice.forecast, choice.cart
    if forecast.skid_weight:
        return "Too fast for your boiler! A skid puts you back before the bend. Try lower cards."
    if forecast.endings[-1].tolls:
        return "Each point over a limit costs an ember. That is often worth it, but keep a few."
    if JOLT in choice.faces:
        return "A jolt is worth 1 to 4, flipped from your deck, so the chalk mark shows a range."
    if choice.race.round == 1:
        return _coach_first_plan(choice)
    bends = choice.road.ahead(cart.pos, 1)
    if not bends:
        return "No bends are left, so embers are only for speed now. Go flat out for the line!"
    if (distance := bends[0].pos - cart.pos) <= _BEND_IN_SIGHT:
        limit = bends[0].limit
        return f"A bend is {distance} away. Cross it at speed {limit} or less for free, or stop before it."
    if EMBER in choice.hand:
        return "Ember cards clog your hand. Gears 1 and 2 cool them back into your boiler."
    return "The road is clear: shift up and play high cards. A shift of two costs an ember."


def _coach_first_plan(choice: Choice) -> str:
    if len(choice.lifted) == choice.gear:
        return "You will stop at the chalk mark. Press Set off (Space)."
    if choice.gear == 1:
        return "Your gear is how many cards you play. Choose gear 2 on the dial (G), which is free."
    return f"Lift {count(choice.gear, 'card')}. They add up to your speed, so high ones go furthest."


def _coach_turn(choice: Choice) -> str:
    if choice.allows("wake"):
        return "You are right behind a cart. Its wake carries you further and adds no speed."
    if choice.allows("extra"):
        return "The last cart has pluck: an extra space. It adds 1 to your speed, so check its cost."
    if choice.cooling:
        return "Your low gear cools embers from your hand into your boiler. That is done for you."
    return "A stoke buys 1 to 4 more spaces for an ember. Bends cost embers too, so Done is often best."


_RULES = (
    Topic(
        "The race",
        (
            "Be first over the finish. In each round everyone plans in secret, the plans turn over, and the "
            "carts take turns to move, from the leader back.",
            "A space has room for two. Carts pass through each other, but one that would stop on a full "
            "space falls back to the nearest with room.",
        ),
    ),
    Topic(
        "Keys",
        (
            "G and L shift up and down. A number lifts its card or puts it back. Space sets off, or draws.",
            "On your turn: T for Stoke, P for Extra space, W for the wake, C for Cool fewer, D for Done.",
            "At any time, F shows the whole circuit and M turns the sound off and on.",
        ),
    ),
    Topic(
        "Gears and cards",
        (
            "Your gear, 1 to 4, is how many cards you play, and their sum is your speed. Shifting by one "
            "is free. Shifting by two takes an ember from your boiler.",
            "A jolt is a gamble: your deck is flipped until a pace card, 1 to 4, turns up, and that is its "
            "speed. An ember card has no speed and cannot be played.",
            "After the moves you may discard anything but embers and jolts. Your hand then refills to 7.",
        ),
    ),
    Topic(
        "Bends and skids",
        (
            "Crossing a bend costs an ember for every point of speed above its limit. What counts is your "
            "speed for the whole turn, even if you were blocked.",
            "A boiler that cannot pay is emptied, and the cart skids: back to before the bend, down to "
            "gear 1, with a new jolt in hand (two, from gear 3 or 4).",
        ),
    ),
    Topic(
        "Embers",
        (
            "Spent embers join your discard pile, and later turn up in your hand. Gear 1 cools three of "
            "them back into your boiler, and gear 2 cools one.",
            "With too few playable cards for any gear in reach, your hand is choked. You stand still for "
            "a round, fall to gear 1 and cool.",
        ),
    ),
    Topic(
        "On your turn",
        (
            "Stoke, once: spend an ember for one more flip, which adds to your move and your speed.",
            "Pluck goes to the last cart, or the last two of five or six: it may take an extra space, "
            "which adds 1 to its speed, and it cools one more.",
            "Ride the wake of a cart beside you or just ahead: 2 more spaces that are not speed. It ends "
            "your turn, and never takes you over the finish.",
        ),
    ),
    Topic(
        "Veterans",
        (
            "A veteran has no cards or boiler, and never skids. A card turned each round sets its top "
            "speed and its bonus. It runs at top speed, brakes before a bend, then takes the bend at its "
            "limit plus the bonus.",
        ),
    ),
)


def topics(data: Data) -> tuple[Topic, ...]:
    """The rules, with the Workshop's cards and the skies if this race has them."""
    extra = []
    if data.market:
        cards = [words.card(face, kind) for face, kind in enumerate(data.upgrades, FIRST_UPGRADE)]
        about = "Each player drafts three upgrades, and races without Coast, Dash or an ember card."
        extra.append(Topic("The Workshop", (about, *(f"{card.name}: {card.words}" for card in cards))))
    if data.tokens:
        skies = [f"{sky.name}: {words.sky_words(sky)}" for sky in data.skies]
        tokens = ["A bend marked {}: {}".format(*words.TOKEN_WORDS[token]) for token in data.tokens]
        about = "One sky holds for the whole race, and tokens change three of the bends."
        extra.append(Topic("Sky and road", (about, *skies, *tokens)))
    return (*_RULES, *extra)
