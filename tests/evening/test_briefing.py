"""Nobody's machine signs terms that they have not agreed to."""

import asyncio

import pytest
from msgspec.structs import replace

from fairtable.node import starting
from fairtable.node.inputs import Ready
from fairtable.room.times import ANSWER_MS, MIN_GRACE_MS, MIN_TIMER_S, SHOW_MS, START_MS
from fairtable.terms import Cup
from lanrace.table.api.ports import Refused
from tests.evening.evening import simulated
from tests.evening.guests import begin, gather, lobby, log, people, play_out, playing, seated
from tests.shorthand import always_ready


def ready(guest):
    return {each.name: each.ready for each in guest.screen().briefing.people}


@simulated
async def test_the_briefing_shows_every_term_and_who_is_ready(evening):
    ann, ben = await gather(evening, ["Ann", "Ben"], {"timer_s": 30, "grace_s": 0.1, "rivals": {"bot": 1}})
    ann.me.set_timer(1, people(ann.me)["Ben"].id)
    ann.me.set_option("lead", "2", people(ann.me)["Ann"].id)
    ann.me.start()
    briefing = await evening.until(lambda: ben.me.screen().briefing)
    assert briefing.terms == (
        "Length: short.",
        "Lead: Ann 2 s.",
        "Rivals: Sprocket (medium bot).",
        "Timer for Ann: up to 30 s for a choice.",
        "Timer for Ben: up to 5 s for a choice.",
        "A bot takes over from a laptop that is silent for 3 s.",
    )
    assert (ready(ben.me), briefing.can_ready, briefing.can_start) == (
        {"Ann": True, "Ben": False},
        True,
        False,
    )
    with pytest.raises(Refused, match="starting"):
        ann.me.set_timer(9)
    await asyncio.sleep(20)
    assert not ben.disk.rows
    ben.me.ready()
    await evening.until(lambda: playing(ben.me))
    terms = ben.node.games.own.terms
    assert (terms.grace_ms, terms.seats[1].answer_ms) == (MIN_GRACE_MS, MIN_TIMER_S * 1000 + SHOW_MS)


@pytest.mark.parametrize("waits", [True, False])
@simulated
async def test_whoever_does_not_answer_watches_and_the_organiser_need_not_wait(evening, waits):
    ann, ben, cat = await gather(evening, ["Ann", "Ben", "Cat"])
    ann.me.start()
    await evening.until(lambda: ben.me.screen().briefing)
    ben.me.ready()
    await asyncio.sleep(ANSWER_MS / 1000 - 1 if waits else 1)
    assert not playing(ann.me)
    if not waits:
        ann.me.start_now()
    await evening.until(lambda: playing(cat.me), 2)
    assert (seated(cat.me), playing(cat.me).seat) == (["Ann", "Ben"], None)


@simulated
async def test_a_briefing_that_too_few_answer_gives_way_to_the_lobby(evening):
    ann, ben = await gather(evening, ["Ann", "Ben"])
    ann.me.start()
    with pytest.raises(Refused, match="needs 2 seats"):
        ann.me.start_now()
    ann.me.call_off()
    ann.me.start()
    await asyncio.sleep(ANSWER_MS / 1000 + 1)
    assert "too few people were ready" in log(ann.me) and not ben.me.screen().briefing


@pytest.mark.parametrize("changed", [False, True])
@simulated
async def test_play_again_counts_as_ready_for_that_person_and_those_terms_only(evening, changed):
    laptops = await gather(evening, ["Ann", "Ben", "Cat"])
    ann, ben, _ = players = [laptop.me for laptop in laptops]
    await begin(evening, ann, players)
    await play_out(evening, players)
    ben.dismiss_result()
    if changed:
        ann.set_timer(9)
    ann.start()
    await asyncio.sleep(1)
    assert ready(ann) == {"Ann": True, "Ben": not changed, "Cat": False}


@simulated
async def test_players_counts_as_ready_for_the_opener_and_old_pages_and_scripts_always_are(evening):
    ann = await evening.host("Ann", {"players": 4})
    ann.phone("Old", briefed=False)
    await evening.join("Script", auto=True, briefed=False)
    ben = await evening.join("Ben")
    await evening.until(lambda: ben.me.screen().briefing)
    assert ready(ben.me) == {"Ann": True, "Old": True, "Script": True, "Ben": False}


def with_occasion(terms, **changes):
    occasion = replace(terms.occasion, **changes)
    return replace(terms, nonce=occasion.nonce, start=replace(terms.start, occasion=occasion))


def with_seat(terms, **changes):
    return replace(terms, seats=(terms.seats[0], replace(terms.seats[1], **changes)))


@pytest.mark.parametrize(
    "tamper",
    [
        lambda terms: replace(terms, data=b"long"),
        lambda terms: replace(terms, grace_ms=100),
        lambda terms: with_occasion(terms, nonce=bytes(32)),
        lambda terms: with_occasion(terms, people=terms.occasion.people[::-1]),
        lambda terms: with_occasion(terms, cup=Cup("tour", bytes(32))),
        lambda terms: with_seat(terms, answer_ms=1000),
        lambda terms: with_seat(terms, name="Fool"),
    ],
)
@simulated
async def test_terms_that_differ_from_the_briefing_are_declined(evening, tamper):
    eve, ben = await gather(evening, ["Eve", "Ben"])
    draw_up, tampers = starting.draw_up, [tamper]
    evening.patch.setattr(
        starting, "draw_up", lambda *given: (tampers.pop() if tampers else lambda t: t)(draw_up(*given))
    )
    eve.me.start()
    await evening.until(lambda: ben.me.screen().briefing)
    ben.me.ready()
    await evening.until(lambda: "did not start" in log(eve.me))
    assert "not those that the briefing showed" in log(ben.me) and not ben.disk.rows


@pytest.mark.parametrize("why", ["not ready", "only watches", "not the organiser"])
@simulated
async def test_nobody_is_dealt_in_unasked(evening, why):
    ann, ben, cat = await gather(evening, ["Ann", "Ben", "Cat"])
    eve = cat if why == "not the organiser" else ann
    if why != "not ready":
        ben.node.members.set_ready(0)
    evening.patch.setattr(eve.node.starting, "is_ready", lambda who: True)
    ben.me.set_watching(why == "only watches")
    eve.node.starting.start_now(eve.shell.now_ms())
    await asyncio.sleep(START_MS / 1000 + 1)
    assert "did not start" in log(eve.me) and not ben.disk.rows


@pytest.mark.parametrize("fresh_tickets", [False, True])
@simulated
async def test_old_terms_are_not_played_twice_even_after_a_restart(evening, fresh_tickets):
    eve, ben = await gather(evening, ["Eve", "Ben"])
    await begin(evening, eve.me, [eve.me, ben.me])
    await play_out(evening, [eve.me, ben.me])
    old = eve.node.games.last_ended.lineup
    ben.kill()
    await ben.resume(briefed=False)
    await asyncio.sleep(1)
    old = replace(old, tickets=(old.tickets[0], ben.node.games.ticket)) if fresh_tickets else old
    eve.honest = False
    eve.disk.dropped.clear()
    eve.node.games.last_ended = None
    eve.node.games.follow(old, eve.shell.now_ms(), plays=True, late=False)
    await evening.until(lambda: "did not start" in log(eve.me))
    assert not ben.disk.rows


@simulated
async def test_a_slow_start_costs_nobody_a_seat_whatever_the_grace(evening):
    laptops = await gather(evening, ["Ann", "Ben", "Cat"], {"grace_s": 1})
    for laptop in laptops:
        laptop.shell.do(Ready(0))
    await asyncio.sleep(1)
    evening.network.delay_s[laptops[2].key] = (8, 8)
    laptops[0].me.start()
    await asyncio.sleep(0.5)
    evening.network.heal()
    await evening.until(lambda: all(playing(laptop.me) for laptop in laptops), 12)
    await play_out(evening, [laptop.me for laptop in laptops])
    assert not laptops[0].seen("away")


@simulated
async def test_a_start_that_a_peer_misses_is_called_off_and_can_be_made_again(evening):
    ann, ben, cat = await gather(evening, ["Ann", "Ben", "Cat"])
    always_ready(ben.me)
    cat.shell.do(Ready(0))
    await asyncio.sleep(1)
    cat.kill(silently=True)
    ann.me.start()
    await evening.until(lambda: all("did not start" in log(each.me) for each in (ann, ben)), 17)
    await evening.until(lambda: not lobby(ann.me).cannot_start)
    await begin(evening, ann.me, [ann.me, ben.me])
    assert (seated(ben.me), len(ben.disk.rows)) == (["Ann", "Ben"], 1)


@simulated
async def test_the_lobby_says_whose_machine_has_other_bots(evening):
    ann, ben = await gather(evening, ["Ann", "Ben"])
    ben.node.members._library.versions = {"tiny": (1, 2)}
    ben.me.set_watching(False)
    await evening.until(lambda: "machine of Ben" in lobby(ann.me).cannot_start)
    assert "cannot be played with Ben" in lobby(ann.me).warnings[0]


@simulated
async def test_a_game_has_its_first_entry_three_network_trips_after_its_terms(evening):
    laptops, trip_s = await gather(evening, ["Ann", "Ben", "Cat"]), 0.2
    for laptop in laptops:
        evening.network.delay_s[laptop.key] = trip_s, trip_s
    laptops[0].me.start()
    await asyncio.sleep(1)
    for laptop in laptops:
        laptop.me.ready()
    await evening.until(lambda: laptops[0].node.games.own)
    began_s = evening.now_s
    await evening.until(lambda: all((game := it.node.games.own) and game.match.fingerprint for it in laptops))
    assert evening.now_s - began_s < 3.5 * trip_s
