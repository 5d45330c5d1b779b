"""Everything that follows from a game's record. It touches nothing else, so any thread may work it out."""

from dataclasses import dataclass
from typing import Any

import msgspec

from fairtable import effects as fx
from fairtable.audit import Verdict, audit
from fairtable.keys import Identity
from fairtable.merging import merged
from fairtable.node.outputs import Fetched
from fairtable.record import read_terms
from fairtable.result import Result, occasion_by_names, result_of
from fairtable.terms import Occasion, Terms
from fairtable.text import MAX_NAME_CHARS, plain
from fairtable.words import fingerprint_words
from lanrace.games import find
from lanrace.games.challenges import Challenge
from lanrace.games.contract import Game, Settings
from lanrace.games.story import Feat, Story
from lanrace.league.past import PastGame, PastSeat, PastSetup
from lanrace.screens.screen import Star
from lanrace.table.lobby.plans import kit_for
from lanrace.table.present.stories import story_of
from lanrace.words import as_data
from lanrace.words.kept import kept


@dataclass(frozen=True)
class Reading:
    verdict: Verdict
    result: Result | None
    """None if the game is unfinished or void."""
    story: Story
    frames: tuple[fx.Frame, ...]
    """The whole game, with every hand whose seed is open."""
    words: tuple[str, ...]
    """By seat, how it did. They are blank if there is no result."""
    stars: tuple[Star, ...]
    """Empty unless the game is a challenge. A seat that does not count earns none."""
    past: PastGame
    """What the history keeps of it."""


def read_record(record: bytes, occasion: Occasion | None = None) -> Reading:
    """As slow as `verify`. `occasion` is only for terms that name none. Raises `NotARecord` or `BadSetup`."""
    terms, news = read_terms(record), list[fx.News]()
    game, kit = find(terms.game, terms.rules_version), kit_for(terms)
    verdict = audit(record, kit.rules, news.append)
    frames, state = tuple(each for each in news if isinstance(each, fx.Frame)), verdict.state
    named = terms.occasion or occasion
    occasion = named or occasion_by_names(terms)
    result, story, words, goals = None, Story(), ("",) * len(terms.seats), list[Star]()
    if outcome := verdict.outcome:
        result = result_of(
            verdict, kit.sharing_places(state), kit.measures(state), kit.carried(state), occasion
        )
        story = story_of(kit, frames) if frames else story
        words = tuple(kit.presenter.result_words(state, seat) for seat in range(len(terms.seats)))
        if challenge := _challenge(game, terms, occasion.challenge):
            goals = [Star(goal.words, goal.met(state, outcome)) for goal in challenge.goals]
    seats = tuple(
        PastSeat(
            plain(seat.name, MAX_NAME_CHARS),
            seat.kind,
            kept(words[number]),
            seated.person if seated else None,
            kit.rounds_of(state, number) if result else 0,
        )
        for number, (seat, seated) in enumerate(zip(terms.seats, occasion.people, strict=True))
    )
    feats = [feat for feat in story.feats if feat.seat in range(len(seats))]
    past = PastGame(
        terms.id,
        terms.root,
        terms.game,
        fingerprint_words(verdict.fingerprint) if verdict.fingerprint else "",
        seats,
        occasion.order,
        result,
        msgspec.convert(as_data(feats), tuple[Feat, ...]),  # A track's name may be a message.
        _setup(game, named) if named else PastSetup(),
        occasion.challenge if goals else "",
        sum(goal.earned for goal in goals),
        record_bytes=len(record),
        has_gallery=bool(story.gallery),
    )
    counts = result is not None and result.seats[0].counts
    stars = tuple(Star(goal.goal, counts and goal.earned) for goal in goals)
    return Reading(verdict, result, story, frames, words, stars, past)


def read_fetched(fetched: Fetched, keeper: Identity) -> tuple[bytes, Reading] | None:
    """A neighbour's record, with whatever this machine's own adds. None if it cannot be read here."""
    try:
        record = fetched.record
        if fetched.own:
            record = merged(keeper, fetched.own, record, kit_for(read_terms(record)).rules)
        return record, read_record(record, fetched.occasion)
    except ValueError:  # It is no record, or its game is not installed.
        return None


def _challenge(game: Game[Any], terms: Terms, name: str) -> Challenge[Any] | None:
    """The challenge of this name, if these are its very terms."""
    challenge = next((each for each in game.challenges if each.name == name), None)
    if challenge is None or tuple((seat.kind, seat.level) for seat in terms.seats[1:]) != challenge.rivals:
        return None
    return challenge if game.prepare(Settings(dict(challenge.values)), terms.seats) == terms.data else None


def _setup(game: Game[Any], occasion: Occasion) -> PastSetup:
    chosen = ((option, occasion.options.get(option.name, option.default)) for option in game.options)
    values = tuple(
        (option.name, value)
        for option, value in chosen
        if option.kind == "file" or (value != option.default and set(value.split(",")) != {option.default})
    )
    return PastSetup(values, occasion.cup.name if occasion.cup else "")
