"""A false shuffle is refused, and its shuffler named, before any card is dealt."""

import pytest
from msgspec import structs

from fairtable import effects as e
from fairtable.deal import group, shared_deck, shuffle_proof
from fairtable.deal import parts as p
from fairtable.deal.shuffle_proof import Mix
from fairtable.encoding import digest
from tests.core import medley
from tests.core.test_cheats import LIAR, ORDER_TWO, assert_named, on_part, play

ORDER = 2**252 + 27742317777372353535851937790883648493
SECRET = group.scalar("test key")
KEY = group.times_base(SECRET)
CONTEXT = p.proof_context(bytes(32), 1, 0)


def encrypted(face, key=KEY):
    return group.BASE, group.add(group.card_point(face), key)


def shuffled(count):
    before = tuple(encrypted(face) for face in range(count))
    after, proof = shuffle_proof.shuffle(CONTEXT, KEY, before, digest("test shuffler"))
    return Mix(CONTEXT, KEY, before, after), proof


@pytest.mark.parametrize("count", [1, 2, 54])
def test_a_true_shuffle_holds_and_keeps_every_card(count):
    mix, proof = shuffled(count)
    points = [group.subtract(second, group.times(SECRET, first)) for first, second in mix.after]
    cards = [group.card_point(face) for face in range(count)]
    assert shuffle_proof.holds(mix, proof) and sorted(points) == sorted(cards)
    assert not set(mix.before) & set(mix.after) and (count < 54 or points != cards)


def each_changed(value, change):
    """Copies of nested tuples and structs, each with one of its byte strings changed."""
    if isinstance(value, bytes):
        yield change(value)
        return
    items = value if isinstance(value, tuple) else structs.astuple(value)
    for index, item in enumerate(items):
        for other in each_changed(item, change):
            changed = (*items[:index], other, *items[index + 1 :])
            yield changed if isinstance(value, tuple) else type(value)(*changed)


def plus(number):
    return lambda value: ((int.from_bytes(value, "little") + number) % 2**256).to_bytes(32, "little")


def moved_by(point):
    def change(value):
        try:
            return group.add(value, point)
        except RuntimeError:
            return point

    return change


@pytest.mark.parametrize(
    "change",
    [plus(1), plus(ORDER), plus(2**255), moved_by(group.BASE), moved_by(ORDER_TWO), lambda _: bytes(32)],
    ids=["by one", "by the order", "in its top bit", "to another point", "out of the subgroup", "to zero"],
)
def test_changing_any_one_element_makes_a_proof_fail(change):
    changed = list(each_changed(shuffled(3), change))
    assert len(changed) == 2 + 4 * 3 + 5 + 4 * 3
    assert not any(shuffle_proof.holds(mix, proof) for mix, proof in changed)


@pytest.mark.parametrize("change", [plus(1), plus(ORDER), plus(2**255)])
def test_changing_any_one_element_makes_a_proof_of_a_share_fail(change):
    bases = [group.card_point(face) for face in range(2)]
    proof = group.prove(SECRET, bases, CONTEXT)
    assert group.holds(proof, KEY, bases, CONTEXT)
    assert not any(group.holds(other, KEY, bases, CONTEXT) for other in each_changed(proof, change))


@pytest.mark.parametrize("field", ["commitments", "chain", "links", "places"])
def test_a_proof_with_a_list_of_the_wrong_length_fails(field):
    mix, proof = shuffled(3)
    items = getattr(proof, field)
    for wrong in ((), items[:-1], items + items[:1]):
        assert not shuffle_proof.holds(mix, structs.replace(proof, **{field: wrong}))


@pytest.mark.parametrize("context", [(b"\1" * 32, 1, 0), (bytes(32), 2, 0), (bytes(32), 1, 1)])
def test_a_proof_holds_for_no_other_game_deck_or_shuffler(context):
    mix, proof = shuffled(3)
    assert not shuffle_proof.holds(structs.replace(mix, context=p.proof_context(*context)), proof)


def proved_as_if_true(tamper):
    """The cheat runs the prover on its false deck, with the order and masks that it really used."""

    def change(cheat, part):
        position = cheat.step.position
        deck = position.shared_deck
        key, before = shared_deck.joint_key(deck), shared_deck.being_mixed(position, deck)
        order = list(range(len(before)))
        masks = [group.scalar("test mask", index) for index in order]
        after = [group.reencrypt(cipher, key, mask) for cipher, mask in zip(before, masks, strict=True)]
        tamper(after, order, key)
        context = p.proof_context(cheat.step.referee.game, deck.number, LIAR)
        proof = shuffle_proof.prove(Mix(context, key, before, after), order, masks, bytes(32))
        return p.Shuffled(tuple(after), proof)

    return change


def copies(after, order, key):
    after[0] = group.reencrypt(after[1], key, group.scalar("test copy"))


def copies_and_says_so(after, order, key):
    after[0], order[0] = after[1], order[1]


def swaps_one_in(after, order, key):
    after[0] = encrypted(3, key)


def swaps_in_a_deck_that_it_knows(after, order, key):
    after[:] = [encrypted(face, key) for face in order]


def shifts_two_so_that_their_sum_stays(after, order, key):
    after[0] = after[0][0], group.add(after[0][1], group.BASE)
    after[1] = after[1][0], group.subtract(after[1][1], group.BASE)


def assert_named_before_the_deal(honest, offence):
    assert_named(honest, offence)
    for node in honest:
        before = node.news[: node.news.index(node.heard(e.Caught)[0])]
        assert not any(any(it.state.hands) for it in before if isinstance(it, e.Frame))
        assert node.heard(e.Ended)[0].outcome is not None


def test_the_cheats_own_way_of_shuffling_passes_when_it_is_honest():
    for node in play(on_part("shuffle", proved_as_if_true(lambda *_: None)), phases=medley.SHARED):
        assert not node.heard(e.Caught)


@pytest.mark.parametrize(
    "tamper",
    [
        copies,
        copies_and_says_so,
        swaps_one_in,
        swaps_in_a_deck_that_it_knows,
        shifts_two_so_that_their_sum_stays,
    ],
)
def test_a_false_shuffle_is_named_before_any_card_is_dealt(tamper):
    honest = play(on_part("shuffle", proved_as_if_true(tamper)), phases=medley.SHARED)
    assert_named_before_the_deal(honest, "shuffled falsely")


def test_drops_a_card():
    scheme = on_part("shuffle", lambda _, part: structs.replace(part, ciphers=part.ciphers[1:]))
    assert_named_before_the_deal(play(scheme, phases=medley.SHARED), "cards in or out of the deck")


def test_replays_a_proof_from_another_game():
    def change(cheat, part):
        """Of the very same cards under the very same key, so that only the game differs."""
        position = cheat.step.position
        deck = position.shared_deck
        context = p.proof_context(digest("another game"), deck.number, LIAR)
        before = shared_deck.being_mixed(position, deck)
        return p.Shuffled(*shuffle_proof.shuffle(context, shared_deck.joint_key(deck), before, bytes(32)))

    assert_named_before_the_deal(play(on_part("shuffle", change), phases=medley.SHARED), "shuffled falsely")
