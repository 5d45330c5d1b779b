"""What must not cost a cup a leg, a setting or its ending."""

import asyncio

from msgspec.structs import replace

from fairtable.room.notes import MAX_FILES_BYTES
from fairtable.room.times import BREAK_MS
from lanrace.table.records.remembered import recall
from tests.evening.evening import simulated
from tests.evening.guests import begin, gather, lobby, play_out, playing
from tests.evening.test_cups import AUTO, cup, play_leg, table


def slow_audits(laptop, *waits_s):
    """Each of its next games gets its verdict that much later."""
    shell, waits = laptop.shell, iter(waits_s)
    off_loop = shell.off_loop

    def late(work, done):
        wait_s = next(waits, 0) if done.__name__ == "audited" else 0
        asyncio.get_running_loop().call_later(wait_s, off_loop, work, done)

    shell.off_loop = late


def hand_on_with(liar, other, plan):
    liar.node.lobby_keeper.edit(
        replace(liar.node.room.lobby, plan=plan, organiser=bytes.fromhex(other.me.person))
    )


def milestones(laptop):
    return [each["event"] for each in laptop.events if each["event"] in ("start", "verdict", "cup")]


async def ending_of(laptop, most_s=60):
    return await asyncio.wait_for(laptop.table.finished(), most_s)


@simulated
async def test_a_leg_is_kept_when_its_organiser_gave_it_up_and_changed_the_lobby_during_a_split(evening):
    ann, ben, cy = await gather(evening, ["Ann", "Ben", "Cy"], {"cup": "tour", "values": {"length": "long"}})
    await begin(evening, ann.me, [ann.me, ben.me, cy.me])
    evening.split([ann])
    await play_out(evening, [ben.me, cy.me])
    await evening.until(lambda: cup(cy.me).played and playing(ann.me).can_end, 30)
    before = table(cy.me)
    ann.me.end_game()
    for timer_s in (10, 20, 30):
        ann.me.set_timer(timer_s)
    for laptop in (ben, cy):
        laptop.kill()
    evening.network.heal()
    for laptop in (ben, cy):
        await laptop.resume()
    await asyncio.sleep(15)
    assert lobby(cy.me).timer_s == 30 and table(ann.me) == table(cy.me) == before


@simulated
async def test_a_player_with_no_screen_who_missed_the_rest_of_the_cup_still_hears_its_end(evening):
    ann = await evening.host("Ann", {"cup": "tour", "rivals": {"bot": 1}})
    ben = await evening.join("Ben", **AUTO)
    await play_leg(evening, [ann.me])
    ben.kill()
    await asyncio.sleep(8)
    for _ in range(2):
        await play_leg(evening, [ann.me])
    await ben.resume()
    assert (await ending_of(ben)).ok and ben.events[-1] == ann.events[-1]


@simulated
async def test_a_cup_that_has_ended_is_not_given_up_by_picking_the_next_game(evening):
    ann = await evening.host("Ann", {"cup": "tour"})
    ben = await evening.join("Ben", **AUTO)
    slow_audits(ben, 0, 0, 5)
    for _ in range(3):
        await play_leg(evening, [ann.me])
    ann.me.pick_game("team")
    assert (await ending_of(ben)).ok and ben.events[-1] == ann.events[-1]


@simulated
async def test_a_player_with_no_screen_finishes_its_game_when_the_cup_is_given_up(evening):
    ann = await evening.host("Ann", {"cup": "tour"})
    ben = await evening.join("Ben", **AUTO)
    await play_leg(evening, [ann.me])
    ann.me.dismiss_result()
    await begin(evening, ann.me, [ann.me])
    ann.me.pick_cup("")
    await asyncio.sleep(1)
    assert not ben.shell.ending.done()
    await play_out(evening, [ann.me])
    assert (await ending_of(ben)).lines[-1] == "The cup was given up."


@simulated
async def test_no_event_of_a_leg_comes_before_the_verdict_of_the_one_before(evening):
    ann = await evening.host("Ann", {"cup": "tour", "players": 2}, **AUTO)
    slow_audits(ann, 30)
    await evening.join("Ben", **AUTO)
    assert (await ending_of(ann)).ok and milestones(ann) == [*["start", "verdict"] * 3, "cup"]


async def leg_on_phones(evening):
    host = await evening.host("Host", {"cup": "tour", "players": 2}, seated=False, **AUTO)
    phones = [host.phone(name, briefed=False) for name in ("Cy", "Di")]
    await play_out(evening, phones)
    return host, phones


@simulated
async def test_a_host_with_no_screen_waits_out_a_break_with_every_phone_locked(evening):
    host, phones = await leg_on_phones(evening)
    for phone in phones:
        phone.set_connected(False)
    await asyncio.sleep(60)
    assert host.is_open
    phones = [host.wake(name) for name in ("Cy", "Di")]
    await play_leg(evening, phones)
    for phone in phones:
        phone.set_connected(False)
    assert not (await ending_of(host, BREAK_MS / 1000 + 10)).ok


@simulated
async def test_onlookers_with_no_screen_do_not_wait_for_each_other_when_the_players_have_gone(evening):
    host, phones = await leg_on_phones(evening)
    watcher = await evening.join("TV", seated=False, **AUTO)
    for phone in phones:
        phone.leave()
    assert not (await ending_of(host)).ok and not (await ending_of(watcher)).ok


@simulated
async def test_a_rival_keeps_its_own_value_of_an_option_for_the_whole_cup(evening):
    setup = {"cup": "tour", "players": 1, "rivals": {"bot": 1}, "values": {"lead": "0,3"}}
    ann = await evening.host("Ann", setup, **AUTO)
    await ending_of(ann)
    assert ann.node.games.last_ended.terms.data.split()[1] == b"0,3"


@simulated
async def test_the_options_of_a_medley_outlast_it(evening):
    setup = {"cup": "medley", "rivals": {"bot": 1}, "values": {"length": "race", "fate": "lose"}}
    (ann,) = await gather(evening, ["Ann"], setup)
    ann.me.pick_cup("medley")
    for _ in range(3):
        await play_leg(evening, [ann.me])
    assert cup(ann.me).over and recall(ann.disk, alone=False).game == lobby(ann.me).game
    for game, option in (("tiny", "length"), ("team", "fate")):
        ann.me.pick_game(game)
        assert lobby(ann.me).values[option] == setup["values"][option]


@simulated
async def test_an_option_can_be_set_in_a_lobby_that_is_full_of_false_ones(evening):
    liar, ann = await gather(evening, ["Liar", "Ann"])
    true, junk = liar.node.room.lobby, {f"junk-{n}": "" for n in range(32)}
    hand_on_with(liar, ann, replace(true.plan, values=junk))
    await asyncio.sleep(1)
    ann.me.set_option("length", "race")
    await evening.until(lambda: lobby(liar.me).values["length"] == "race")


@simulated
async def test_a_medley_can_be_picked_after_lobbies_that_were_full_of_false_files(evening):
    liar, ann = await gather(evening, ["Liar", "Ann"])
    for option, then in (("length", "team"), ("fate", "tiny")):
        true, files = liar.node.room.lobby, {option: "x" * (MAX_FILES_BYTES - 99)}
        hand_on_with(liar, ann, replace(true.plan, values={option: option}, files=files))
        await asyncio.sleep(1)
        ann.me.pick_game(then)
        ann.me.hand_on(liar.me.person)
        await asyncio.sleep(1)
    liar.me.hand_on(ann.me.person)
    await asyncio.sleep(1)
    ann.me.pick_cup("medley")
    await evening.until(lambda: cup(liar.me))
