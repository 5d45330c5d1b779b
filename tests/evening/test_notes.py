"""The room's notes: their vectors, their limits, and what a neighbour can do with them."""

import asyncio
import json
from pathlib import Path
from types import SimpleNamespace

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import astuple

from fairtable.encoding import Malformed, digest, pack
from fairtable.keys import Identity
from fairtable.node.inputs import Linked, Received
from fairtable.node.node import NOTE
from fairtable.result import Result, SeatResult
from fairtable.room import notes as n
from fairtable.room.ballot import VOTE_LABEL, mark_of
from fairtable.room.gossip import RELAY_BURST
from fairtable.room.lobby import draw_up, nonce_for, outline
from fairtable.room.people import CONSENT_LABEL, Attendance, consent_text
from fairtable.terms import MAX_LEGS, MAX_SEATS, MAX_VALUE_CHARS, Cup
from tests.evening.evening import Evening, simulated
from tests.evening.guests import begin, gather, in_game, lobby, log, people, play_out, playing, scores

VECTORS = Path(__file__).parents[2] / "protocol" / "vectors" / "room.json"
SECRET, TABLE = bytes(range(32)), bytes(range(100, 116))
AUTHOR, OTHER = Identity(SECRET), Identity(bytes(range(32, 64))).key
ANN, BEN = n.Who(AUTHOR.key, 0), n.Who(OTHER, 7)
ZOE, OTHER_ZOE = b"\16" * 16, b"\17" * 16
MEMBERS = {
    AUTHOR.key: n.MemberList((n.Member(0, ZOE, "Zoë", True, 1, 1),), {"tag": (1, 1)}),
    OTHER: n.MemberList((n.Member(7, OTHER_ZOE, "zoë", True, 2, 2),)),
}
CUP = n.CupSoFar(Cup("tour", b"\12" * 32), choices=("tag", "hide"))
VOTE = n.Vote(ANN, "tag", b"\13" * 32)
SEALED = n.SealedVote(ANN, mark_of(CUP.next_leg, VOTE), AUTHOR.sign(VOTE_LABEL, mark_of(CUP.next_leg, VOTE)))
LOBBY = n.LobbyNote(
    "Zoë",
    n.Plan("tag", 1, {"field": "yard.txt"}, {"yard.txt": "wide\n"}, (n.RivalSeat("Rivet", "bot", "easy"),)),
    CUP.definition,
    (n.Personal(OTHER_ZOE, 0, {"lead": "3"}),),
    ZOE,
    register=(n.Registration(ZOE, ANN), n.Registration(OTHER_ZOE, BEN)),
    ballots=(n.ClosedBallot(CUP.next_leg, (SEALED,), (VOTE,)),),
    edits=2,
    witnesses=(AUTHOR.key, OTHER),
)
PLAN = msgspec.structs.replace(LOBBY.plan, cup=CUP)
QUEUE = Attendance(TABLE, MEMBERS, LOBBY, (ANN, BEN), ()).queue
TICKETS, SALT = (b"\1" * 32, b"\2" * 32), b"\3" * 32
NONCE = nonce_for(TABLE, TICKETS, SALT)
PLANNER = SimpleNamespace(prepare=lambda *_: b"data", options=lambda plan, _: plan.values)
LINEUP = n.Lineup(draw_up(TABLE, PLAN, QUEUE, NONCE, 5, PLANNER), (ANN, BEN), TICKETS, SALT)


def vectors():
    game, ticket = LINEUP.terms.id, b"\4" * 32
    consent = AUTHOR.sign(CONSENT_LABEL, consent_text(TABLE, ZOE, BEN, 1))
    pause = n.Hold("pause", game, ANN, 1, AUTHOR.sign("room/hold", pack((TABLE, "pause", game, ANN, 1))))
    bodies = [
        MEMBERS[AUTHOR.key],
        LOBBY,
        n.GameList((game,), (n.HeldRecord(game, game, b"\6" * 32, (0, 1), ()),), (b"\7" * 32,)),
        LINEUP,
        n.PeerCard(
            (OTHER,),
            2,
            (0,),
            (0,),
            outline(PLAN),
            ticket,
            0,
            game,
            True,
            True,
            running=(game,),
            offer=n.BranchOffer((AUTHOR.key,), (ticket,), b"\5" * 32),
            holds=(pause,),
            requests=(n.Request(b"\10" * 12, "claim", ANN, OTHER_ZOE, 1),),
            answers={b"\11" * 12: n.Answer(True, consent)},
            votes=n.Votes(CUP.next_leg, (SEALED,), (VOTE,)),
        ),
        (n.Remark(1004, 0, "Nice!"),),
        n.Marks(game, {0: "idle"}, {0: (1, -2)}),
    ]
    signed = []
    for topic, body in zip(n.Topic, bodies, strict=True):
        note = n.sign_note(AUTHOR, TABLE, topic, 1000 + topic, body)
        covered = pack((TABLE, AUTHOR.key, topic, note.serial, note.body))
        signed.append(
            {
                "topic": topic.value,
                "serial": note.serial,
                "body": note.body,
                "digest": digest("room/note", covered),
                "signature": note.signature,
                "note": pack(note),
            }
        )
    found = {
        "secret": SECRET,
        "key": AUTHOR.key,
        "table_id": TABLE,
        "nonce": {"tickets": TICKETS, "salt": SALT, "nonce": NONCE},
        "game_id": game,
        "outline": outline(PLAN),
        "lobby_hash": digest("room/lobby", LOBBY),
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


def test_seats_that_finish_level_earn_the_same():
    seats = (SeatResult("", "bot", "easy", None, "rival"),) * 3
    result = Result(b"", b"", "tag", b"", LINEUP.occasion, seats, ((2,), (0, 1)))
    assert [(result.points(seat), result.is_win(seat)) for seat in range(3)] == [
        (2, False),
        (2, False),
        (3, True),
    ]


@pytest.mark.parametrize(
    ("topic", "body"),
    [
        (n.Topic.TALK, (n.Remark(1, 0, "x" * 201),)),
        (n.Topic.TALK, (n.Remark(1, 0, "x"),) * 9),
        (n.Topic.MARKS, n.Marks(b"", {}, {0: (0,) * 65})),
        (n.Topic.MEMBERS, (MEMBERS[OTHER].members * (n.MAX_MEMBERS + 1), {})),
        (
            n.Topic.LOBBY,
            (
                "",
                (*astuple(PLAN)[:3], {"big": "x" * n.MAX_FILES_BYTES}, *astuple(LOBBY.plan)[4:]),
                *astuple(LOBBY)[2:],
            ),
        ),
        (n.Topic.LOBBY, ("", PLAN, *astuple(LOBBY)[2:])),
    ],
    ids=["long line", "many lines", "long signal", "many people", "big file", "a cup's points"],
)
def test_a_note_past_a_limit_is_refused(topic, body):
    with pytest.raises(Malformed):
        n.read_note(pack(n.sign_note(AUTHOR, TABLE, topic, 1, body))).read()


def test_the_fullest_lobby_fits_a_note_so_that_any_can_be_edited():
    who, name, value, seats = n.Who(OTHER, n.MAX_COUNT), "🐈" * 24, "🐈" * MAX_VALUE_CHARS, MAX_SEATS
    words = [f"{number:024}" for number in range(32)]
    files, rivals = {"big": "x" * (n.MAX_FILES_BYTES - 10)}, (n.RivalSeat(name, *words[:2]),) * seats
    leg = n.LegResult(OTHER, words[0], (n.Entrant(ZOE, name, 6, True, value),) * seats)
    votes = (
        (n.SealedVote(who, OTHER, bytes(64)),) * n.MAX_PEOPLE,
        (n.Vote(who, words[0], OTHER),) * n.MAX_PEOPLE,
    )
    full = n.LobbyNote(
        name,
        n.Plan(words[0], 1, dict.fromkeys(words, value), files, rivals),
        CUP.definition,
        (n.Personal(ZOE, 3600, dict.fromkeys(words[:8], words[0])),) * n.MAX_PEOPLE,
        ZOE,
        (n.Removal(ZOE, who, name),) * n.MAX_REMOVED,
        (n.Registration(ZOE, who, n.MAX_COUNT),) * n.MAX_REGISTERED,
        (OTHER,) * n.MAX_PLAYED,
        (n.ClosedBallot(OTHER, *votes),) * n.MAX_RECENT,
        n.Earlier(
            (n.Total(ZOE, name, *[n.MAX_COUNT] * 3),) * 2 * n.MAX_PEOPLE, CUP.definition, (leg,) * MAX_LEGS
        ),
        n.MAX_COUNT,
        (OTHER,) * 2 * n.MAX_TABLE_PEERS,
    )
    assert n.read_note(pack(n.sign_note(AUTHOR, TABLE, n.Topic.LOBBY, 1, full))).read() == full


def test_a_note_of_too_many_bytes_is_refused_before_it_is_read():
    frame = pack(n.sign_note(AUTHOR, TABLE, n.Topic.TALK, 1, "x" * n.MAX_NOTE_BYTES))
    with pytest.raises(Malformed, match="the note is too long"):
        n.read_note(frame)


def talk(evening, secret, text, *, serial=1 << 50, table_id=None):
    remarks = (n.Remark(serial, 0, text),)
    return n.sign_note(Identity(secret), table_id or evening.network.table_id, n.Topic.TALK, serial, remarks)


def deliver(laptop, sender, note):
    laptop.shell.do(Received(sender.key, NOTE + pack(note)))


def heard(laptop):
    return [line.text for line in laptop.me.screen().log if line.kind == "chat"]


@simulated
async def test_a_quiet_table_sends_and_stores_nothing(evening):
    laptops = await gather(evening, "ABC")
    await begin(evening, laptops[0].me, [laptop.me for laptop in laptops])
    await play_out(evening, [laptop.me for laptop in laptops])
    await asyncio.sleep(2)
    sent, writes = [], [laptop.disk.writes for laptop in laptops]
    evening.network.tamper = lambda *frame: sent.append(frame) or []
    await asyncio.sleep(60)
    assert (sent, [laptop.disk.writes for laptop in laptops]) == ([], writes)


@simulated
async def test_everything_reaches_a_peer_at_the_end_of_a_chain_of_relays(evening):
    a, b, c, d = laptops = await gather(evening, "ABCD")
    for one, other in ((a, c), (a, d), (b, d)):
        evening.network.sever(one.key, other.key)
    d.me.say("Lost with its link")
    await evening.until(lambda: heard(a) == ["D: Lost with its link"])
    await asyncio.sleep(7)
    await begin(evening, a.me, [laptop.me for laptop in laptops])
    await play_out(evening, [laptop.me for laptop in laptops])
    assert len(scores(a.me)) == 4 and scores(a.me) == scores(d.me)


@simulated
async def test_a_peer_that_was_cut_off_does_not_bring_back_a_stale_lobby(evening):
    a, b, c = await gather(evening, "ABC")
    evening.split([a])
    await evening.until(lambda: lobby(b.me).yours, 15)
    b.me.set_timer(9)
    await evening.until(lambda: lobby(c.me).timer_s == 9)
    evening.network.heal()
    await asyncio.sleep(2)
    assert {(lobby(each.me).timer_s, lobby(each.me).organiser) for each in (a, b, c)} == {(9, "B")}


@simulated
async def test_forged_foreign_and_replayed_notes_are_ignored(evening):
    a, b, c = await gather(evening, "ABC")
    forged = msgspec.structs.replace(talk(evening, c.disk.secret, "forged"), author=b.key)
    foreign = talk(evening, b.disk.secret, "foreign", table_id=b"another")
    good, older = talk(evening, b.disk.secret, "good"), talk(evening, b.disk.secret, "older", serial=1 << 49)
    for note in (forged, foreign, good, good, older):
        deliver(a, c, note)
    assert heard(a) == ["B: good"]


@simulated
async def test_text_is_made_plain_on_receipt(evening):
    a, b = await gather(evening, "AB")
    deliver(a, b, talk(evening, b.disk.secret, "\x07hi\r\nthere\u200e"))
    b.node.room.gossip.publish(
        n.Topic.MEMBERS, n.MemberList((n.Member(0, ZOE, "\x1b[2J\u202eB\nob", True, 2, 2),))
    )
    await asyncio.sleep(1)
    assert (heard(a), list(people(a.me))) == (["B: hi there"], ["A", "[2JB ob"])


@simulated
async def test_marks_count_only_from_a_seats_own_peer(evening):
    a, b = await in_game(evening, "AB")
    b.shell.do(n.Marks(b.node.games.own.id, {0: "idle", 1: "break"}))
    await asyncio.sleep(1)
    assert [seat.mark for seat in playing(a.me).seats] == ["", "bot, break"]


@simulated
async def test_a_chatterbox_is_slowed_and_not_passed_on_in_full(evening):
    a, b, c = await gather(evening, "ABC")
    evening.network.sever(a.key, c.key)
    await asyncio.sleep(10)
    for _ in range(20):
        c.me.say("spam")
    assert "Wait a moment" in log(c.me)
    relayed = 0
    for serial in range(1 << 50, (1 << 50) + 300):
        output = b.node.handle(
            b.shell.now_ms(),
            Received(a.key, NOTE + pack(talk(evening, a.disk.secret, "spam", serial=serial))),
        )
        relayed += len(output.sends)
        assert not output.news or serial < (1 << 50) + 2 * n.MAX_RECENT
    assert 0 < relayed <= RELAY_BURST


@simulated
async def test_invented_authors_take_bounded_memory_and_push_nobody_out(evening):
    a, b, c = await gather(evening, "ABC")
    await begin(evening, a.me, [a.me, b.me, c.me])
    await play_out(evening, [a.me, b.me, c.me])
    await c.table.close()
    await asyncio.sleep(1)
    before = scores(a.me)
    for number in range(4 * n.MAX_AUTHORS):
        deliver(a, b, talk(evening, digest("nobody", number), "spam"))
    await asyncio.sleep(1)
    assert (len(a.node.room.gossip._authors), heard(a), scores(a.me)) == (n.MAX_AUTHORS, [], before)


BODIES = [(each["topic"], bytes.fromhex(each["body"])) for each in vectors()["notes"]]


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.integers(0, len(BODIES) - 1), st.integers(0, 999), st.binary(max_size=2), st.binary(max_size=80))
def test_signed_nonsense_and_noise_never_raise(spoilt, at, patch, noise):
    async def play(evening):
        laptop = await evening.host("A")
        laptop.shell.do(Linked(AUTHOR.key))
        for number, (topic, body) in enumerate(BODIES):
            if number == spoilt:
                body = body[: at % len(body)] + patch + body[at % len(body) + len(patch) :]
            covered = pack((evening.network.table_id, AUTHOR.key, topic, 5, body))
            note = n.Note(AUTHOR.key, topic, 5, body, AUTHOR.sign("room/note", covered))
            laptop.shell.do(
                *(
                    Received(AUTHOR.key, frame)
                    for frame in (NOTE + pack(note), NOTE + noise, NOTE * 2 + noise, noise)
                )
            )
        await asyncio.sleep(0.5)
        return laptop.me.screen()

    assert not Evening(0).run(play).closed
