"""What releases 0.1.0 and 0.2.0 stored in English still counts beside what is stored as data."""

import pytest

from lanrace.games.story import Feat
from lanrace.league.bests import personal_bests
from lanrace.league.history import Corrections, names_in
from lanrace.league.past import PastSetup
from lanrace.league.totals import Totals
from lanrace.store.words_format_2 import own_rounds, todays_feat
from lanrace.table.records.past_words import feat_words, setup_words
from tests.league.made_up import made_up


@pytest.mark.parametrize(
    ("game", "title", "where", "course", "wanted"),
    [
        ("carts", "Race", "Millpond Loop, 1 lap", "", ("race", "Millpond Loop", "", {"laps": 1})),
        ("carts", "Lap", "Ring, 2 laps", "ab12", ("lap", "Ring, 2 laps", "ab12", {})),
        ("carts", "Lap", "Ring, with upgrades", "ab, with upgrades", ("lap", "Ring", "ab", {"upgrades": 1})),
        (
            "carts",
            "Race",
            "Ring, 3 laps, with a handicap and upgrades",
            "ab, 3 laps, with a handicap and upgrades",
            ("race", "Ring", "ab", {"laps": 3, "handicap": 1, "upgrades": 1}),
        ),
        ("throttle", "Snatch", "Red deck, 4 cards", "", ("snatch", "red", "", {"cards": 4})),
        ("a-plug-in", "Race", "Moon, 2 laps", "", ("Race", "Moon, 2 laps", "", {})),
    ],
)
def test_an_old_record_becomes_data_and_reads_as_it_did(game, title, where, course, wanted):
    feat = todays_feat(game, Feat(0, title, where, 9, "rounds", course))
    assert (feat.title, feat.where, feat.course, dict(feat.terms)) == wanted
    assert feat_words(game, feat) == (title, where)


def test_an_old_result_gives_the_seats_own_rounds():
    assert [own_rounds(words) for words in ("11 rounds, no skids", "1 round", "3 cards", "")] == [11, 1, 0, 0]


def test_an_old_setup_and_the_same_one_today_make_one_personal_best():
    old = PastSetup(old_words="Grand Prix, Millpond Loop, Laps 1, Workshop")
    today = PastSetup((("track", "millpond"), ("laps", "1"), ("workshop", "on")), "grand-prix")
    games = [made_up("Ann easy", order, setup=setup) for order, setup in enumerate((old, today))]
    totals = Totals().plus([games], corrections := Corrections(names_in(games), [], []))
    [best] = personal_bests(totals.runs, totals.local, corrections.people, setup_words)
    assert (best.setup, best.run.games, best.run.streak) == (old.old_words, 2, 2)
