"""What this machine keeps from night to night, in its data folder."""

import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from lanrace import games
from lanrace.games.contract import BadSetup, Game
from lanrace.games.story import Exhibit
from lanrace.league.history import Listed
from lanrace.league.people import People, Person
from lanrace.league.totals import Totals
from lanrace.screens import club as api
from lanrace.screens.colours import Look
from lanrace.screens.commands import LeagueCommand
from lanrace.screens.screen import Offer
from lanrace.store import Home, StoreError
from lanrace.store.kept_league import League
from lanrace.table.api.ports import Refused
from lanrace.table.lobby.options import title_of
from lanrace.table.records.backlog import Backlog
from lanrace.table.records.divisions import divisions_of, person_cards, regular_of
from lanrace.table.records.drawn_tracks import DrawnTracks
from lanrace.table.records.galleries import gallery_of, keep_gallery
from lanrace.table.records.habits import HomeHabits
from lanrace.table.records.handicaps import offers_for
from lanrace.table.records.latest_league import LatestLeague, OffLoop
from lanrace.table.records.mending import Mender, note_card
from lanrace.table.records.own_person import OwnPerson
from lanrace.table.records.past_words import outcome_words, seat_names, setup_words, when_words
from lanrace.table.records.shelf import own_folder, shelf

if TYPE_CHECKING:
    from lanrace.table.records.reading import Reading

_WAIT_S = 0.25


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except (StoreError, BadSetup) as error:
        raise Refused(str(error)) from None


class HomeClub:
    """A `Club`, with what a table needs besides. Those further calls raise `StoreError`, not `Refused`."""

    def __init__(self, home: Home, off_loop: OffLoop | None = None) -> None:
        self._home, self._is_at_a_table = home, off_loop is not None
        self._backlog = Backlog(home)
        self.latest = LatestLeague(home, off_loop)
        self.drawn = DrawnTracks(home.folder)
        self.habits = HomeHabits(home)
        self.track_folder = str(own_folder(home.folder))
        self.own = OwnPerson(home)

    @_refusing()
    def league(self) -> tuple[api.Division, ...]:
        """Records from many older games come in over later calls."""
        may_wait = not self._is_at_a_table and self._home.league.is_short
        self._backlog.read_meanwhile(league := self._league(), _WAIT_S * may_wait)
        return divisions_of(self._league() if may_wait else league, title_of)

    @_refusing()
    def regulars(self) -> tuple[api.Regular, ...]:
        people = self._home.people.everyone()
        return tuple(regular_of(people, person) for person in people.everyone)

    @_refusing()
    def people(self) -> tuple[api.PersonCard, ...]:
        return person_cards(self._league())

    @_refusing()
    def history(self, first: int = 0, most: int | None = None) -> tuple[api.PastCard, ...]:
        league = self._league()
        games = self._home.league.latest_games(league, first, most)
        return tuple(_past_card(game, league.corrections.people) for game in games)

    @_refusing()
    def history_length(self) -> int:
        return len(self._league().totals.listed)

    @_refusing()
    def past_game(self, number: int) -> api.PastCard | None:
        corrections = self._league().corrections
        found = corrections.listed(self._home.games.numbered([number]))
        return _past_card(found[0], corrections.people) if found else None

    @_refusing()
    def record(self, number: int) -> bytes:
        return self._home.games.record(number)

    @_refusing()
    def gallery(self, gallery_id: str) -> tuple[tuple[Exhibit, ...], tuple[str, ...]]:
        return gallery_of(self._home, gallery_id)

    @_refusing()
    def shelf(self, game: str) -> tuple[api.ShelfTrack, ...]:
        return shelf(self._home.folder, games.find(game))

    @_refusing()
    def ladders(self, person: str = "") -> tuple[api.Ladder, ...]:
        league = self._league()
        who = league.corrections.people.who(bytes.fromhex(person) or self.own.usual(league.totals.last_local))
        return tuple(
            _ladder(game, league.totals, who) for game in games.playable().values() if game.challenges
        )

    @_refusing()
    def mend(self, command: LeagueCommand) -> api.NoteCard:
        return Mender(self._home, self.latest.at_hand()).mend(command)

    @_refusing()
    def notes(self, most: int | None = None) -> tuple[api.NoteCard, ...]:
        league = self._league()
        notes, people = league.corrections.notes[::-1][:most], league.corrections.people
        return tuple(note_card(self._home, note, people, league.totals.roots) for note in notes)

    def keep_played(self, record: bytes, reading: "Reading", looks: Mapping[int, Look]) -> None:
        """Remember a game's people and, by seat, their looks. It enters the history unless no play began."""
        from fairtable.keys import Identity

        home, past, terms = self._home, reading.past, reading.verdict.terms
        since, seen = home.games.last_order() + 1, []
        for number, seat in enumerate(past.seats):
            if seat.person:
                look = looks.get(number, Look())
                seen.append(Person(seat.person, seat.name, look.colour, since, avatar=look.avatar))
        home.people.see(*seen)
        if past.has_gallery:
            keep_gallery(home, reading)
        if past.fingerprint:
            me = Identity(home.secret).key
            local = terms.seats_of(terms.peers.index(me)) if me in terms.peers else ()
            home.games.keep([(replace(past, local=local, played_at_s=time.time()), record)])
        self.latest.look_ahead()

    def has_played(self, person: bytes, game: str) -> bool:
        """Whether a result of theirs in this game has counted. In doubt, it has not."""
        league = self.latest.at_hand()
        return bool(league and league.form(person, game))

    def offers(self, game: Game[Any], names: Mapping[str, str]) -> dict[str, Offer]:
        """By id, a handicap for each of these people who could do with one. Never raises."""
        if not (game.handicap and names and (league := self.latest.at_hand())):
            return {}
        known = {each: form for each in names if (form := league.form(bytes.fromhex(each), game.name))}
        return offers_for(game, names, known)

    def regular(self, person: str) -> api.Regular | None:
        """The person with this id, or whoever they were merged into."""
        people = self._home.people.everyone()
        found = people.who(bytes.fromhex(person))
        return regular_of(people, found) if found in people.everyone else None

    def _league(self) -> League:
        try:
            return self.latest.current()
        except api.NotYet:
            self._backlog.is_paused = True
            raise


def _past_card(game: Listed, people: People) -> api.PastCard:
    past, names = game.past, seat_names(game, people)
    return api.PastCard(
        past.id,
        title_of(past.game),
        when_words(past.played_at_s),
        setup_words(past.game, past.setup),
        outcome_words(game, people),
        tuple(api.PastPlayer(seat, names[seat], person.hex()) for seat, person in game.people.items()),
        past.game_id.hex() if past.has_gallery else "",
    )


def _ladder(game: Game[Any], totals: Totals, person: bytes) -> api.Ladder:
    rungs: list[api.Rung] = []
    for challenge in game.challenges:
        earned = totals.stars.get((person, game.name, challenge.name), 0)
        goals = tuple(goal.words for goal in challenge.goals)
        is_open = not rungs or rungs[-1].stars > 0 or earned > 0
        rungs.append(api.Rung(challenge.name, challenge.title, challenge.lesson, goals, earned, is_open))
    return api.Ladder(game.name, game.title, tuple(rungs))
