"""Several peers at one table."""

import asyncio
import dataclasses
import functools

import pytest

from fairtable.keys import Identity
from fairtable.node import node as node_module
from fairtable.terms import MAX_SEATS
from lanrace.games import find
from lanrace.store import StoreError
from lanrace.table.api.ports import NeedsCode, Refused
from lanrace.table.api.settings import Setup
from lanrace.table.connect import discovery, opening
from lanrace.table.records.club import HomeClub
from lanrace.table.records.replay import Replay
from lanrace.table.shell.wire import Wire
from tests.table.party import LOOPBACK, is_asked, log, make_a_move, marks, names, playing, result, until


async def play_out(players, onlookers=()):
    """Everyone must see the same result, and a true one."""
    everyone = [*players, *onlookers]
    await until(lambda: all(playing(g) and not g.screen().result for g in players))
    await until(lambda: None not in [make_a_move(guest) or guest.screen().result for guest in players])
    results = [await result(guest) for guest in everyone]
    assert all(each.ok for each in results)
    assert len({(each.fingerprint, tuple(place.name for place in each.places)) for each in results}) == 1
    for guest in everyone:
        guest.dismiss_result()
    return results[0]


async def start(table, game):
    table.pick_game(game)
    await until(lambda: not table.local.screen().lobby.cannot_start)
    table.start()


@pytest.mark.slow
async def test_a_night_of_three_games_with_a_late_arrival_a_watcher_and_the_opener_leaving(party):
    ann, ben = await party.game(["Ann", "Ben"])
    wes = await party.watch("Wes", ben)
    cat = await party.join("Cat", ann)
    await until(lambda: playing(cat.local) and playing(wes.local))
    assert playing(cat.local).seat is None
    assert "This game has started" in log(cat.local)
    race = await play_out([ann.local, ben.local], [cat.local, wes.local])
    assert {place.check for place in race.places} == {"checked"}

    await start(ann, "throttle")
    mazes = await play_out([ann.local, ben.local, cat.local], [wes.local])
    await ann.close()
    await until(lambda: ben.local.screen().lobby.yours and names(ben.local) == ["Ben", "Wes", "Cat"])

    dan = await party.join("Dan", cat)
    await start(ben, "paradox")
    await until(lambda: playing(wes.local))
    wes.local.say("Play the nine!")
    assert not wes.local.screen().can_chat
    together = await play_out([ben.local, cat.local, dan.local], [wes.local])
    assert "Play the nine!" not in log(ben.local)

    expected = dict.fromkeys(["Ann", "Ben", "Cat", "Dan"], 0)
    for place in (*race.places, *mazes.places):
        expected[place.name] += (2 if place in race.places else 3) + 1 - place.place
    for place in together.places:
        expected[place.name] += 2 if together.headline == "Everyone wins!" else 1
    eve = await party.join("Eve", wes)

    def boards():
        return {table.local.screen().lobby.scores for table in (ben, cat, dan, wes, eve)}

    await until(lambda: all(sum(score.games for score in board) == 8 for board in boards()))
    (board,) = boards()
    assert {score.name: score.points for score in board} == expected
    assert [card.title for card in HomeClub(party.home("Ben")).history()] == [
        find(game).title for game in ("paradox", "throttle", "carts")
    ]
    assert party.seen("Wes", "step") == party.seen("Ben", "step")
    assert Replay(wes.record()).result.ok
    await until(lambda: not opening.unfinished(party.home("Ben"))[0].in_game)


async def test_auto_players_print_start_then_every_step_then_end_and_verdict(party, tmp_path):
    ann = await party.host("Ann", Setup(players=2), auto=True, record_path=tmp_path / "race")
    ben = await party.join("Ben", ann, auto=True)
    for table in (ann, ben):
        assert (await table.finished()).ok
    await ann.close()
    first, *steps, end, verdict = party.events["Ann"]
    assert party.events["Ben"] == party.events["Ann"]
    assert (first["event"], len(first["grid"])) == ("start", 2)
    assert [step["step"] for step in steps] == list(range(len(steps)))
    assert steps[-1]["state"] == end["state"] == verdict["state"]
    assert (sorted(end["places"]), verdict["ok"], verdict["complete"]) == ([0, 1], True, True)
    replayed = Replay((tmp_path / "race").read_bytes()).events
    assert (replayed[0], replayed[-2:]) == (first, [end, verdict])
    assert not list(party.home("Ann").folder.glob("*/*.journal"))


async def test_a_player_who_quits_is_marked_and_gets_the_seat_back_by_joining_again(party):
    ann, ben = await party.game(["Ann", "Ben"])
    await ben.close()
    await until(lambda: marks(ann.local) == ["", "bot, left"])
    assert [each.names for each in opening.unfinished(party.home("Ben"))] == [("Ann", "Ben")]
    ben = await party.join("Ben", ann)
    await until(lambda: party.seen("Ann", "back"))
    places = (await play_out([ann.local, ben.local])).places
    assert {place.name: place.drop_outs for place in places} == {"Ann": 0, "Ben": 1}


@pytest.mark.slow
async def test_the_first_to_quit_can_carry_on_alone_when_the_last_never_returns(party):
    ann, ben = await party.game(["Ann", "Ben"], grace_s=1)
    await ben.close()
    await ann.close()
    ben = await party.resume("Ben")
    first = await until(lambda: playing(ben.local))
    assert first.pause.startswith("Waiting for Ann")
    ben.branch()
    await until(lambda: playing(ben.local).can_branch)
    ben.branch()
    await until(lambda: playing(ben.local) and playing(ben.local).fingerprint != first.fingerprint)
    await play_out([ben.local])


async def test_a_peer_plays_through_a_relay_that_only_watches(party, monkeypatch):
    ann = await party.host("Ann", Setup(timer_s=0))
    wes = await party.watch("Wes", ann)
    ben_key, add = Identity(party.home("Ben").secret).key, Wire._add

    def add_unless_direct(wire, arrival):
        if wire is wes._shell.wire or arrival.key not in (ben_key, ann._shell._node.room.me):
            add(wire, arrival)

    monkeypatch.setattr(Wire, "_add", add_unless_direct)
    ben = await party.join("Ben", wes)
    await start(ann, "carts")
    await play_out([ann.local, ben.local], [wes.local])
    assert ben._shell._node.room.gossip.links == (wes._shell._node.room.me,)


async def test_a_player_who_left_for_good_can_only_watch(party):
    ann, ben = await party.game(["Ann", "Ben"])
    await ben.close(for_good=True)
    assert not opening.unfinished(party.home("Ben"))
    ben = await party.join("Ben", ann)
    assert (await until(lambda: playing(ben.local))).seat is None
    await play_out([ann.local], [ben.local])


async def test_a_stopped_table_gathers_again_with_its_seats_and_phones(party):
    ann = await party.host("Ann", Setup(timer_s=0, grace_s=4))
    ben, cat = await party.join("Ben", ann), await party.join("Cat", ann)
    token, phone_key = ben.seat_phone("Pip").token, ben.phone_key
    await until(lambda: len(names(ann.local)) == 4)
    ann.start()
    await until(lambda: all(is_asked(table.local) for table in (ann, ben, cat)))
    board = playing(ben.guest(token)).scene.board
    cat.stop_for_tonight()
    for table in (ann, ben, cat):
        assert "Cat stopped the table" in (await table.finished()).lines[0]
        await table.close()

    ann, ben = await party.resume("Ann"), await party.resume("Ben")
    await until(lambda: playing(ann.local) and playing(ann.local).pause.startswith("Waiting for Cat to"))
    await until(lambda: len(ann._shell._node.room.present) == 1)
    for _ in range(60):  # Far past the grace time, with a word between the two at each step.
        party.jump(250)
        await asyncio.sleep(0.01)
    assert not party.seen("Ann", "away")
    cat = await party.resume("Cat")
    pip = ben.guest(token)
    await until(lambda: is_asked(pip) and not playing(pip).pause)
    assert (playing(pip).scene.board, ben.phone_key) == (board, phone_key)
    places = (await play_out([ann.local, ben.local, cat.local, pip])).places
    assert [place.drop_outs for place in places] == [0] * 4


async def test_after_a_power_cut_the_table_can_go_on_without_someone(party):
    for table in await party.game(["Ann", "Ben", "Cat"], grace_s=2):
        await party.kill(table)
    ann, ben = await party.resume("Ann"), await party.resume("Ben")
    await until(lambda: playing(ben.local) and playing(ben.local).pause.startswith("Waiting for Cat to"))
    ben.branch()
    outcome = await play_out([ann.local, ben.local])
    assert "Cat went unchecked" in outcome.verdict
    assert "opened no seed" not in "".join(outcome.notes)
    scores = await until(lambda: ben.local.screen().lobby.scores)
    assert (scores[-1].name, scores[-1].points) == ("Cat", 0)


@pytest.mark.slow
async def test_without_a_majority_the_table_pauses_and_may_branch(party):
    ann, ben = await party.game(["Ann", "Ben"], grace_s=1)
    fingerprint = playing(ann.local).fingerprint
    await party.kill(ben)
    await until(lambda: playing(ann.local).can_branch)
    assert "Cannot reach Ben" in playing(ann.local).pause
    assert party.seen("Ann", "paused")[-1]["missing"] == [1]
    ann.branch()
    await until(lambda: playing(ann.local) and playing(ann.local).fingerprint != fingerprint)
    assert marks(ann.local) == ["", "bot, away"]

    ben = await party.resume("Ben")
    (follow,) = await until(lambda: ben.local.screen().questions)
    ben.answer(follow.id, True)
    await until(lambda: "in a branch of their own" in log(ben.local))
    (question,) = await until(lambda: ann.local.screen().questions)
    ann.answer(question.id, True)
    await until(lambda: party.seen("Ann", "back"))
    outcome = await play_out([ann.local, ben.local])
    assert any("branch" in note for note in outcome.notes)


async def test_a_pause_stops_every_timer_until_anyone_ends_it(party):
    ann, ben = await party.game(["Ann", "Ben"], timer_s=30)
    ben.pause(True)
    await until(lambda: playing(ann.local).pause == "Ben paused the table.")
    left_ms = playing(ann.local).timer_ms
    party.jump(100_000)
    assert (playing(ann.local).timer_ms, is_asked(ann.local)) == (left_ms, True)
    ann.pause(False)
    await until(lambda: not playing(ben.local).pause and playing(ann.local).timer_ms < left_ms)
    assert "Time ran out" not in log(ann.local) + log(ben.local)


async def test_when_the_store_fails_nothing_more_is_sent(party, monkeypatch):
    ann, ben = await party.game(["Ann", "Ben"])
    sent, append = [], party.home("Ben").append

    def full_disk(game_id, rows):
        if rows:
            raise StoreError("The disk is full.")

    send, take = ben._shell.wire.mesh.send, ben._shell.wire.take
    monkeypatch.setattr(ben._shell.wire, "take", lambda: sent.clear() or take())  # A turn starts with this.
    monkeypatch.setattr(ben._shell.wire.mesh, "send", lambda *frame: (sent.append(frame), send(*frame)))
    monkeypatch.setattr(party.home("Ben"), "append", full_disk)
    ben.local.rest()
    ending = await ben.finished()
    await ben.close()
    assert (ending.ok, ending.lines, ben.local.screen().closed) == (
        False,
        ("The disk is full.",),
        ending.lines[0],
    )
    assert sent == []
    monkeypatch.setattr(party.home("Ben"), "append", append)
    await play_out([ann.local, (await party.resume("Ben")).local])


async def test_the_table_says_at_once_who_has_vanished_but_not_who_said_goodbye(party):
    ann, ben, cat, dan = await party.game(["Ann", "Ben", "Cat", "Dan"], grace_s=600)
    await dan.close()
    await party.kill(cat)
    await until(lambda: all("Lost touch with Cat." in log(table.local) for table in (ann, ben)))
    assert log(ann.local).count("Lost touch") == 1


async def test_chat_and_equal_names(party):
    ann = await party.host("Ann")
    twin = await party.join("ann", ann)
    twin.local.say("\x1b[31m<b>hi</b>")
    await until(lambda: "ann 2: [31m<b>hi</b>" in log(ann.local))
    with pytest.raises(Refused, match="Ann is the organiser"):
        twin.pick_game("throttle")


async def test_a_removed_player_is_told_and_kept_out(party):
    ann = await party.host("Ann")
    ben, cat = await party.join("Ben", ann), await party.join("Cat", ann)
    pip = cat.seat_phone("Pip")
    await until(lambda: len(names(ann.local)) == 4)
    for person in ann.local.screen().lobby.people[1::2]:
        ann.remove(person.id)
    await until(lambda: "removed" in ben.local.screen().closed and "removed" in pip.screen().closed)
    assert (names(cat.local), cat.guest(pip.token)) == (["Ann", "Cat"], None)
    await ben.close()
    with pytest.raises(Refused, match="removed"):
        await party.join("Ben", cat)


async def test_refusals_say_why(party, monkeypatch):
    locked = dataclasses.replace(LOOPBACK, code="blue fox")
    ann = await party.host("Ann", Setup(timer_s=0), locked)
    with pytest.raises(NeedsCode):
        await party.join("Ben", ann)
    for number in range(MAX_SEATS - 1):
        ann.seat_phone(f"Phone {number}")
    with pytest.raises(Refused, match="every seat is taken"):
        await party.join("Ben", ann, locked, auto=True)
    cat = await party.join("Cat", ann, locked)
    assert [person.role for person in cat.local.screen().lobby.people if person.you] == ["waiting"]
    ann.start()
    await until(lambda: playing(cat.local))
    with pytest.raises(Refused, match="already started"):
        await party.join("Ben", ann, locked, auto=True)
    assert party.events["Ben"] == []
    monkeypatch.setattr(node_module, "MAX_TABLE_PEERS", 2)
    with pytest.raises(Refused, match="table is full"):
        await party.join("Dan", ann, locked)
    monkeypatch.setattr(discovery, "LinkSettings", functools.partial(discovery.LinkSettings, protocol=99))
    with pytest.raises(Refused, match=r"(?i)upgrade"):
        await party.join("Dan", ann, locked)
