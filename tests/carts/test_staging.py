"""The cues of a race, and how long its moves are held."""

from benchmarks.crowd import MOST_RATIO, round_ms
from lanrace.games.presenting import Around
from tests.carts.rig import NAMES, Rig, cart, veteran


class Staged(Rig):
    def __init__(self, *carts, **changes):
        self.cues, self.news = [], []
        super().__init__(*carts, **changes)

    def step(self, decide=None):
        told = len(self.events)
        super().step(decide)
        seen = [self.presenter.tell(self.view(seat), Around(NAMES), self.events[told:]) for seat in (None, 0)]
        assert seen[0].cues == seen[1].cues
        self.cues += seen[0].cues
        self.news += [line for line in seen[0].lines if line not in seen[0].asides]

    def cued(self, kind):
        return [(cue.seat, *cue.figures) for cue in self.cues if cue.kind == kind]


def test_the_lights_come_once_as_the_first_plans_turn_over():
    rig = Staged(cart(0), cart(20))
    rig.drive("1", "1")
    rig.discard()
    rig.drive("1", "1")
    assert (rig.cued("lights"), rig.cued("reveal")) == ([(None,)], [(None, 1), (None, 2)])


def test_an_overtake_names_the_new_place_and_the_cart_that_was_passed():
    rig = Staged(cart(10, "4 4", gear=2), cart(12), cart(30))
    rig.drive("4 4", "1", "1")
    assert (rig.cued("overtake"), rig.cued("move")) == ([(0, 2, 1)], [(2, 1, 1), (1, 1, 1), (0, 8, 2)])


def test_of_the_moves_in_a_round_only_an_overtake_is_news():
    rig = Staged(cart(10, "4 4", gear=2), cart(12), cart(30))
    rig.news.clear()
    rig.drive("4 4", "1", "1")
    assert rig.news == [f"{NAMES[0]} played 4 + 4: speed 8."]


def test_a_cart_that_skids_back_has_overtaken_nobody():
    rig = Staged(cart(18, "4 4 4", gear=3, boiler=0), cart(22), bends={20: 2})
    rig.drive("4 4 4", "1")
    assert (rig.cued("skid"), rig.cued("overtake"), rig.cued("near-miss")) == ([(0, 12, 2)], [], [])


def test_a_near_miss_is_a_bend_that_takes_the_last_ember():
    for boiler, misses in ((2, [(0, 4, 2)]), (3, [])):
        rig = Staged(cart(18, "4", boiler=boiler), cart(2), bends={20: 2})
        rig.drive("4", "1")
        assert (rig.cued("toll"), rig.cued("near-miss")) == ([(0, 2)], misses)


def test_a_stoke_tells_its_flip_and_a_wake_its_spaces():
    rig = Staged(cart(10, "2", deck="3 1 1 1 1 1 1 1"), cart(14))
    rig.drive("2", "1", acts="stoke wake")
    assert (rig.cued("stoke"), rig.cued("wake")) == ([(0, 3, 5)], [(0, 2)])


def test_only_the_first_cart_begins_the_last_lap_and_only_the_first_home_wins():
    rig = Staged(cart(58, "4"), veteran(57), laps=2, bends={20: 9})
    rig.drive("4")
    assert rig.cued("last-lap") == [(0, 2)]
    rig = Staged(cart(58, "4"), veteran(57), bends={20: 9})
    rig.drive("4")
    assert (rig.cued("win"), rig.cued("finish")) == ([(0,)], [(1, 2)])


def test_twelve_carts_are_not_much_slower_to_watch_than_six():
    six, twelve = (round_ms(carts, ("millpond",), 1) for carts in (6, 12))
    assert six < twelve <= MOST_RATIO * six
