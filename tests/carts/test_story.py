from pathlib import Path

import pytest
from msgspec.structs import replace

from fairtable.audit import audit
from fairtable.effects import Frame
from fairtable.encoding import pack
from fairtable.record import read_terms
from lanrace.games.carts import GAME
from lanrace.games.carts import events as e
from lanrace.games.carts.box import race_data
from lanrace.games.carts.data import Handicap
from lanrace.games.carts.track import Bend, Track
from lanrace.games.carts.track_file import built_in
from lanrace.games.story import Award, Feat, Story
from tests.carts.rig import Rig, cart, kit_for, seats_for
from tests.game_logs import bots_log, frame_of

FOURS = "4 4 4 4 4 4 4"


class LoggedRig(Rig):
    def __init__(self, *carts, **changes):
        self.frames = []
        super().__init__(*carts, **changes)
        self.frames.insert(0, Frame(self.rules.start(), (), {}, ()))

    def step(self, decide=None):
        told = len(self.events)
        super().step(decide)
        self.frames.append(frame_of(self.playout, self.events[told:], len(self.carts)))

    def rounds(self, *rounds, acts=""):
        for plans in rounds:
            self.drive(*plans, acts=acts)
            if self.race.phase == "discard":
                self.discard()
        return self.kit.story(self.frames)


def comeback(**changes):
    """Seat 0 is last for two rounds, passes both others in the third and is home in the fourth."""
    deck = f"{FOURS} {FOURS}"
    rig = LoggedRig(cart(20, FOURS, deck=deck), cart(40, deck="1 " * 9), cart(36, deck="1 " * 9), **changes)
    rig.rounds(["4"], ["4 4"], ["4 4 4 4"], ["4 4 4"])
    return rig


def test_the_chart_has_each_place_at_the_end_of_each_round():
    rig = comeback(max_rounds=4)
    chart = rig.kit.story(rig.frames).chart
    assert (chart.title, chart.step, chart.places) == ("Places by round", "Round", True)
    assert [(trace.seat, trace.values) for trace in chart.traces] == [
        (0, (3, 3, 1, 1)),
        (1, (1, 1, 2, 2)),
        (2, (2, 2, 3, 3)),
    ]


def test_the_comeback_and_the_boldest_bend():
    rig = comeback(max_rounds=4)
    assert rig.kit.story(rig.frames).awards == (
        Award("Best comeback", 0, "came from 3rd in round 2 to win"),
        Award("Boldest bend", 0, "took the bend with limit 9 at speed 12 in round 4, for 3 embers"),
    )


def test_a_skid_is_not_bold_and_a_dull_lead_is_start_to_finish():
    rig = LoggedRig(cart(50, FOURS, gear=4, boiler=4), cart(10), max_rounds=1)
    assert rig.rounds(["4 4 4 4"]).awards == (Award("Start to finish", 0, "led at the end of every round"),)
    assert rig.turn(0).skid and rig.of(e.Toll)[0].paid == 4


def test_the_longest_move_counts_the_stoke():
    rig = LoggedRig(cart(0, FOURS, gear=4, deck="3 1 1 1 1 1 1"), cart(30), max_rounds=1)
    assert (
        Award("Longest move", 0, "covered 19 spaces in round 1")
        in rig.rounds(["4 4 4 4"], acts="stoke").awards
    )


def test_a_stand_in_earns_no_award_and_no_record():
    rig = comeback(max_rounds=4)
    story = rig.kit.story([replace(frame, stand_ins=(0,)) for frame in rig.frames])
    assert (story.awards, story.feats) == ((), ())


def test_a_stand_ins_award_does_not_pass_to_the_next_best():
    kit = kit_for(seats_for("easy", "easy", "medium", "veteran-easy"), track="long-common")
    titles = set()
    for seed in range(4):
        log = bots_log(kit, ("random", "easy", "medium", ""), seed)
        earned = {award.title: award for award in kit.story(log).awards}
        titles.update(earned)
        for seat in range(3):
            for award in kit.story([replace(frame, stand_ins=(seat,)) for frame in log]).awards:
                assert award.seat != seat and award == earned.get(award.title, award)
    assert titles >= {"Wake rider", "Never gave up"}


def feats_on(track):
    seats = seats_for("easy", "veteran-easy")
    kit = GAME.load(pack(race_data(track)), seats)
    return [(GAME.feat_words(feat)[1], feat.course) for feat in kit.story(bots_log(kit, ("easy", ""))).feats]


def test_a_track_has_its_own_records_whatever_its_name():
    millpond, short = built_in("millpond"), Track("Short", 30, 1, (Bend(14, 9),))
    own = [("Millpond Loop, 1 lap", ""), ("Millpond Loop", "")]
    assert feats_on(millpond) == feats_on(replace(millpond, name="Mine", shape=())) == own
    race, lap = short.course, short.course
    assert feats_on(short) == [("Short, 1 lap", race), ("Short", lap)]
    label = f"Millpond Loop #{short.course[:4]}"
    assert feats_on(replace(short, name="Millpond Loop")) == [(f"{label}, 1 lap", race), (label, lap)]


@pytest.mark.parametrize(
    ("changes", "helped"),
    [({}, ()), ({"handicaps": (Handicap(2, 1), Handicap(0, 0), Handicap(0, 0))}, (("handicap", 1),))],
)
def test_a_race_time_is_the_carts_own_though_others_go_on(changes, helped):
    rig = comeback(max_rounds=6, **changes)
    story = rig.rounds([], [])
    assert (rig.race.phase, rig.race.round) == ("over", 6)
    course = rig.rules.data.track.course
    assert story.feats == (
        Feat(0, "race", "Test", 4, "rounds", course, (("laps", 1), *helped)),
        Feat(0, "lap", "Test", 4, "rounds", course, helped),
    )


def test_the_lap_time_is_the_quickest_lap():
    rig = LoggedRig(cart(52, FOURS, gear=4, boiler=30, deck="4 " * 30), cart(0), laps=2, max_rounds=5)
    race, lap = rig.rounds(["4 4"], *[["4 4 4 4"]] * 4).feats
    assert (GAME.feat_words(race)[1], race.value, lap.value) == ("Test, 2 laps", 5, 1)


def test_counted_awards_agree_with_the_play_by_play():
    kit = kit_for(seats_for("easy", "easy", "medium", "veteran-easy"), track="long-common")
    checked = set()
    for seed in range(4):
        log = bots_log(kit, ("random", "easy", "medium", ""), seed)
        events = [event for frame in log for event in frame.events]
        for award in kit.story(log).awards:
            own = [event for event in events if getattr(event, "seat", None) == award.seat]
            wakes = sum(isinstance(event, e.Drive) and event.by == "wake" for event in own)
            skids = sum(isinstance(event, e.Turn) and event.skid for event in own)
            truth = {"Wake rider": f"rode {wakes} wakes", "Never gave up": f"skidded {skids} times"}
            assert award.why.startswith(truth.get(award.title, ""))
            checked.add(award.title)
    assert checked >= {"Wake rider", "Never gave up"}


def test_a_branch_is_charted_from_its_own_start_and_has_no_award_or_record():
    rig = comeback(max_rounds=4)
    story = rig.kit.story([replace(frame, hands={}) for frame in rig.frames if frame.state.round >= 3])
    assert (story.chart.title, story.chart.traces[0].values) == ("Places by round, from round 3", (1, 1))
    assert (story.awards, story.feats) == ((), ())
    assert rig.kit.story([]) == rig.kit.story(rig.frames[:1]) == Story()


def test_a_record_of_the_first_release_has_a_story():
    record = (Path(__file__).parents[1] / "stored/release-0.1.0/carts.lanrace").read_bytes()
    terms, news = read_terms(record), []
    kit = GAME.load(terms.data, terms.seats)
    places = audit(record, kit.rules, news.append).outcome.places
    log = [each for each in news if isinstance(each, Frame)]
    story = kit.story(log)
    assert [story.chart.traces[seat].values[-1] for seat in places] == list(range(1, len(places) + 1))
    home = {cart.seat: cart.finish_round for cart in log[-1].state.carts if not cart.veteran}
    assert {feat.seat: feat.value for feat in story.feats if feat.title == "race"} == home
