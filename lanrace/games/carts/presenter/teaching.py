"""The help pages, and the coach of the guided first race."""

from lanrace.games.carts.board import CartExample
from lanrace.games.carts.data import EMBER, FIRST_UPGRADE, JOLT, Data
from lanrace.games.carts.forecast import Forecast
from lanrace.games.carts.presenter import words
from lanrace.games.carts.presenter.choosing import ACTS, Choosing
from lanrace.games.carts.road import Line
from lanrace.games.carts.state import Race
from lanrace.games.presenting import Topic
from lanrace.games.wording import count

_BEND_IN_SIGHT = 12
_FIRST_ROUNDS = 2
_ACT_NAMES = {"stoke": "Stoke", "extra": "Extra space", "wake": "The wake"}
_FREE_ONLY = "For quicker rounds, [press O for|tap] Free only. It takes what is free, and draws for you."


def coach(race: Race, choice: Choosing | None, knows_free_only: bool) -> str:
    """One hint, about the newest or most pressing thing on the screen, to be put through `by_device`."""
    if choice and not knows_free_only and _has_room_for_free_only(choice):
        return _FREE_ONLY
    if choice is None:
        return "The leader moves first, then each cart behind it." if race.round == 1 else ""
    if choice.phase == "pick":
        how_long = "for every race" if choice.rules.data.series else "all race"
        return (
            f"Upgrades stay in your deck {how_long}. [Choose|Tap] one to read it: speed wins straights, "
            "cooling bends."
        )
    if choice.phase == "discard":
        if race.round <= _FIRST_ROUNDS:
            return "Discard a card to draw a fresh one, or keep them all: just [press|tap] Draw."
        return "Keep low cards for a bend ahead. Before a long straight, discard them for better."
    return _coach_turn(choice) if choice.phase == "act" else _coach_plan(choice)


def _has_room_for_free_only(choice: Choosing) -> bool:
    """Once a whole round has shown what it saves, and while nothing is more pressing."""
    if choice.phase == "plan":
        return choice.race.round == _FIRST_ROUNDS and not choice.lifted and not _skid_warning(choice)
    return choice.phase == "discard" and _FIRST_ROUNDS <= choice.race.round <= 2 * _FIRST_ROUNDS


def _certain_skid(forecast: Forecast) -> bool:
    return forecast.skid_weight == forecast.weight


def _skid_warning(choice: Choosing) -> str:
    doomed = {plan: _certain_skid(choice.seer.plan(len(plan), plan)) for plan in choice.plans}
    if doomed and all(doomed.values()):
        return "Every plan skids now. A low gear takes fewer jolts for it, so shift down."
    if doomed and all(skids for plan, skids in doomed.items() if len(plan) == choice.gear):
        return f"In gear {choice.gear} you will skid, whatever you play. Shift down [with L|on the dial]."
    if _certain_skid(choice.forecast):
        return "You will skid, back to before the bend: your boiler cannot pay. Put a high card back."
    if choice.forecast.skid_weight:
        return "A high flip means a skid, and a low one gets you through. Lower cards are safe."
    return ""


def _coach_plan(choice: Choosing) -> str:
    forecast, cart = choice.forecast, choice.cart
    if warning := _skid_warning(choice):
        return warning
    if forecast.endings[-1].tolls:
        return "Each point over a limit costs an ember. Pay to gain ground, or save them for later bends."
    if JOLT in choice.faces:
        return "A jolt is worth 1 to 4, by a flip: safe to be rid of on a straight, a gamble at a bend."
    if choice.race.round == 1:
        return _coach_first_plan(choice)
    bends = choice.road.ahead(cart.pos, 1)
    if not bends:
        return "No bends are left, so embers are only for speed now. Go flat out for the line!"
    if (distance := bends[0].pos - cart.pos) <= _BEND_IN_SIGHT:
        limit = bends[0].limit
        return f"A bend is {distance} away. Speed {limit} or less crosses it free; faster costs embers."
    if EMBER in choice.hand:
        return "Ember cards clog your hand. Gears 1 and 2 cool them into your boiler, but are slower."
    return "The road is clear. A higher gear is faster, but harder to slow for the next bend."


def _coach_first_plan(choice: Choosing) -> str:
    if len(choice.lifted) == choice.gear:
        return "You will stop at the chalk mark. [Press Set off (Space)|Tap Set off]."
    if choice.gear == 1:
        return (
            "Your gear is how many cards you play. [Choose gear 2 on the dial (G)|Tap 2 on the dial], "
            "which is free."
        )
    cards = count(choice.gear, "card")
    return (
        f"[Lift {cards} by their numbers|Tap {cards}]. They add up to your speed, so high ones go furthest."
    )


def _coach_turn(choice: Choosing) -> str:
    if _certain_skid(choice.forecast):
        return "Your boiler cannot pay for the bend, so you will skid. Going further will not help."
    for action, name in _ACT_NAMES.items():
        if choice.allows(action) and _certain_skid(choice.seer.act(ACTS[action], choice.cooling)):
            return f"{name} would make you skid: your boiler could not pay for the bend. Done is safe."
    if choice.allows("wake"):
        return "The wake moves you on and adds no speed. Stay put only if it crosses a bend too dearly."
    if choice.allows("extra"):
        return (
            "Pluck offers an extra space. It gains ground but adds 1 to your speed, which bends charge for."
        )
    if choice.cooling:
        return "Your low gear cools embers from your hand into your boiler. That is done for you."
    return "Stoke buys 1 to 4 more spaces for an ember. Done keeps that ember for the bends."


def _example(data: Data) -> Topic:
    paces, bend = (4, 3), Line(pos=5, limit=5, rough=False)
    speed = sum(paces)
    cards = tuple(words.card(face, data.kinds[face]) for face in paces)
    told = (
        f"In gear 2 you play two cards: {' + '.join(map(str, paces))} is speed {speed}. That crosses a bend "
        f"with a limit of {bend.limit}, so it costs {count(bend.toll(speed), 'ember')}. Run out, and you "
        "skid."
    )
    return Topic(
        "An example", (told,), picture=CartExample(cards, speed, bend.pos, bend.limit, bend.toll(speed))
    )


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
            "O switches Free only. While it is on, T lines up a stoke and a number lines up a discard.",
            "At any time, F shows the whole circuit and M turns the sound off and on.",
        ),
        keyboard=True,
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
        "Free only",
        (
            "While it is on, your turns are answered for you: you cool, take the extra space and the wake "
            "when they cost nothing, never stoke, and keep your cards.",
            "While others move you can line up a stoke or some discards for this round, or switch it off. "
            "You are still asked if a stoke could reach the finish, or one that you lined up could skid.",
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
    """The rules, with the Workshop's cards, the skies and handicaps if this race has them."""
    extra = []
    if data.market:
        cards = [words.card(face, kind) for face, kind in enumerate(data.upgrades, FIRST_UPGRADE)]
        drafts = "one upgrade before each race and keeps it" if data.series else "three upgrades"
        about = f"Each player drafts {drafts}."
        about += "" if data.series else " They race without Coast, Dash or an ember card."
        extra.append(Topic("The Workshop", (about, *(f"{card.name}: {card.words}" for card in cards))))
    if data.tokens:
        skies = [f"{sky.name}: {words.sky_words(sky)}" for sky in data.skies]
        tokens = ["A bend marked {}: {}".format(*words.TOKEN_WORDS[token]) for token in data.tokens]
        about = "One sky holds for the whole race, and tokens change three of the bends."
        extra.append(Topic("Sky and road", (about, *skies, *tokens)))
    if data.handicaps:
        about = (
            "A driver marked with + or help starts further up the grid, and with spare embers. Those are "
            "spent first and burn away, so they never clog a hand."
        )
        extra.append(Topic("Handicaps", (about,)))
    return (*_RULES, *extra, _example(data))
