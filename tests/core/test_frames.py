"""Whatever arrives, a match neither crashes nor grows without bound, and the game goes on."""

import random
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import structs

from fairtable import effects as e
from fairtable.agree import messages as m
from fairtable.agree.relay import MAX_FRAME_BYTES, Bundle, Status
from fairtable.encoding import MAX_ITEMS, Malformed, pack, unpack
from fairtable.stream import Stream
from fairtable.text import plain
from fairtable.words import WORDS, fingerprint_words
from tests.core import medley
from tests.core.cheats import Cheat
from tests.core.tables import run_to, table, verdict


def mutate(dice, data):
    start = dice.randrange(len(data) + 1)
    size = dice.randrange(4)
    return data[:start] + dice.randbytes(dice.choice([size, size, 0, 3])) + data[start + size :]


@pytest.mark.parametrize("seed", range(4))
def test_mutated_frames_beside_every_true_one_change_nothing(seed):
    sim = table(3, medley.OWN + medley.RACE, seed)
    send, dice = sim.send, random.Random(seed)

    def noisy(sender, key, frame):
        for _ in range(5):
            sim.after(0, sim._by_key[key].receive, sender, mutate(dice, frame))
        send(sender, key, frame)

    sim.send = noisy
    assert [verdict(node).ok for node in sim.start().finish()] == [True] * 3


@pytest.mark.parametrize("seed", range(24))
def test_a_peer_that_signs_mutated_payloads_stops_nobody(seed):
    sim = table(4, [medley.OWN + medley.RACE, medley.SHARED][seed % 2], seed, max_returns=0)
    dice = random.Random(seed)

    def scheme(cheat, purpose, ballot, seat, payload):
        if cheat.step.number >= seed // 2:
            body = cheat.step.body(purpose, ballot, seat, 1, payload)
            body = structs.replace(body, payload=mutate(dice, body.payload))
            cheat.send(m.sign(cheat.node.identity, body).signed)

    Cheat(sim, 1, scheme)
    assert len({node.heard(e.Ended)[0].state_hash for node in sim.start().finish()}) == 1


@settings(max_examples=300, deadline=None, derandomize=True)
@given(st.binary(max_size=300))
def test_arbitrary_bytes_are_refused_or_canonical(data):
    for kind in (Bundle, m.Final, m.Body, tuple[int, ...]):
        try:
            assert pack(unpack(data, kind)) == data
        except Malformed as error:
            assert str(error)


@pytest.mark.parametrize(
    "data",
    [
        b"\xdd\x7f\xff\xff\xff",
        b"\x91" * 100_000,
        b"\xdc\x08\x00" * 20_000,
        b"\xdf\x00\x10\x00\x00",
        b"\x81\x90\x00",
        b"\x91" * 2000,
        b"\x96\xc4\x20" + bytes(32) + b"\xdd\x01\x00\x00\x00",
    ],
    ids=["long array", "deep", "deep and wide", "long map", "unhashable key", "deep but short", "long field"],
)
def test_a_hostile_frame_takes_little_memory(data):
    tracemalloc.start()
    try:
        with pytest.raises(Malformed):
            unpack(data, Bundle)
        assert tracemalloc.get_traced_memory()[1] < 20 << 20
    finally:
        tracemalloc.stop()


def test_too_many_items_are_refused():
    assert len(unpack(pack([0] * MAX_ITEMS), list[int])) == MAX_ITEMS
    with pytest.raises(Malformed):
        unpack(pack([0] * (MAX_ITEMS + 1)), list[int])


def test_a_second_spelling_is_refused():
    assert unpack(b"\x91\x01", tuple[int, ...]) == (1,)
    with pytest.raises(Malformed, match="canonical"):
        unpack(b"\x91\xcc\x01", tuple[int, ...])


def test_asking_again_and_again_gets_one_answer():
    sim = table(2, medley.OWN * 3, watchers=1).start()
    sim.finish()
    match, key = sim.nodes[0].match, sim.nodes[2].identity.key
    sim.run(1000)
    for step in range(100):
        match.receive(
            key, pack(Bundle(sim.terms.id, status=Status(step % 9, b"", (), (), (), ()))), sim.now + 200
        )
    frames = [frame for to, frame in match.drain().sends if to == key]
    numbers = [number for frame in frames for number, _ in unpack(frame, Bundle).finals]
    assert numbers and len(set(numbers)) == len(numbers) and max(map(len, frames)) < MAX_FRAME_BYTES


def test_a_flood_of_signed_messages_leaves_the_pool_small():
    sim = table(4)
    sim.nodes[0].mute = True
    cheat = Cheat(sim, 1, lambda *_: False)
    sim.start()
    for node in sim.nodes:
        run_to(sim, "commit", node)
    target = sim.nodes[0].match
    for number in range(500):
        body = cheat.step.body("vote", number % 50, -1, 1, m.Vote(number.to_bytes(32), bytes(32)))
        frame = pack(Bundle(sim.terms.id, messages=[m.sign(cheat.node.identity, body).signed]))
        target.receive(cheat.node.identity.key, frame, sim.now)
    assert len(target._replica.pool.messages) < 20


def test_the_stream_skips_words_that_would_favour_small_numbers():
    stream, bound = Stream(b"key"), 3 << 30
    low = sum(stream.below(bound) < 1 << 30 for _ in range(3000))
    assert 900 < low < 1100


def test_text_loses_control_and_bidi_characters_and_keeps_its_letters():
    assert plain(" \x1b[31mZoe\u0308\u202e \n 王\x00 ", 24) == "[31mZoë 王"
    assert plain("x" * 99, 24) == "x" * 24


def test_each_byte_of_a_fingerprint_has_its_own_word():
    assert len(set(WORDS)) == 256
    assert fingerprint_words(bytes([0, 1, 2, 253, 254, 255, 7])) == "acorn actor album yeti zebra zoo"


def test_large_junk_is_neither_kept_nor_echoed():
    sim = table(3).start()
    run_to(sim, "commit")
    match, liar = sim.nodes[0].match, sim.nodes[1].identity
    body = match._log.step.body("vote", 0, -1, 1, None)

    def junk(number):
        return m.sign(liar, structs.replace(body, payload=number.to_bytes(4) + bytes(100_000))).signed

    for number in range(60):
        match.receive(liar.key, pack(Bundle(sim.terms.id, messages=[junk(number)])), sim.now)
    assert sum(len(signed.body) for signed in match._log.step._read) < 2 << 20
    match.receive(liar.key, pack(Bundle(sim.terms.id, evidence=[m.Evidence((junk(0), junk(1)))])), sim.now)
    assert [news.peer for news in match.drain().news if isinstance(news, e.Caught)] == [1]
    for _ in range(50):
        match.receive(
            liar.key, pack(Bundle(sim.terms.id, status=Status(10**6, b"", (), (), (), ()))), sim.now
        )
    assert sum(len(frame) for _, frame in match.drain().sends) < 1 << 19
