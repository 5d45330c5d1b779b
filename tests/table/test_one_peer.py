"""Seats, timers, playback and phones, on a table of one peer."""

import random
from importlib.resources import files

import pytest

from fairtable import record
from fairtable.room.notes import MAX_MEMBERS
from fairtable.room.times import SHOW_MS
from lanrace.games import REGISTRY, find
from lanrace.screens.screen import Rival
from lanrace.store import StoreError
from lanrace.table.api.ports import Refused
from lanrace.table.api.settings import Setup
from lanrace.table.connect import opening
from lanrace.table.lobby.options import MAX_FILE_BYTES
from lanrace.table.play.playback import TAIL_MS, Playback, Shot
from lanrace.table.play.seat import SCREEN_LAG_MS
from lanrace.table.records.replay import Replay
from tests.table.party import is_asked, log, marks, playing, result, until

ONE_BOT = Setup(rivals={"bot": 1}, level="easy")


def shown(table):
    return table._shell.sessions.current.shown


async def started(table, *guests):
    table.start()
    await until(lambda: all(is_asked(guest) for guest in guests or [table.local]))


@pytest.mark.parametrize("game", REGISTRY)
async def test_pressing_at_random_finishes_a_game_that_replays(party, game):
    rivals = {"bot": find(game).min_seats - 1}
    table, dice = await party.solo(Setup(game, rivals=rivals, level="easy", players=1)), random.Random(1)

    def press():
        for _ in range(20):
            if is_asked(table.local):
                party.jump(500)
                now = playing(table.local)
                ids = [
                    action.id
                    for action in now.scene.actions
                    if action.enabled
                    for _ in range(1 + action.primary)
                ]
                table.local.press(dice.choice(ids or ["nonsense"]), now.race_ms, drawing=b"\0\1\2\3")
        return table.local.screen().result

    await until(press)
    outcome = await result(table.local)
    replay = Replay(table.record())
    assert outcome.ok
    assert (replay.result.places, replay.result.fingerprint) == (outcome.places, outcome.fingerprint)
    for number in range(0, len(replay.moments), 7):
        assert replay.playing(number, 0).seat == 0
    assert any(all(moment.hands) for moment in replay.moments) or game == "throttle"
    assert [(card.name, card.games) for card in table.club.people()] == [("Ann", 1)]


@pytest.mark.parametrize("game", ["carts", "paradox"])
async def test_with_two_seats_and_a_bot_on_one_peer_each_screen_gets_only_its_own_cards(
    party, monkeypatch, game
):
    table = await party.solo(Setup(game, rivals={"bot": 1}))
    guests = {0: table.local, 1: table.seat_phone("Pip"), None: table.spectator()}
    table.start()
    await until(lambda: table._shell.sessions.current)
    kit, views = shown(table).kit, []
    scene = type(kit.presenter).scene
    monkeypatch.setattr(
        type(kit.presenter), "scene", lambda p, view, *more: views.append(view) or scene(p, view, *more)
    )
    dealt = set()

    def look():
        for seat, guest in guests.items():
            views.clear()
            guest.screen()
            for view in views[:1]:
                assert view.seat == seat
                assert set(view.hand) == (set() if seat is None else set(kit.rules.hand(view.state, seat)))
                dealt.update((seat, card) for card in view.hand)

    table.subscribe(look)
    for seat in (0, 1):
        guests[seat].rest()
    await result(table.local)
    assert min(sum(seat == own for own, _ in dealt) for seat in (0, 1)) > 7


async def test_two_time_outs_give_the_seat_to_a_marked_bot_until_a_press(party):
    table = await party.host("Ann", ONE_BOT)
    pip = table.seat_phone("Pip")
    table.set_timer(0, table.local.screen().lobby.people[1].id)
    await started(table, table.local, pip)
    assert 25_000 < playing(table.local).timer_ms <= 30_000
    assert playing(pip).timer_ms is None
    party.jump(30_000)
    assert (log(table.local).count("Time ran out"), is_asked(table.local), is_asked(pip)) == (1, False, True)
    assert marks(pip) == ["", "", "bot"]
    pip.rest()
    await until(lambda: is_asked(table.local))
    pip.press("")
    party.jump(30_000)
    assert marks(pip) == ["bot, idle", "", "bot"]
    assert playing(table.local).resting
    table.local.press("")
    assert marks(pip) == ["", "", "bot"]


async def test_a_phone_that_drops_off_holds_nobody_up_even_with_timers_off(party):
    table = await party.solo(Setup(rivals={}))
    pip = table.seat_phone("Pip")
    await started(table, table.local, pip)
    party.jump(600_000)
    pip.set_connected(False)
    assert 25_000 < playing(pip).timer_ms <= 30_000
    party.jump(30_000)
    table.local.rest()
    await until(lambda: is_asked(pip))
    table.local.press("")
    party.jump(30_000)
    assert marks(table.local) == ["", "bot, offline"]
    table.guest(pip.token).set_connected(True)
    assert marks(table.local) == ["", ""]


async def test_a_timer_starts_only_once_the_moves_have_been_shown(party):
    table = await party.host("Ann", ONE_BOT)
    await started(table)
    party.animated = True
    party.jump(30_000)
    await until(lambda: not shown(table).playback.caught_up)
    assert (playing(table.local).timer_ms, is_asked(table.local)) == (None, False)
    await until(lambda: party.jump(400) or is_asked(table.local))
    assert playing(table.local).timer_ms > shown(table).prompt.ask.timer_s * 1000 - 3000


def test_playback_holds_each_frame_and_trims_a_long_backlog():
    playback = Playback()
    for hold_ms in (100, 0, 300):
        playback.add(Shot(None, {}, hold_ms))
    assert [len(playback.advance(now_ms)) for now_ms in (0, 99, 100, 399)] == [1, 0, 2, 0]
    assert not playback.caught_up
    assert (playback.advance(400), playback.caught_up) == ([], True)
    for _ in range(SHOW_MS // 1000 + 1):
        playback.add(Shot(None, {}, 1000))
    playback.keep_up(400)
    assert sum(skipped for _, skipped in playback.advance(400)) == (SHOW_MS - TAIL_MS) // 1000 + 1


async def test_a_finished_player_can_skip_to_the_result(party):
    party.animated = True
    table = await party.solo()
    table.local.rest()
    await until(lambda: party.jump(3000) or (playing(table.local) and playing(table.local).can_skip))
    table.local.skip()
    assert (await result(table.local)).ok


async def test_a_silent_screen_does_not_hold_a_race_for_ever(party):
    table = await party.solo(Setup("throttle", rivals={}))
    pip = table.seat_phone("Pip")
    await started(table, table.local, pip)
    race = shown(table).race
    assert playing(table.spectator()).race == race.race
    party.jump(race.limit_ms + SCREEN_LAG_MS)
    await until(lambda: playing(pip).race not in (None, race.race))


async def test_a_screen_cannot_claim_a_time_far_from_this_peers(party):
    table = await party.solo(Setup("throttle", rivals={}))
    pip = table.seat_phone("Pip")
    await started(table, table.local, pip)
    party.jump(10_000)
    seat, shown_ms = table._shell.sessions.current.seats[1], shown(table).race_ms
    assert [seat.race_clock(ms) for ms in (1, shown_ms - 300, 10**9)] == [
        shown_ms - SCREEN_LAG_MS,
        shown_ms - 300,
        shown_ms,
    ]


async def test_a_game_alone_resumes_where_the_power_failed(party):
    table = await party.solo()
    await until(lambda: is_asked(table.local))
    before = playing(table.local)
    await party.kill(table)
    assert [(each.game, each.alone) for each in opening.unfinished(party.home("Ann"))] == [("carts", True)]
    party.animated = True
    table = await party.resume("Ann")
    await until(lambda: is_asked(table.local))
    assert playing(table.local) == before
    await table.close(for_good=True)
    with pytest.raises(Refused, match="no unfinished game"):
        await party.resume("Ann")


async def test_a_damaged_journal_is_refused_and_left_as_it_is(party):
    table = await party.solo()
    await until(lambda: is_asked(table.local))
    await party.kill(table)
    (journal,) = (party.folder / "Ann").glob("*/*.journal")
    journal.write_bytes(b"not a journal" * 99)
    with pytest.raises(Refused, match="damaged"):
        await party.resume("Ann")
    assert journal.read_bytes() == b"not a journal" * 99


async def test_a_game_that_cannot_be_saved_does_not_start(party, monkeypatch):
    def full_disk(*_):
        raise StoreError("The disk is full.")

    monkeypatch.setattr(party.home("Ann"), "save_table", full_disk)
    with pytest.raises(Refused, match="disk is full"):
        await party.solo()


async def test_a_record_copy_that_cannot_be_written_is_reported_and_the_history_has_it(party, tmp_path):
    table = await party.solo(auto=True, record_path=tmp_path / "nowhere" / "race")
    ending = await table.finished()
    assert not ending.ok
    assert "Cannot write" in "".join(ending.lines)
    assert Replay(party.home("Ann").games.record(1)).result.ok


async def test_a_seed_withheld_at_the_end_does_not_pass_for_a_fair_game(party):
    table = await party.solo(Setup("paradox", rivals={"bot": 1}, level="easy", players=1), auto=True)
    await table.finished()
    kept = [
        item for _, item in record.items(table.record()) if isinstance(item, record.Opening | record.Entered)
    ]
    outcome = Replay(record.join(kept)).result
    assert outcome.verdict.startswith("Not fully checked")
    assert outcome.notes[0].startswith("Ann played to the end but opened no seed")


async def test_twelve_phones_with_simple_controls_finish_a_race_that_counts_for_each(party):
    table = await party.solo(Setup(rivals={}, values={"track": "market-dash"}), seated=False)
    phones = [table.seat_phone(f"Phone {number}") for number in range(12)]
    await started(table, *phones)
    for phone in phones:
        phone.press("simple")

    def tap():
        for phone in filter(is_asked, phones):
            for route in playing(phone).scene.board.routes[-1:]:
                phone.press(route.action)
        return phones[0].screen().result

    await until(tap)
    assert (await result(phones[0])).ok
    await until(lambda: [row.games for row in phones[0].screen().lobby.scores] == [1] * 12)


async def test_a_laptop_without_a_seat_hands_the_lobby_to_its_first_phone(party):
    table = await party.solo(Setup(rivals={}), seated=False)
    phones = [table.seat_phone(f"Phone {number}") for number in range(MAX_MEMBERS - 1)]
    assert [phone.screen().lobby.yours for phone in phones[:2]] == [True, False]
    assert [table.guest(token) for token in (table.local.token, "", "é\ud800")] == [None] * 3
    for name, why in (("One more", "already serves"), ("\u202e ", "name")):
        with pytest.raises(Refused, match=why):
            table.seat_phone(name)
    await started(table, *phones[:12])
    assert [playing(guest).seat for guest in (table.local, phones[11], phones[12])] == [None, 11, None]
    phones[2].pause(True)
    assert playing(table.local).pause == "Phone 2 paused the table."


async def test_a_track_file_reads_the_same_as_an_editor_saves_it(party, tmp_path):
    text = files("lanrace.games.carts").joinpath("tracks/kilnhill.toml").read_text(encoding="utf-8")
    (tmp_path / "clean.toml").write_bytes(text.encode())
    (tmp_path / "Ça va.toml").write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    data = []
    for name in ("clean.toml", "Ça va.toml"):
        table = await party.solo(ONE_BOT)
        table.set_option("track", str(tmp_path / name))
        assert table.local.screen().lobby.values["track"] == name
        await started(table)
        data.append(shown(table).snapshot.terms.data)
    assert data[0] == data[1]


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (None, "no track or file"),
        (b"#" * (MAX_FILE_BYTES + 1), "too big"),
        ("laps = 1".encode("utf-16"), "not UTF-8"),
        (b"laps = ", r"bad\.toml"),
    ],
    ids=["missing", "big", "utf-16", "mistake"],
)
async def test_a_bad_track_file_is_refused_and_the_lobby_keeps_its_track(party, tmp_path, content, why):
    table = await party.solo(ONE_BOT)
    if content:
        (tmp_path / "bad.toml").write_bytes(content)
    with pytest.raises(Refused, match=why):
        table.set_option("track", str(tmp_path / "bad.toml"))
    assert table.local.screen().lobby.values["track"] == "millpond"


async def test_the_lobby_refuses_what_a_game_cannot_take(party):
    table = await party.host("Ann")
    for wish, why in (
        (table.start, "needs 2 seats"),
        (lambda: table.pick_game("chess"), "no game called"),
        (lambda: table.set_option("sky", "maybe"), "on, off"),
        (lambda: table.set_rivals([Rival("ghost", "easy")]), "no ghosts"),
        (lambda: table.set_rivals([Rival("bot", "easy")] * 12), "11 rivals at most"),
        (lambda: table.set_timer(-1), "A timer is"),
        (lambda: table.remove("nobody"), "no longer"),
        (table.branch, "no need"),
    ):
        with pytest.raises(Refused, match=why):
            wish()
    table.set_rivals([Rival("veteran", "hard")])
    table.pick_game("paradox")
    assert table.local.screen().lobby.rivals == (Rival("bot", "hard"),)
    assert table.local.help()


async def test_bots_that_one_game_of_a_medley_cannot_seat_are_kept_for_the_others(party):
    table = await party.solo(Setup(cup="full-medley", rivals={"bot": 9}))
    table.vote("paradox")
    await until(lambda: (lobby := table.local.screen().lobby).game == "paradox" and not lobby.cup.ballot)
    table.set_timer(60)
    assert len(table.local.screen().lobby.rivals) == 5
    assert len(table._shell.snapshot.table.lobby.plan.rivals) == 9
