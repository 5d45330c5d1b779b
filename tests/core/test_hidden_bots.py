"""In a game that hides its bots, one machine reads their cards, and is named if it steers them."""

import pytest
from msgspec import structs

from fairtable import effects as e
from fairtable import rules as r
from fairtable.audit import audit
from fairtable.deal import parts as p
from fairtable.encoding import pack
from fairtable.terms import Start
from tests.core import medley
from tests.core.bare_table import BareTable
from tests.core.cheats import Cheat
from tests.core.simulator import GRACE_MS, Simulator, make_terms
from tests.core.storm import storm
from tests.core.tables import kind, real_table, run_to, verdict
from tests.said import said

KEEPER, BOT = 0, 3
OWNERS = [0, 1, 2, None]
GAMES = {"own": medley.OWN * 2, "shared": medley.SHARED, "race": medley.OWN + medley.RACE}


def table(phases, seed=0, **terms):
    return Simulator(seed, make_terms(seed, OWNERS, **terms), medley.HiddenBots(len(OWNERS), phases))


def paradox(protocol=3):
    setup = real_table("paradox", OWNERS)
    game = BareTable(structs.replace(setup.terms, start=Start(protocol)), setup.rules, setup.bot)
    assert game.play_until(lambda: game.state.phase == "turn")
    return game


def readers(game, seat):
    """The peers whose seeds can read any card in a seat's hand."""
    hand = game.rules.hand(game.state, seat)
    assert hand
    return [peer for peer in range(3) if game.seed(peer).faces(game.position, hand)]


def play_to_a_turn(game):
    game.play()
    assert game.play_until(lambda: game.need.kind == "choose" and game.state.phase == "turn")


@pytest.mark.parametrize(("protocol", "expected"), [(3, [KEEPER]), (2, [0, 1, 2])])
def test_in_paradox_one_machine_can_read_a_bots_hand_where_all_once_could(protocol, expected):
    game = paradox(protocol)
    for _ in range(6):
        assert [readers(game, seat) for seat in range(4)] == [[0], [1], [2], expected]
        play_to_a_turn(game)


def test_when_the_keeper_leaves_another_takes_the_bots_and_its_stand_in():
    game = paradox()
    game.away(KEEPER)
    play_to_a_turn(game)
    assert [readers(game, seat) for seat in range(4)] == [[1], [1], [2], [1]]


def test_a_seat_that_is_handed_back_gets_cards_that_the_keeper_cannot_read_and_the_others_keep_theirs():
    game = paradox()
    game.away(2)
    play_to_a_turn(game)
    play_to_a_turn(game)
    assert readers(game, 2) == [KEEPER]
    hands = [game.view(seat).hand for seat in (0, 1, BOT)]
    game.back(2)
    assert game.play_until(lambda: game.need.kind == "choose")
    assert not game.position.stand_ins and readers(game, 2) == [2]
    assert [game.view(seat).hand for seat in (0, 1, BOT)] == hands
    assert not game.play_until()


@pytest.mark.parametrize("phases", GAMES.values(), ids=GAMES)
def test_no_screen_shows_a_bots_hand_until_the_record_is_replayed(phases):
    sim = table(phases).start()
    for node in sim.finish():
        assert all(BOT not in frame.hands for frame in node.heard(e.Frame))
    news = []
    assert audit(node.match.record(), sim.rules, news.append).ok
    assert any(item.hands.get(BOT) for item in news if isinstance(item, e.Frame))


@pytest.mark.parametrize("step", ["choose", "commit", "bid"])
def test_a_keeper_that_steers_a_bot_is_named_when_its_seed_opens(step):
    class Steered(medley.HiddenBots):
        def hidden_bot(self, view, level, stream):
            move = super().hidden_bot(view, level, stream)
            is_its_moment = kind(keeper) == step
            return structs.replace(move, action=((move.action[0] + is_its_moment) % medley.CARS,))

    sim = table(GAMES["race"])
    keeper = sim.nodes[KEEPER]
    keeper.rules = Steered(len(OWNERS), sim.rules.phases)
    found = verdict(sim.start().finish()[1])
    assert found.checks == ("cheated", "checked", "checked", "")
    assert said(found.problems)[0].startswith("P0 steered the bot that played for P3 at entry")


def test_a_keeper_that_sits_on_a_bots_move_is_marked_away():
    def scheme(cheat, purpose, ballot, seat, payload):
        return purpose == "part" and seat == BOT and cheat.withhold(purpose, ballot, seat, payload)

    sim = table(medley.SHARED, max_returns=0)
    Cheat(sim, KEEPER, scheme)
    for node in sim.start().finish(20 * GRACE_MS):
        assert node.heard(e.WentAway) == [e.WentAway(KEEPER, "silent")] and verdict(node).ok


def test_a_peer_cannot_change_its_key_while_it_adds_its_locks():
    game = paradox()
    game.away(2)
    play_to_a_turn(game)
    play_to_a_turn(game)
    game.back(2)
    assert game.need.kind == "key" and (1, p.NO_SEAT) in game.need.owed
    other = type(game.seed(1))(game.terms, 1, bytes(32))
    with pytest.raises(r.Illegal, match="key not held"):
        game.referee.check(game.position, game.need, 1, p.NO_SEAT, pack(other.part(game.position, game.need)))


@pytest.mark.parametrize("step", ["commit", "reveal", "bid"])
def test_a_keeper_may_vanish_with_a_bots_sealed_move(step):
    sim = table(GAMES["race"]).start()
    run_to(sim, step)
    sim.nodes[KEEPER].stop()
    assert all(verdict(node).ok and verdict(node).finished for node in sim.finish())


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("phases", GAMES.values(), ids=GAMES)
def test_no_honest_keeper_is_named_whatever_the_network_does(phases, seed):
    assert verdict(storm(table(phases, seed))).ok
