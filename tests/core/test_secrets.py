"""Nobody learns another's hand or plan, or anyone's next draw, and nobody picks a chance."""

import gc
import itertools
import types
from collections import Counter

import pytest

from fairtable import effects as e
from fairtable import rules as r
from fairtable.deal import group, shared_deck
from fairtable.deal import parts as p
from fairtable.deal.seed import Seed
from fairtable.encoding import digest
from fairtable.stream import Stream
from lanrace.games.carts.events import Flip, Round
from tests.core import medley
from tests.core.bare_table import BareTable
from tests.core.simulator import GRACE_MS
from tests.core.tables import kind, real_table, run_to, table

VICTIM, SPY, SLOW = 0, 1, 2


def up_to_a_sealed_plan(sim, tweak=lambda victim: None, pick=0):
    """The victim's plan is sent, and a third player has still to choose."""
    sim.traffic = []
    sim.nodes[SLOW].mute = sim.nodes[VICTIM].mute = True
    sim.start()
    victim = sim.nodes[VICTIM]
    tweak(victim)
    assert sim.run(5000, lambda: all(kind(node) == "commit" for node in sim.nodes))
    victim.choose(VICTIM, sim.bot(victim.frame.view(VICTIM), "random", Stream(bytes([pick]))))
    sim.run(800)
    assert sim.nodes[SPY].match.prompt.waiting == (SLOW,)
    return victim


def heard_by_spy(sim):
    return [frame for _, receiver, frame in sim.traffic if receiver == SPY]


def everything_the_spy_has(sim):
    """Its traffic, its disk, and every byte string that its match can reach in memory."""
    found, seen, queue = [], set(), [sim.nodes[SPY].match]
    while queue:
        item = queue.pop()
        if id(item) not in seen and not isinstance(item, type | types.ModuleType | types.FunctionType):
            seen.add(id(item))
            found += [item] if isinstance(item, bytes) else []
            queue += gc.get_referents(item)
    return b"".join([*heard_by_spy(sim), *(row.data for row in sim.nodes[SPY].disk), *found])


def test_another_peer_holds_no_secret_of_a_race():
    sim = real_table("carts", [0, 1, 2])
    victim = up_to_a_sealed_plan(sim)
    seed, position = victim.match._player.seed, victim.match._log.step.position
    cards = [card for deck in position.decks if deck.seat == VICTIM for card in deck.slots]
    secrets = [
        seed.secret,
        *(seed._derive("deck order", deck.number) for deck in position.decks),
        *(opening.salt for opening in seed.openings(position, cards)),
        *(seed.link(position.step + ahead) for ahead in range(1, 50)),
        seed.choice_salt(position.prompt, VICTIM, victim.match.sent(VICTIM)),
    ]
    known = everything_the_spy_has(sim)
    assert len(cards) == 18
    assert not [secret for secret in secrets if secret in known]
    assert sim.nodes[SPY].secret in known and position.members[VICTIM].link in known


def test_hand_and_plan_reach_another_peer_only_through_salted_hashes(monkeypatch):
    """Make the two commitments ignore what they commit to: another hand and plan then change no byte."""
    monkeypatch.setattr(p, "card_mark", lambda game, deck, index, face, salt: digest("blind", salt))
    monkeypatch.setattr(
        Seed, "sealed_face", lambda seed, _, deck, slot: seed._order((deck.seat, 0), deck.faces)[slot.index]
    )
    monkeypatch.setattr(
        p, "choice_mark", lambda game, prompt, seat, move, salt: digest("blind", prompt, seat)
    )

    def reorder(victim):
        seed = victim.match._player.seed
        seed._order = lambda *deck: Seed._order(seed, *deck)[::-1]

    one, other = real_table("carts", [0, 1, 2]), real_table("carts", [0, 1, 2])
    first, second = up_to_a_sealed_plan(one), up_to_a_sealed_plan(other, reorder, pick=1)
    assert sorted(first.frame.hands[VICTIM].values()) != sorted(second.frame.hands[VICTIM].values())
    assert first.match.sent(VICTIM) != second.match.sent(VICTIM)
    assert heard_by_spy(one) == heard_by_spy(other)
    assert one.nodes[SPY].disk == other.nodes[SPY].disk


def test_equal_cards_and_equal_plans_have_unlike_commitments():
    sim = real_table("carts", [0, 1, 2])
    position = up_to_a_sealed_plan(sim).match._log.step.position
    marks = [slot.mark for deck in position.decks for slot in deck.slots.values()]
    assert len(set(marks)) == len(marks) == 54
    seed, move = sim.nodes[VICTIM].match._player.seed, r.Move((1,))
    assert len({seed.choice_salt(prompt, seat, move) for prompt in range(3) for seat in range(3)}) == 9


@pytest.mark.parametrize("varied", range(3))
def test_any_one_seed_changes_a_draw_that_all_the_others_together_cannot_foresee(varied):
    draws = Counter()
    for attempt in range(40):
        sim = table(3, ("seal", "pick", "pass"))
        sim.nodes[varied].secret = digest("other seed", attempt)
        sim.start()
        run_to(sim, "choose")
        draws[sim.nodes[0].frame.state.picked[0]] += 1
    assert sorted(draws) == list(range(len(medley.DECK))) and max(draws.values()) < 20


def test_no_chance_is_answered_from_a_beacon_that_its_chooser_had_seen():
    """In a race, a cart's flip may come from the beacon that opened the plans, and its stoke never."""
    setup = real_table("carts", [0, 1, 2, None])
    bare, seen_by, reused = BareTable(setup.terms, setup.rules, setup.bot, "random"), set(), 0
    while bare.need is not None and bare.state.round < 10:
        need, beacon = bare.need, bare.position.beacon
        bare.play()
        if bare.position.beacon != beacon:
            seen_by = set()
        elif need.kind in ("commit", "choose", "seal"):
            seen_by |= {peer for peer, _ in need.owed}
        if bare.need is not None and bare.need.kind == "show":
            assert bare.need.owed[0][0] not in seen_by
            reused += bool(seen_by)
        bot_flipped = any(
            getattr(event, "seat", None) == 3 and isinstance(event, Flip) for event in bare.events
        )
        assert not (seen_by and (bot_flipped or any(isinstance(event, Round) for event in bare.events)))
        bare.events.clear()
    assert reused


@pytest.mark.parametrize("seed", range(15))
def test_no_secret_leaves_early_however_messages_are_ordered(seed):
    """The simulator searches every frame for seeds, shares and salts that are not yet due."""
    sim = table(3, medley.OWN + medley.RACE, seed)
    sim.delay_ms.default_factory = lambda: (1, GRACE_MS // 3)
    sim.duplication = 0.3
    assert len(sim.start().finish()) == 3


def test_a_plan_stays_sealed_until_every_vote_on_the_commitments_is_in():
    sim = table(3)
    sim.nodes[SLOW].mute = True
    sim.start()
    assert sim.run(5000, lambda: (prompt := sim.nodes[SLOW].match.prompt) and prompt.waiting == (SLOW,))
    sim.traffic, slow, victim = [], sim.nodes[SLOW], sim.nodes[VICTIM]
    slow.match._replica._voter._vote = lambda *_: None
    slow.mute = False
    sim.run(GRACE_MS // 2)
    assert victim.match._replica.pool.signed("vote", 0, VICTIM) and kind(victim) == "commit"
    salt = victim.match._player.seed.choice_salt(
        victim.match.prompt.number, VICTIM, victim.match.sent(VICTIM)
    )
    assert salt not in everything_the_spy_has(sim)
    assert sim.run(5 * GRACE_MS, lambda: any(salt in frame for frame in heard_by_spy(sim)))


def test_a_sent_plan_cannot_be_changed_even_after_a_restart():
    sim = table(3)
    victim = up_to_a_sealed_plan(sim)
    sent = victim.match.sent(VICTIM)
    for _ in range(2):
        with pytest.raises(r.Illegal, match="nothing to choose"):
            victim.choose(VICTIM, r.Move(((sent.action[0] + 1) % 3,), sent.cards))
        assert victim.match.sent(VICTIM) == sent
        victim.stop()
        victim.start()


def test_each_view_holds_only_its_own_cards():
    sim = table([0, 0, None, 1], watchers=1).start()
    run_to(sim, "commit")
    sim.run(50)
    frame = sim.nodes[0].frame
    assert set(frame.hands) == {0, 1}
    for seat in range(4):
        assert list(frame.view(seat).hand) == (frame.state.hands[seat] if seat < 2 else [])
    assert frame.view(None).hand == {} and sim.nodes[2].frame.hands == {}


def readable(sim, peers, *, holder=None):
    """The faces that these peers get by taking all their locks off the cards of a holder."""
    deck = sim.nodes[0].match._log.step.position.shared
    faces = []
    for card in deck.cards.values():
        if card.holder == holder:
            point = card.cipher[1]
            for peer in set(peers) & set(card.locks):
                key = Seed(sim.terms, peer, sim.nodes[peer].secret)._deck_key(deck)
                point = group.subtract(point, group.times(key, card.cipher[0]))
            faces.append(shared_deck.face_of(deck, point))
    assert faces
    return [face for face in faces if face is not None]


def test_no_group_short_of_all_peers_reads_the_pile_or_another_hand():
    sim = real_table("paradox", [0, 1, 2, 3]).start()
    run_to(sim, "choose")
    for group_of_three in itertools.combinations(range(4), 3):
        (outsider,) = set(range(4)) - set(group_of_three)
        assert readable(sim, group_of_three) == []
        assert readable(sim, group_of_three, holder=outsider) == []
    assert len(set(readable(sim, range(4)))) == 54 - 4 * 5
    assert len(readable(sim, [2], holder=2)) == 5


def test_a_peer_that_comes_back_puts_its_own_lock_on_the_pile_and_its_hand():
    sim = table(3, medley.SHARED)
    sim.nodes[0].mute = True
    sim.start()
    run_to(sim, "choose")
    sim.nodes[2].match.leave(sim.now)
    assert sim.run(1000, lambda: sim.nodes[0].heard(e.WentAway) and kind(sim.nodes[0]) == "choose")
    assert len(readable(sim, [0, 1])) == 5
    sim.nodes[2].stop()
    sim.nodes[2].start()
    assert sim.run(2000, lambda: sim.nodes[0].heard(e.CameBack))
    sim.nodes[0].mute = False
    assert sim.run(2000, lambda: sim.nodes[0].frame.stand_ins == () and sim.nodes[0].frame.state.hands[2])
    assert readable(sim, [0, 1]) == readable(sim, [0, 1], holder=2) == []
    assert len(readable(sim, [2], holder=2)) == 1
