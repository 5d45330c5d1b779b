from fairtable.allowance import Allowance


def taken(allowance, now_ms):
    return sum(allowance.take(now_ms) for _ in range(20))


def test_it_refills_at_its_rate_up_to_its_burst():
    allowance = Allowance(burst=5, every_ms=500)
    assert [taken(allowance, now_ms) for now_ms in (7, 506, 1007, 100_000)] == [5, 0, 2, 5]


def test_a_cost_is_paid_whole_or_not_at_all():
    allowance = Allowance(burst=5, every_ms=500)
    assert [allowance.take(0, cost) for cost in (6, 3, 3, 2, 1)] == [False, True, False, True, False]


def test_a_token_given_back_can_be_taken_again_but_adds_nothing_to_the_burst():
    allowance = Allowance(burst=2, every_ms=500)
    allowance.give_back()
    assert taken(allowance, 0) == 2
    allowance.give_back()
    assert taken(allowance, 0) == 1
