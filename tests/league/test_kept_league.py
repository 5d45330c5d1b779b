"""The league that is kept and added to is always the one that every row would give afresh."""

import shutil
import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test
from msgspec.structs import replace

from lanrace.games.story import Feat
from lanrace.league import ratings, totals
from lanrace.league.bests import Run
from lanrace.league.history import Corrections, names_in
from lanrace.league.past import Migrated, PastSetup
from lanrace.league.totals import Totals
from lanrace.screens import commands as c
from lanrace.store import Home, kept_league
from lanrace.table.api.ports import Refused
from lanrace.table.records.club import HomeClub
from lanrace.table.records.transfer import export_to, import_from
from tests.league.made_up import id_of, keep, made_up

NAMES = ("Ann", "Anne", "Bob", "Cy", "Cy#2")
PEOPLE = st.sampled_from(NAMES).map(id_of)
LINES = st.lists(st.sampled_from((*NAMES, "Bob*", "hard")), min_size=2, max_size=4, unique=True).map(" ".join)
PICKS = st.integers(0, 99)
LAPTOPS = st.sampled_from((0, 0, 0, 1))


def afresh(home):
    spoilt = []
    games = home.games.every(spoilt.append)
    corrections = Corrections(names_in(games), *home.people.read(spoilt.append))
    return Totals().plus([games], corrections), corrections.people.everyone, sorted(spoilt)


def as_kept(home):
    league = home.league.read()
    return league.totals, league.corrections.people.everyone, sorted(league.spoilt)


def opened(folder):
    home = Home(folder)
    home._database._sql.execute("PRAGMA synchronous = OFF")
    return home


class TwoLaptops(RuleBasedStateMachine):
    """The league is read only after some steps, so that changes pile up between readings."""

    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        self.homes = [opened(self.folder / name) for name in "ab"]
        self.games, self.backups = [], []

    def teardown(self):
        try:
            for laptop in (0, 1):
                self.read(laptop)
        finally:
            for home in self.homes:
                home.close()
            shutil.rmtree(self.folder)

    def add(self, laptop, past):
        self.games.append(past)
        self.homes[laptop].games.keep([(past, b"record")])

    def mend(self, laptop, command, reads):
        with suppress(Refused):
            HomeClub(self.homes[laptop]).mend(command)
        if reads:
            self.read(laptop)

    def while_closed(self, laptop, change):
        self.homes[laptop].close()
        change(folder := self.homes[laptop].folder)
        self.homes[laptop] = opened(folder)

    @initialize(lines=st.lists(LINES, min_size=4, max_size=8))
    def begin(self, lines):
        for number, line in enumerate(lines):
            self.play(0, line, number, "carts", True)
        self.back_up(0)

    @rule(laptop=LAPTOPS)
    def read(self, laptop):
        assert as_kept(self.homes[laptop]) == afresh(self.homes[laptop])

    @rule(
        laptop=LAPTOPS,
        line=LINES,
        pick=PICKS,
        game=st.sampled_from(("carts", "paradox")),
        reads=st.booleans(),
    )
    def play(self, laptop, line, pick, game, reads):
        past = made_up(
            line,
            len(self.games) + 1,
            game,
            won=pick % 2 == 0 if game == "paradox" else None,
            feats=(Feat(pick % 2, "lap", f"Track {pick % 3}", pick % 7, "rounds"),),
            setup=PastSetup((("laps", str(pick % 2)),)),
            challenge="first" * (pick % 3 == 0),
            stars=pick % 4,
            local=(pick % 2,),
        )
        self.add(laptop, past)
        if reads:
            self.read(laptop)

    @rule(laptop=LAPTOPS, line=LINES, pick=PICKS, is_migrated=st.booleans())
    def hear_of_an_earlier_game(self, laptop, line, pick, is_migrated):
        past = made_up(line, pick % len(self.games))
        self.add(laptop, replace(past, migrated=Migrated(pick, past.root)) if is_migrated else past)

    @rule(laptop=LAPTOPS, line=LINES, pick=PICKS, signers=st.integers(1, 3), is_later=st.booleans())
    def branch(self, laptop, line, pick, signers, is_later):
        first = self.games[-1 - pick % len(self.games)]
        order = len(self.games) + 1 if is_later else first.order
        self.add(laptop, made_up(line, order, root=first.root, signers=signers))

    @rule(laptop=LAPTOPS, line=LINES)
    def leave_unfinished(self, laptop, line):
        self.games.append(past := made_up(line, len(self.games) + 1))
        self.homes[laptop].games.keep([(replace(past, result=None), b"record")])

    @rule(laptop=LAPTOPS, pick=PICKS)
    def get_a_better_copy(self, laptop, pick):
        past = self.games[-1 - pick % len(self.games)]
        result = replace(
            past.result, ending=bytes([len(self.games)]), signers=9, ranks=past.result.ranks[::-1]
        )
        self.add(laptop, replace(past, result=result))

    @rule(laptop=LAPTOPS, who=PEOPLE, name=st.sampled_from(("Ann", "Zed")), reads=st.booleans())
    def rename(self, laptop, who, name, reads):
        self.mend(laptop, c.Rename(who, name), reads)

    @rule(laptop=LAPTOPS, who=PEOPLE, into=PEOPLE, reads=st.booleans())
    def merge(self, laptop, who, into, reads):
        self.mend(laptop, c.Merge(who, into), reads)

    @rule(laptop=LAPTOPS, pick=PICKS, seat=st.integers(0, 1), to=PEOPLE, reads=st.booleans())
    def give(self, laptop, pick, seat, to, reads):
        self.mend(laptop, c.Give(1 + pick % len(self.games), seat, to), reads)

    @rule(laptop=LAPTOPS, pick=PICKS, reads=st.booleans())
    def strike(self, laptop, pick, reads):
        self.mend(laptop, c.Strike(1 + pick % len(self.games)), reads)

    @rule(laptop=LAPTOPS, pick=PICKS, reads=st.booleans())
    def undo(self, laptop, pick, reads):
        if notes := self.homes[laptop].people.read()[1]:
            self.mend(laptop, c.Undo(notes[pick % len(notes)].id.hex()), reads)

    @rule(laptop=LAPTOPS)
    def import_from_the_other(self, laptop):
        export_to(self.homes[1 - laptop], path := self.folder / "export", lambda _: None)
        import_from(self.homes[laptop], [path])

    @rule(laptop=LAPTOPS)
    def restart(self, laptop):
        self.while_closed(laptop, lambda _: None)

    @rule(laptop=LAPTOPS)
    def back_up(self, laptop):
        self.backups.append(self.folder / f"backup-{len(self.backups)}")
        self.while_closed(laptop, lambda folder: shutil.copytree(folder, self.backups[-1]))

    @rule(laptop=LAPTOPS, pick=PICKS, files=st.sampled_from(("lanrace.db", "cache/*")))
    def put_back_only(self, laptop, pick, files):
        """The backup may be the other laptop's."""

        def put_back(folder):
            (folder / "cache").mkdir(exist_ok=True)
            for path in (backup := self.backups[pick % len(self.backups)]).glob(files):
                shutil.copy(path, folder / path.relative_to(backup))

        self.while_closed(laptop, put_back)

    @rule(laptop=LAPTOPS, at=st.integers(0, 9999), is_cut=st.booleans())
    def damage_the_cache(self, laptop, at, is_cut):
        def damage(folder):
            for path in folder.glob("cache/*"):
                if data := bytearray(path.read_bytes()):
                    data[at % len(data)] ^= 1
                    path.write_bytes(data[: at % len(data)] if is_cut else data)

        self.while_closed(laptop, damage)

    @rule(
        laptop=LAPTOPS,
        pick=PICKS,
        statement=st.sampled_from(
            (
                "UPDATE league SET entry = x'00'",
                "UPDATE league SET entry_check = 7",
                "DELETE FROM league",
                "UPDATE people SET data = x'00'",
                "UPDATE notes SET data = x'00'",
            )
        ),
    )
    def damage_a_row(self, laptop, pick, statement):
        def damage(folder):
            with closing(sqlite3.connect(folder / "lanrace.db")) as sql, sql:
                sql.execute("PRAGMA synchronous = OFF")
                sql.execute(f"{statement} WHERE id = ?", (1 + pick % len(self.games),))

        self.while_closed(laptop, damage)


@pytest.mark.parametrize("examples", [40, pytest.param(600, marks=pytest.mark.slow)])
def test_the_kept_league_is_the_one_worked_out_afresh_whatever_happens(monkeypatch, examples):
    monkeypatch.setattr(kept_league, "LATEST_GAMES", 1)
    chosen = settings(
        max_examples=examples,
        stateful_step_count=30,
        deadline=None,
        derandomize=True,
        phases=[Phase.generate],
    )
    run_state_machine_as_test(TwoLaptops, settings=chosen)


@pytest.fixture
def rated(home, monkeypatch):
    """The contests that are rated from here on, in a history of 60 games whose league has been read."""
    for number in range(60):
        keep(home, "Ann Bob" if number % 3 else "Bob Cy Ann")
    home.league.read()
    contests, rate = [], ratings._rate
    monkeypatch.setattr(ratings, "_rate", lambda *contest: contests.append(contest) or rate(*contest))
    return contests


@pytest.mark.parametrize(
    "command", [c.Rename("Ann", "Annie"), c.Merge("Anne", "Ann"), c.Give(59, 0, "Cy"), c.Strike(58)]
)
def test_only_the_latest_games_are_rated_after_a_game_or_a_note_on_one_of_them(home, rated, command):
    keep(home, "Anne Bob")
    HomeClub(home).mend(command)
    rated.clear()
    with Home() as later:
        kept = as_kept(later)
        assert 0 < len(rated) <= kept_league.LATEST_GAMES + 1 and kept == afresh(later)


def test_totals_that_another_version_cached_are_not_used(rated, monkeypatch):
    monkeypatch.setattr(totals, "VERSION", totals.VERSION + 1)
    with Home() as later:
        later.league.read()
    assert len(rated) == 60


def test_a_broken_page_of_one_entry_costs_only_that_game(home):
    marker = "a long track. "
    for where in ("Quarry", marker * 2000, "Millpond"):
        keep(home, "Ann Bob", feats=(Feat(0, "lap", where, 4, "rounds"),))
    home.close()
    data = bytearray((path := home.folder / "lanrace.db").read_bytes())
    size = int.from_bytes(data[16:18])
    for page in range(0, len(data), size):
        if data[page : page + size].count(marker.encode()) > size // len(marker) - 3:
            data[page : page + 4] = b"\x7f\xff\xff\xff"  # The number of the value's next page.
    path.write_bytes(data)
    with Home() as later:
        league = later.league.read()
    assert league.totals.listed == [1, 3] and [line[:6] for line in league.spoilt] == ["Game 2"]


@pytest.mark.parametrize("results", ["WWLWWW", "WWWLWL", "LLL", "WWWW", "LWWLW"])
def test_a_streak_is_the_same_wherever_two_runs_are_joined(results):
    def run_of(part):
        run = Run()
        for won in (int(each == "W") for each in part):
            run = run.then(Run(1, won, won, won, won))
        return run

    joined = {run_of(results[:cut]).then(run_of(results[cut:])) for cut in range(len(results) + 1)}
    assert [run.streak for run in joined] == [max(map(len, results.split("L")))]
