from fairtable.effects import CameBack, WentAway
from lanrace.table.present.absence import Fates
from tests.core.simulator import make_terms


def test_a_seat_is_marked_as_returning_until_its_bot_hands_it_back():
    fates = Fates(make_terms(0, [0, 1]))
    fates.hear(WentAway(1, "left"))
    assert fates.marks([1], {}) == ["", "bot, left"]
    fates.hear(CameBack(1))
    assert fates.marks([1], {}) == ["", "bot, returning"]
    assert fates.marks([], {}) == ["", ""]
