from fairtable.effects import CameBack, WentAway
from lanrace.table.present.absence import Absences
from tests.core.simulator import make_terms


def test_a_seat_is_marked_as_returning_until_its_bot_hands_it_back():
    absences = Absences(make_terms(0, [0, 1]))
    absences.hear(WentAway(1, "left"))
    assert absences.marks([1], {}) == ["", "bot, left"]
    absences.hear(CameBack(1))
    assert absences.marks([1], {}) == ["", "bot, returning"]
    assert absences.marks([], {}) == ["", ""]
