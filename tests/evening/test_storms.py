"""Whole evenings of mishaps, and planted bugs that show that each check can fail."""

import re

import pytest
from msgspec.structs import replace

from fairtable.node.lobby_keeper import LobbyKeeper
from fairtable.node.outputs import Memory
from fairtable.node.permissions import Permissions
from fairtable.result import Result
from fairtable.room import room
from fairtable.room.gossip import Gossip
from fairtable.room.notes import Topic
from lanrace.table.records.club import HomeClub
from lanrace.table.shell.evening_store import EveningStore
from tests.core.simulator import Broken
from tests.evening.machines import Disk
from tests.evening.storm import run

BATCH = 10


@pytest.mark.parametrize(
    "first", [pytest.param(first, marks=[pytest.mark.slow] * (first > 0)) for first in range(0, 200, BATCH)]
)
def test_evenings_keep_their_promises(first):
    assert sum(run(seed)["games"] for seed in range(first, first + BATCH)) > BATCH


RARE = {
    "a result comes before any lobby": 178,
    "two take the organiser's role and one plays": 1338,
    "two take the organiser's role and register people": 2197,
    "a request for a record is lost": 1717,
    "a peer's first notes are stale": 1903,
    "two peers swap lobbies": 3012,
}


@pytest.mark.parametrize("seed", RARE.values(), ids=RARE.keys())
def test_a_rare_evening_keeps_its_promises(seed):
    assert run(seed)["games"]


def test_a_seed_gives_the_same_evening_again():
    assert run(3) == run(3)


def forgets_its_moves(patch):
    load = Disk.load
    patch.setattr(Disk, "load", lambda disk, game_id: load(disk, game_id)[:2])


def never_passes_results_on(patch):
    lacking = Gossip._lacking
    patch.setattr(Gossip, "_lacking", lambda *given: [] if given[2] == Topic.GAMES else lacking(*given))


def hears_only_of_first_arrivals(patch):
    is_news = Gossip._is_news

    def first_only(gossip, note, frame):
        return is_news(gossip, note, frame) and not (
            note.topic == Topic.MEMBERS and gossip.read(note.author, note.topic)
        )

    patch.setattr(Gossip, "_is_news", first_only)


def gives_a_point_too_many(patch):
    points = Result.points
    patch.setattr(Result, "points", lambda result, seat: points(result, seat) + 1)


def forgets_a_cups_last_leg(patch):
    legs_of = room.legs_of
    patch.setattr(room, "legs_of", lambda *given: legs_of(*given)[:-1])


def weighs_no_lobby(patch):
    patch.setattr(LobbyKeeper, "_give_way", lambda *given: None)


def leaves_games_out_of_the_league(patch):
    league = HomeClub.league
    patch.setattr(HomeClub, "league", lambda club: league(club)[1:])


def stores_no_notes(patch):
    take = EveningStore.take

    def first_only(storing, output):
        if output.memory and storing.evening.memory != Memory():
            output.memory = replace(output.memory, notes=storing.evening.memory.notes)
        take(storing, output)

    patch.setattr(EveningStore, "take", first_only)


def keeps_every_journal(patch):
    patch.setattr(Disk, "drop_journal", lambda disk, game_id: None)


def lets_nobody_lift_a_pause(patch):
    order = Permissions.order
    patch.setattr(
        Permissions, "order", lambda *given: "No." if given[2] in ("lift", "end") else order(*given)
    )


@pytest.mark.parametrize(
    ("plant", "complaint"),
    [
        (forgets_its_moves, "signed twice|different entries"),
        (never_passes_results_on, "different scores"),
        (hears_only_of_first_arrivals, "different people"),
        (gives_a_point_too_many, "scores are not those of the records"),
        (forgets_a_cups_last_leg, "leg is not in the cup"),
        pytest.param(weighs_no_lobby, "different (lobbies|cup tables)", marks=pytest.mark.slow),
        (leaves_games_out_of_the_league, "league is not that of the records"),
        (stores_no_notes, "stored was lost"),
        (keeps_every_journal, "journal was left behind"),
        (lets_nobody_lift_a_pause, "did not reach a new game"),
    ],
)
def test_each_check_finds_a_planted_bug(monkeypatch, plant, complaint):
    plant(monkeypatch)
    found = []
    for seed in range(40):
        try:
            run(seed)
        except Broken as broken:
            found.append(str(broken))
            if re.search(complaint, found[-1]):
                return
    pytest.fail(f"no seed said {complaint!r}, but {found}")
