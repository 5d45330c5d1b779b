"""What this machine keeps from night to night, in its data folder."""

import logging
import os
import time
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from fairtable.result import Result
from fairtable.terms import PERSON_ID_BYTES
from fairtable.text import MAX_NAME_CHARS, plain
from lanrace import games
from lanrace.games.contract import BadSetup, Game
from lanrace.games.story import Exhibit
from lanrace.league.history import History, Listed
from lanrace.league.notes import NOTE_ID_BYTES, Change, Note, Strike, in_force
from lanrace.league.people import People, Person
from lanrace.screens import club as api
from lanrace.screens import commands as c
from lanrace.screens.colours import Look
from lanrace.screens.screen import Offer
from lanrace.store import Home, StoreError
from lanrace.table.api.ports import Refused
from lanrace.table.lobby.options import title_of
from lanrace.table.records import mending, own_person
from lanrace.table.records.backlog import Backlog
from lanrace.table.records.divisions import Divisions, own_avatar, shown_avatar, shown_colour
from lanrace.table.records.drawn_tracks import DrawnTracks
from lanrace.table.records.habits import HomeHabits
from lanrace.table.records.handicaps import offers_for
from lanrace.table.records.kept_history import KeptHistory
from lanrace.table.records.latest_forms import LatestForms
from lanrace.table.records.past_words import outcome_words, seat_names, setup_words, when_words
from lanrace.table.records.shelf import own_folder, shelf
from lanrace.words import _

if TYPE_CHECKING:
    from lanrace.table.records.reading import Reading

_WAIT_S = 0.25
_log = logging.getLogger(__name__)


class HomeClub:
    """A `Club`, with what a table needs besides. Those further calls raise `StoreError`, not `Refused`."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self._kept = KeptHistory(home)
        self._forms = LatestForms(home, self._kept)
        self._backlog = Backlog(home.games)
        self.drawn = DrawnTracks(home.folder)
        self.habits = HomeHabits(home)
        self._own = b""
        """The person at this machine, once they have sat down."""

    @property
    def track_folder(self) -> str:
        return str(own_folder(self._home.folder))

    def league(self) -> tuple[api.Division, ...]:
        """Records from many older games come in over later calls."""
        self._backlog.wait_for_some(self._read().history, _WAIT_S)
        divisions = self._read()
        shown = divisions.all(title_of)
        self._backlog.read_meanwhile(divisions.history)
        return shown

    def regulars(self) -> tuple[api.Regular, ...]:
        with _refusing():
            people = self._people()
        return tuple(_regular(people, person) for person in people.everyone)

    def people(self) -> tuple[api.PersonCard, ...]:
        history = self._read().history
        people, played = history.people, Counter(p for game in history.counted for p in game.people.values())
        cards = (
            api.PersonCard(
                id.hex(),
                person.name,
                people.label(id),
                played[id],
                shown_colour(person.colour),
                shown_avatar(person),
            )
            for id, person in people.everyone.items()
        )
        return tuple(sorted(cards, key=lambda card: card.label.casefold()))

    def history(self) -> tuple[api.PastCard, ...]:
        history = self._read().history
        titles = {name: title_of(name) for name in {game.past.game for game in history.listed}}
        return tuple(_past_card(game, titles[game.past.game], history) for game in reversed(history.listed))

    def record(self, number: int) -> bytes:
        with _refusing():
            return self._home.games.record(number)

    def gallery(self, gallery_id: str) -> tuple[tuple[Exhibit, ...], tuple[str, ...]]:
        from lanrace.table.records.galleries import gallery_of

        listed = (game.past for game in self._read().history.listed)
        past = next((past for past in listed if past.has_gallery and past.game_id.hex() == gallery_id), None)
        with _refusing():
            return gallery_of(self._home, past.game_id) if past else ((), ())

    def shelf(self, game: str) -> tuple[api.ShelfTrack, ...]:
        with _refusing():
            return shelf(self._home.folder, games.find(game))

    def ladders(self, person: str = "") -> tuple[api.Ladder, ...]:
        history = self._read().history
        with _refusing():
            stars = history.stars(bytes.fromhex(person) or self._own or own_person.usual(self._home, history))
        return tuple(_ladder(game, stars) for game in games.playable().values() if game.challenges)

    def add_person(self, name: str) -> api.Regular:
        with _refusing():
            return self.note_person(os.urandom(PERSON_ID_BYTES).hex(), mending.checked_name(name))

    def rename(self, who: str, name: str) -> api.NoteCard:
        return self._add(mending.renaming(self._read().history.people, who, name))

    def merge(self, who: str, into: str) -> api.NoteCard:
        return self._add(mending.merging(self._read().history.people, who, into))

    def give(self, number: int, seat: int, to: str) -> api.NoteCard:
        return self._add(mending.giving(self._read().history, number, seat, to))

    def strike(self, number: int) -> api.NoteCard:
        return self._add(Strike(mending.find_game(self._read().history, number).past.first_root))

    def mend(self, command: c.LeagueCommand) -> api.NoteCard:
        match command:
            case c.Rename(who, name):
                return self.rename(who, name)
            case c.Merge(who, into):
                return self.merge(who, into)
            case c.Give(number, seat, to, new):
                return self.give(number, seat, self.add_person(to).id if new else to)
            case c.Strike(number):
                return self.strike(number)
            case c.Undo(note):
                return self.undo(note)

    def notes(self) -> tuple[api.NoteCard, ...]:
        return self._note_cards(self._notes())

    def undo(self, note: str = "") -> api.NoteCard:
        found = [each for each in self._notes() if not note or mending.is_id_of(note, each.id)][:1]
        if not found:
            missing = _(
                "There is no change {change} to undo.\n`lanrace undo --list` shows them.",
                change=plain(note, 40),
            )
            raise Refused(missing if note else _("There is nothing to undo."))
        [card] = self._note_cards(found)
        with _refusing():
            self._home.people.take_in((), [replace(found[0], undone=True)])
        return card

    @property
    def spoilt(self) -> list[str]:
        """A sentence for each damaged row that the history was last read without."""
        return self._kept.spoilt

    def seat_of(self, number: int, who: str) -> int:
        """Someone's seat in the past game with this `id`. Raises `Refused`."""
        return mending.find_seat(self._read().history, number, who)

    def keep(self, record: bytes, reading: "Reading") -> bool:
        """Enter a game in the history, unless no play began. Returns whether it was new there."""
        from fairtable.keys import Identity
        from lanrace.table.records.galleries import keep_gallery

        if reading.verdict.fingerprint is None:
            return False
        terms, me = reading.verdict.terms, Identity(self._home.secret).key
        local = terms.seats_of(terms.peers.index(me)) if me in terms.peers else ()
        past = replace(reading.past, local=local, played_at_s=time.time())
        if past.has_gallery:
            keep_gallery(self._home, reading)
        return bool(self._home.games.keep([(past, record)]))

    def keep_played(self, record: bytes, reading: "Reading", looks: Mapping[int, Look]) -> None:
        """Keep a game of this laptop's own table, and remember its people and, by seat, their looks."""
        for number, seat in enumerate(reading.past.seats):
            if seat.person:
                look = looks.get(number, Look())
                self.note_person(seat.person.hex(), seat.name, look.colour, look.avatar)
        self.keep(record, reading)

    def has_played(self, person: bytes, game: str) -> bool:
        """Whether a result of theirs in this game has counted. In doubt, it has not."""
        try:
            return person in self._forms.of(game)
        except StoreError as error:
            _log.warning("cannot read the league: %s", error)
            return False

    def results_at(self, table_id: bytes) -> list[Result]:
        """Of every finished game and branch of this table, whatever the household's notes say."""
        return [result for past in self._home.games.at_table(table_id) if (result := past.credited)]

    def record_of(self, game_id: bytes) -> bytes | None:
        return self._home.games.record_of(game_id)

    def last_order(self) -> int:
        """The highest `Occasion.order` of any kept game, or 0."""
        return self._home.games.last_order()

    def regular(self, person: str) -> api.Regular | None:
        """The person with this id, or whoever they were merged into."""
        people = self._people()
        found = people.who(bytes.fromhex(person))
        return _regular(people, found) if found in people.everyone else None

    def note_person(
        self, person: str, name: str, colour: int | None = None, avatar: int | None = None
    ) -> api.Regular:
        """Someone has sat down or picked a colour. The result has the household's name for them."""
        seen = Person(
            bytes.fromhex(person), plain(name, MAX_NAME_CHARS), colour, self.last_order() + 1, avatar=avatar
        )
        self._home.people.see(seen)
        return _regular(self._people(), seen.id)

    def own_person(self, name: str, *, sits_down: bool = True) -> api.Regular:
        """The person at this machine who goes by this name.

        A new name is someone new, who becomes a regular only if they sit down.
        """
        found = own_person.likeliest(self._home, self._people(), name)
        if not (found or sits_down):
            return api.Regular(name, id=os.urandom(PERSON_ID_BYTES).hex())
        return self.set_own_person(name, found.id.hex() if found else None)

    def remembered_person(self, name: str) -> api.Regular | None:
        """Whoever has played here under this name before, and so need not be asked who they are."""
        found = own_person.remembered(self._home, people := self._people(), name)
        return _regular(people, found.id) if found else None

    def set_own_person(self, name: str, person: str | None) -> api.Regular:
        """From now on, this name means this regular at this machine. With None, it means someone new."""
        self._own = own_person.remember(self._home, name, bytes.fromhex(person) if person else None)
        return _regular(self._people(), self._own)

    def offers(self, game: Game[Any], names: Mapping[str, str]) -> dict[str, Offer]:
        """By id, a handicap for each of these people who could do with one. Never raises."""
        if not (game.handicap and names):
            return {}
        try:
            forms = self._forms.of(game.name)
        except StoreError as error:
            _log.warning("cannot read the league: %s", error)
            return {}
        known = {each: form for each in names if (form := forms.get(bytes.fromhex(each)))}
        return offers_for(game, names, known)

    def _people(self) -> People:
        return People(*self._home.people.read())

    def _read(self) -> Divisions:
        with _refusing():
            return self._kept.read()

    def _notes(self) -> list[Note]:
        with _refusing():
            return in_force(self._home.people.read()[1])[::-1]

    def _add(self, change: Change) -> api.NoteCard:
        with _refusing():
            note = self._home.people.add_note(os.urandom(NOTE_ID_BYTES), change)
        return self._note_cards([note])[0]

    def _note_cards(self, notes: list[Note]) -> tuple[api.NoteCard, ...]:
        people = self._read().history.people
        by_root = {past.first_root: past for past in sorted(self._kept.games(), key=lambda p: bool(p.result))}
        return tuple(api.NoteCard(n.id.hex(), mending.change_words(n.change, people, by_root)) for n in notes)


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except (StoreError, BadSetup) as error:
        raise Refused(str(error)) from None


def _regular(people: People, person: bytes) -> api.Regular:
    found = people.everyone[people.who(person)]
    return api.Regular(
        found.name, shown_colour(found.colour), found.id.hex(), people.label(found.id), own_avatar(found)
    )


def _past_card(game: Listed, title: str, history: History) -> api.PastCard:
    names = seat_names(game, history.people)
    return api.PastCard(
        game.past.id,
        title,
        when_words(game.past),
        setup_words(game.past.game, game.past.setup),
        outcome_words(game, history.people),
        tuple(api.PastPlayer(seat, names[seat], person.hex()) for seat, person in game.people.items()),
        game.past.game_id.hex() if game.past.has_gallery else "",
    )


def _ladder(game: Game[Any], stars: dict[tuple[str, str], int]) -> api.Ladder:
    rungs: list[api.Rung] = []
    for challenge in game.challenges:
        earned = stars.get((game.name, challenge.name), 0)
        goals = tuple(goal.words for goal in challenge.goals)
        is_open = not rungs or rungs[-1].stars > 0 or earned > 0
        rungs.append(api.Rung(challenge.name, challenge.title, challenge.lesson, goals, earned, is_open))
    return api.Ladder(game.name, game.title, tuple(rungs))
