import json
from pathlib import Path

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fairtable.encoding import Malformed, digest, pack
from fairtable.keys import Identity
from fairtable.room import notes as n
from fairtable.room.gossip import MAX_AUTHORS, RELAY_BURST
from fairtable.room.lobby import draw_up, nonce_for, tally_of
from fairtable.room.room import CannotDo
from fairtable.rules import Outcome
from tests.table.rooms import TABLE, Rooms, identity

VECTORS = Path(__file__).parents[2] / "protocol" / "vectors" / "room.json"


def vectors():
    secret, table_id = bytes(range(32)), bytes(range(100, 116))
    author, other = Identity(secret), Identity(bytes(range(32, 64))).key
    ann, ben = n.Who(author.key, 0), n.Who(other, 7)
    plan = n.Plan("tag", 1, {"field": "yard.txt"}, {"yard.txt": "wide\n"}, (n.Rival("Rivet", "bot", "easy"),))
    people = (n.Sitter(ann, "Zoë", 1, 0, True), n.Sitter(ben, "zoë", 2, 1, True, 0, {"lead": "3"}))
    tickets, salt = (b"\1" * 32, b"\2" * 32), b"\3" * 32
    nonce = nonce_for(table_id, tickets, salt)
    fixture = n.Fixture(draw_up(plan, people, nonce, lambda *_: b"data"), (ann, ben), tickets, salt)
    game = fixture.terms.id
    offer, hold = n.Offer((author.key,), (b"\4" * 32,), b"\5" * 32), n.Hold(1, "pause", game, "Zoë")
    members = (n.Member(0, "Zoë", True),)
    bodies = [
        n.Card((other,), members, b"\4" * 32, game, "playing", True, offer=offer, hold=hold),
        n.Lobby("Zoë's table", plan, people, (), (n.Standing(ann, "Zoë", 3, 1, 1),), (b"\6" * 32,), 2, 0),
        fixture,
        (tally_of(fixture, Outcome((1, 2, 0))),),
        (n.Remark(1004, 0, "Nice!"),),
        n.Marks(game, {0: "idle"}, {0: (1, -2)}),
    ]
    signed = []
    for topic, body in zip(n.Topic, bodies, strict=True):
        note = n.sign_note(author, table_id, topic, 1000 + topic, body)
        covered = pack((table_id, author.key, topic, note.serial, note.body))
        signed.append(
            {
                "topic": topic.value,
                "serial": note.serial,
                "value": msgspec.to_builtins(body, builtin_types=(bytes,), str_keys=True),
                "body": note.body,
                "digest": digest("room/note", covered),
                "signature": note.signature,
                "note": pack(note),
            }
        )
    found = {
        "secret": secret,
        "key": author.key,
        "table_id": table_id,
        "nonce": {"tickets": tickets, "salt": salt, "nonce": nonce},
        "game_id": game,
        "notes": signed,
    }
    return json.loads(json.dumps(found, default=bytes.hex))


def test_the_published_vectors_are_what_this_code_signs_and_accepts():
    published = json.loads(VECTORS.read_text(encoding="utf-8"))
    assert vectors() == published
    for each in published["notes"]:
        note = n.read_note(bytes.fromhex(each["note"]))
        assert note.is_genuine(bytes.fromhex(published["table_id"]))
        assert pack(note.read()).hex() == each["body"]


def talk(name, text, *, serial=10**9, table_id=TABLE):
    return n.sign_note(identity(name), table_id, n.Topic.TALK, serial, (n.Remark(serial, 0, text),))


def test_forged_foreign_and_replayed_notes_are_ignored():
    rooms = Rooms("ABC")
    forged = msgspec.structs.replace(talk("C", "forged"), author=rooms["B"].me)
    good, older = talk("B", "good"), talk("B", "older", serial=10**9 - 1)
    for note in (forged, talk("B", "foreign", table_id=b"another"), good, good, older):
        rooms["A"].receive(rooms["C"].me, pack(note))
        rooms.run(100)
    assert rooms.heard("A") == ["good"]


def test_text_is_made_plain_on_receipt():
    rooms = Rooms("AB")
    rooms["B"].set_members([n.Member(0, "\x1b[2J\u202eB\nob", True)])
    rooms["A"].receive(rooms["B"].me, pack(talk("B", "\x07hi\r\nthere\u200e")))
    rooms.run()
    assert rooms.heard("A") == ["hi there"]
    assert rooms["A"].lobby.people[1].shown == "[2JB ob"


@pytest.mark.parametrize(
    ("topic", "body"),
    [
        (n.Topic.TALK, (n.Remark(1, 0, "x" * 201),)),
        (n.Topic.TALK, (n.Remark(1, 0, "x"),) * 9),
        (n.Topic.MARKS, n.Marks(b"", {}, {0: (0,) * 65})),
        (n.Topic.CARD, n.Card((), (n.Member(0, "x", True),) * 14, bytes(32))),
        (n.Topic.LOBBY, n.Lobby("x", n.Plan("tag", 1, {}, {"big": "x" * n.MAX_NOTE_BYTES}))),
    ],
)
def test_a_note_past_a_limit_is_refused(topic, body):
    with pytest.raises(Malformed):
        n.read_note(pack(n.sign_note(identity("A"), TABLE, topic, 1, body))).read()


def test_a_chatterbox_is_slowed_and_not_passed_on_in_full():
    rooms = Rooms("AB")
    rooms.arrive("C", via=["B"])
    with pytest.raises(CannotDo):
        for _ in range(20):
            rooms["A"].say(0, "spam", rooms.now_ms)
    relayed = 0
    for serial in range(10**9, 10**9 + 300):
        rooms["B"].receive(rooms["A"].me, pack(talk("A", "spam", serial=serial)))
        news, sends = rooms["B"].drain(rooms.now_ms)
        rooms.news["B"] += news
        relayed += len(sends)
    assert 0 < relayed <= RELAY_BURST
    assert 0 < len(rooms.heard("B")) <= 2 * n.MAX_RECENT


def test_invented_authors_take_bounded_memory_and_push_nobody_out():
    rooms = Rooms("ABC")
    for number in range(4 * MAX_AUTHORS):
        rooms["A"].receive(rooms["B"].me, pack(talk(f"nobody {number}", "spam")))
        rooms.news["A"] += rooms["A"].drain(rooms.now_ms)[0]
    rooms.run()
    assert len(rooms["A"]._gossip._authors) == MAX_AUTHORS
    assert rooms.heard("A") == []
    assert rooms.play("A") == ["A", "B", "C"]


BODIES = [(each["topic"], bytes.fromhex(each["body"])) for each in vectors()["notes"]]


@settings(max_examples=150, deadline=None)
@given(st.sampled_from(BODIES), st.integers(0, 999), st.binary(max_size=2), st.binary(max_size=80))
def test_signed_nonsense_and_noise_never_raise(sample, at, patch, noise):
    rooms = Rooms("A")
    rooms["A"].link(identity("B").key)
    for topic, body in (BODIES[0], sample):
        if body is sample[1]:
            body = body[: at % len(body)] + patch + body[at % len(body) + len(patch) :]
        covered = pack((TABLE, identity("B").key, topic, 5, body))
        note = n.Note(identity("B").key, topic, 5, body, identity("B").sign("room/note", covered))
        for frame in (pack(note), noise):
            rooms["A"].receive(identity("B").key, frame)
            rooms["A"].drain(0)
    assert rooms["A"].lobby is not None
