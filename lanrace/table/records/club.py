"""What this machine keeps from night to night, read from its data folder."""

import logging
from collections.abc import Sequence
from typing import Any

from fairtable.text import plain
from lanrace import games
from lanrace.games.contract import BadSetup, Game
from lanrace.store import Home, PastGame, StoreError
from lanrace.table.api.club import Division, Ladder, PastCard, Regular, Rung, ShelfTrack
from lanrace.table.api.ports import Refused
from lanrace.table.api.screen import Offer
from lanrace.table.lobby.options import title_of
from lanrace.table.records.backlog import Backlog
from lanrace.table.records.counted import person_key
from lanrace.table.records.handicaps import offers_for
from lanrace.table.records.league import League
from lanrace.table.records.past_words import outcome_words, when_words
from lanrace.table.records.shelf import shelf

_MOST_CHARS = 240
_WAIT_S = 0.25
_log = logging.getLogger(__name__)


class HomeClub:
    """A `Club`. It reads the history again only when that has changed."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self._backlog = Backlog(home)
        self._kept: tuple[int, list[PastGame], League] | None = None

    def league(self) -> tuple[Division, ...]:
        """Records from many older games come in over later calls."""
        self._backlog.wait_for_some(self._read()[0], _WAIT_S)
        history, league = self._read()
        divisions = league.divisions(title_of)
        self._backlog.read_meanwhile(history)
        return divisions

    def regulars(self) -> tuple[Regular, ...]:
        return tuple(self._read()[1].regulars.values())

    def history(self) -> tuple[PastCard, ...]:
        history, _ = self._read()
        titles = {name: title_of(name) for name in {past.game for past in history}}
        return tuple(
            PastCard(
                past.id,
                titles[past.game],
                when_words(past),
                plain(past.setup, _MOST_CHARS),
                plain(outcome_words(past), _MOST_CHARS),
            )
            for past in history
        )

    def record(self, number: int) -> bytes:
        try:
            return self._home.record(number)
        except StoreError as error:
            raise Refused(str(error)) from None

    def shelf(self, game: str) -> tuple[ShelfTrack, ...]:
        try:
            return shelf(self._home.folder, games.find(game))
        except BadSetup as error:
            raise Refused(str(error)) from None

    def ladders(self) -> tuple[Ladder, ...]:
        stars: dict[tuple[str, str], int] = {}
        for past in self._read()[0]:
            if past.entry and past.entry.challenge and past.player == self._home.player:
                rung = past.game, past.entry.challenge
                stars[rung] = max(stars.get(rung, 0), past.entry.stars)
        return tuple(_ladder(game, stars) for game in games.playable().values() if game.challenges)

    def offers(self, game: Game[Any], names: Sequence[str]) -> dict[str, Offer]:
        """By name, a handicap for each of those at a table who could do with one. Never raises."""
        league = self._league_if_readable() if game.handicap and names else None
        return offers_for(game, names, league.forms(game.name)) if league else {}

    def colour_of(self, name: str) -> int | None:
        """The colour that the regular of this name last chose. Never raises."""
        league = self._league_if_readable()
        regular = league.regulars.get(person_key(name)) if league else None
        return regular.colour if regular else None

    def _league_if_readable(self) -> League | None:
        try:
            return self._read()[1]
        except Refused as error:
            _log.warning("cannot read the league: %s", error)
            return None

    def _read(self) -> tuple[list[PastGame], League]:
        try:
            changes, kept = self._home.history_changes(), self._kept
            if kept is None or kept[0] != changes:
                history = self._home.history()
                self._kept = kept = changes, history, League(history, self._home.cache)
        except StoreError as error:
            raise Refused(str(error)) from None
        return kept[1:]


def _ladder(game: Game[Any], stars: dict[tuple[str, str], int]) -> Ladder:
    rungs: list[Rung] = []
    for challenge in game.challenges:
        earned = stars.get((game.name, challenge.name), 0)
        goals = tuple(goal.words for goal in challenge.goals)
        is_open = not rungs or rungs[-1].stars > 0 or earned > 0
        rungs.append(Rung(challenge.name, challenge.title, challenge.lesson, goals, earned, is_open))
    return Ladder(game.name, game.title, tuple(rungs))
