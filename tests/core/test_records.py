"""A record proves its game, and any change to it shows."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import structs

from fairtable import effects as e
from fairtable import record
from fairtable.agree import messages as m
from fairtable.audit import audit
from fairtable.encoding import pack, unpack
from tests.core import medley
from tests.core.simulator import Simulator, identity
from tests.core.tables import run_to, table
from tests.said import said

PEERS = 3


@pytest.fixture(scope="module")
def node():
    return table([0, 1, 2, None]).start().finish()[0]


@pytest.fixture(scope="module")
def data(node):
    return node.match.record()


@pytest.fixture
def items(data):
    return [item for _, item in record.items(data)]


def check(node, data):
    return audit(data, node.sim.rules)


def closed_again(items):
    """As a forger would leave it: with a fresh closing signature of its own."""
    finals = [item.final for item in items if isinstance(item, record.Entered)]
    seeds = {item.peer: item.seed for item in items if isinstance(item, record.Unsealed)}
    return record.write(identity(9), items[0].terms, finals, [], seeds)


def test_a_true_record_shows_what_the_table_saw_with_every_hand(node, data):
    news = []
    found = audit(data, node.sim.rules, news.append)
    assert (found.ok, found.complete, found.problems, found.notes) == (True, True, (), ())
    assert (found.fingerprint, found.state_hash) == (
        node.match.fingerprint,
        node.heard(e.Ended)[0].state_hash,
    )
    assert found.checks == ("checked", "checked", "checked", "")
    frames = [item for item in news if isinstance(item, e.Frame)]
    for seat, other in enumerate(node.sim.nodes):
        assert [frame.hands[seat] for frame in frames] == [
            frame.hands[seat] for frame in other.heard(e.Frame)
        ]
    assert any(frame.hands.get(3) for frame in frames)


@pytest.mark.parametrize("rewrite", [record.join, closed_again])
def test_a_dropped_repeated_or_reordered_entry_is_found_where_it_is(node, items, rewrite):
    for number in range(node.match.step - 1):
        before, this, following, rest = (
            items[: number + 1],
            *items[number + 1 : number + 3],
            items[number + 3 :],
        )
        for changed, where in [
            ([following], number),
            ([following, this], number),
            ([this, this, following], number + 1),
        ]:
            found = check(node, rewrite([*before, *changed, *rest]))
            assert not found.ok and said(found.problems)[0].startswith(f"Entry {where} is false")


def forgeries(final):
    def spoil(signed):
        return m.Signed(signed.body, bytes([signed.signature[0] ^ 1]) + signed.signature[1:])

    entry, votes = final.entry, final.votes
    for changed in (votes[1:], votes[::-1], (*votes, votes[-1]), (spoil(votes[0]), *votes[1:]), ()):
        yield structs.replace(final, votes=changed)
    for changed in (entry.signed[1:], entry.signed[::-1], (spoil(entry.signed[0]), *entry.signed[1:])):
        yield structs.replace(final, entry=structs.replace(entry, signed=changed))
    yield structs.replace(final, entry=structs.replace(entry, bots=(*entry.bots, m.Move())))
    yield structs.replace(final, complaints=votes)


def test_a_changed_dropped_or_added_signature_is_found_where_it_is(node, items):
    for number in range(node.match.step):
        for forged in forgeries(unpack(items[number + 1].final, m.Final)):
            changed = [*items[: number + 1], record.Entered(pack(forged)), *items[number + 2 :]]
            found = check(node, closed_again(changed))
            assert "checked" not in found.checks
            assert not found.ok and said(found.problems)[0].startswith(f"Entry {number} is false")


def test_a_changed_dropped_or_added_seed_is_found(node, items):
    head, seeds, closing = items[: -PEERS - 1], items[-PEERS - 1 : -1], items[-1]
    swapped = [record.Unsealed(0, seeds[1].seed), record.Unsealed(1, seeds[0].seed), seeds[2]]
    assert said(check(node, closed_again([*head, *swapped])).problems) == tuple(
        f"The seed given for {name} is not the one that was sealed." for name in ("P0", "P1")
    )
    assert (
        "2 seeds but was closed with 3"
        in said(check(node, record.join([*head, *seeds[1:], closing])).problems)[0]
    )
    for changed in (seeds[::-1], [*seeds, seeds[-1]], [*seeds, record.Unsealed(4, bytes(32))]):
        assert "seed at byte" in said(check(node, record.join([*head, *changed, closing])).problems)[0]


def test_changed_terms_or_additions_are_found(node, items, data):
    terms = structs.replace(items[0].terms, seats=items[0].terms.seats[::-1])
    assert said(check(node, closed_again([record.Opening(terms), *items[1:]])).problems)[0].startswith(
        "Entry 0"
    )
    for extra in (b"\0", record.join(items[-1:])[len(record.join([])) :]):
        assert "follows the closing" in said(check(node, data + extra).problems)[0]


def test_false_evidence_names_nobody(node, items):
    final = unpack(items[2].final, m.Final)
    for signed in [
        final.entry.signed[:1],
        final.entry.signed[:1] * 2,
        (final.entry.signed[0], final.votes[0]),
    ]:
        finals = node.match._log.finals
        found = check(node, record.write(identity(9), node.match.terms, finals, [m.Evidence(signed)], {}))
        assert said(found.problems)[0].startswith("Evidence 0 is false") and "cheated" not in found.checks


def test_a_record_without_its_end_is_incomplete_and_not_false(node, data):
    offsets = [offset for offset, _ in record.items(data)]
    for length in [*offsets[1:], *(offset + 3 for offset in offsets[1:]), len(data) - 1]:
        found = check(node, data[:length])
        assert (found.ok, found.complete) == (True, False) and "cut off" in said(found.notes)[0]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n", "not the record"),
        (b"fairtable rec", "cut off"),
        (b"fairtable record 1\n\0\0", "cut off"),
        (b"fairtable record 4\nmore", "later format"),
    ],
)
def test_what_is_no_record_gets_a_plain_message(data, message):
    with pytest.raises(record.NotARecord, match=message):
        record.read_terms(data)


def test_a_file_past_the_limit_is_refused(monkeypatch, data):
    monkeypatch.setattr(record, "MAX_RECORD_BYTES", len(data) - 1)
    with pytest.raises(record.NotARecord, match="larger than any record"):
        record.read_terms(data)


@settings(max_examples=300, deadline=None, derandomize=True)
@given(st.data())
def test_any_mutation_fails_or_is_a_shorter_true_record(node, data, drawn):
    start = drawn.draw(st.integers(0, len(data)))
    changed = data[:start] + drawn.draw(st.binary(max_size=6)) + data[start + drawn.draw(st.integers(0, 6)) :]
    try:
        found = check(node, changed)
    except record.NotARecord:
        return
    assert (found.ok and found.complete) == (changed == data)


def test_every_changed_byte_makes_it_fail(node, data):
    for index in [*range(0, len(data), 97), *range(len(data) - 260, len(data), 3)]:
        try:
            assert not check(node, data[:index] + bytes([data[index] ^ 4]) + data[index + 1 :]).ok, index
        except record.NotARecord:
            assert index < 500


@settings(max_examples=200, deadline=None, derandomize=True)
@given(st.binary(max_size=200))
def test_arbitrary_bytes_are_no_record(tail):
    with pytest.raises(record.NotARecord):
        record.read_terms(record.join([]) + tail)


def test_a_game_replayed_alone_from_the_others_absence_has_another_ending_that_they_did_not_sign():
    sim = table(2, medley.OWN * 3).start()
    absent, forger = sim.nodes
    run_to(sim, "commit")
    absent.match.leave(sim.now)
    assert sim.run(5000, lambda: forger.match.present == (1,))
    alone = Simulator(1, sim.terms, sim.rules)
    alone.nodes[1].disk = list(forger.disk)
    absent.stop()
    absent.start()
    true = check(forger, sim.finish()[0].match.record())

    alone.nodes[1].start()
    finals = alone.finish()[0].match._log.finals
    false = check(forger, record.write(forger.identity, sim.terms, finals, [], dict(enumerate(true.seeds))))
    assert false.fingerprint == true.fingerprint and false.ending != true.ending
    assert (true.unsigned, false.unsigned) == ((), (0,))
    assert true.ending == absent.match.ending == forger.match.ending
