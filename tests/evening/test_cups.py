"""Cups across an evening: their points, their ballots, and all that befalls them."""

import asyncio
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from fairtable.room import notes as n
from fairtable.room.lobby import first_in_line
from fairtable.room.times import DOUBT_MS
from lanrace.table.api.ports import Refused
from lanrace.table.connect import opening
from tests.evening.evening import is_note, simulated
from tests.evening.guests import begin, gather, lobby, log, people, play_out, playing, scores
from tests.evening.recount import check_cup, count_games
from tests.evening.test_false_notes import lies

AUTO = {"auto": True, "briefed": False, "has_screen": False}


def cup(guest):
    return lobby(guest).cup


def table(guest):
    return [(row.name, row.points, row.by_leg) for row in cup(guest).standings]


async def play_leg(evening, players):
    for guest in players:
        guest.dismiss_result()
    await begin(evening, players[0], players)
    return await play_out(evening, players)


def points_of(result, weight=1):
    return {each.name: weight * (len(result.places) + 1 - each.place) for each in result.places}


@simulated
async def test_a_cup_adds_up_its_legs_and_ends_on_one_podium(evening):
    ann, ben = await gather(evening, ["Ann", "Ben"], {"cup": "tour", "rivals": {"bot": 1}})
    players = [ann.me, ben.me, ben.phone("Cy")]
    assert (cup(ben.me).progress, cup(ben.me).next_up) == ("Game 1 of 3", "Heat 1.")
    legs = [points_of(await play_leg(evening, players), weight) for weight in (1, 1, 2)]
    expected = {name: tuple(leg[name] for leg in legs) for name in legs[0]}
    best_first = sorted(expected, key=lambda name: (sum(expected[name]), *expected[name][::-1]), reverse=True)
    for guest in (*players, ann.table.spectator()):
        assert table(guest) == [(name, sum(expected[name]), expected[name]) for name in best_first]
        assert cup(guest).over and cup(guest).headline == f"{best_first[0]} wins the Tour!"
        assert guest.screen().result.in_cup
    standings = [{"name": name, "points": sum(expected[name])} for name in best_first]
    for laptop in (ann, ben):
        assert laptop.events[-1] == {"event": "cup", "name": "tour", "games": 3, "standings": standings}
    assert not (await play_leg(evening, players)).in_cup and len(cup(ann.me).played) == 3


@simulated
async def test_the_terms_of_a_leg_hold_the_standings_and_what_is_carried(evening):
    ann, ben = await gather(evening, ["Ann", "Ben"], {"cup": "tour"})
    result = await play_leg(evening, [ann.me, ben.me])
    kept = ",".join(f"scored-{score}" for score in ann.node.games.last_ended.state.scores)
    late = await evening.join("Cy")
    late.me.set_colour(5)
    assert {row.name: row.colour for row in cup(late.me).standings} == {"Ann": 0, "Ben": 1, "Cy": 5}
    assert table(late.me) == table(ann.me) and table(late.me)[-1] == ("Cy", 0, (None,))
    await play_leg(evening, [ann.me, ben.me, late.me])
    grid = ",".join(str(place.seat) for place in result.places)
    assert late.node.games.last_ended.terms.data.decode().split()[-2:] == [f"{grid},2", f"{kept},"]


@pytest.mark.parametrize("way", ["kill", "stop", "close"])
@simulated
async def test_a_cup_is_carried_on_another_night(evening, way):
    ann, ben = await gather(evening, ["Ann", "Ben"], {"cup": "tour"})
    await play_leg(evening, [ann.me, ben.me, ann.phone("Cy")])
    before = table(ann.me)
    if way == "stop":
        ann.me.stop_for_tonight()
        await asyncio.sleep(1)
    for laptop in (ann, ben):
        laptop.kill() if way == "kill" else await laptop.table.close()
    assert [each.cup for each in opening.unfinished(ben.disk)] == ["Tour, game 2 of 3"]
    await ben.resume()
    await ann.resume()
    players = [ann.me, ben.me, ann.wake("Cy")]
    await evening.until(lambda: lobby(ann.me).yours and len(ann.node.starting.next_up) == 3)
    assert table(ben.me) == before
    for _ in range(2):
        await play_leg(evening, players)
    assert cup(ben.me).over and all(None not in by_leg for _, _, by_leg in table(ben.me))
    assert [each.cup for each in opening.unfinished(ben.disk)] == [""]


@simulated
async def test_someone_whose_bot_played_gets_no_points_and_keeps_their_place(evening):
    ann, ben = await gather(evening, ["Ann", "Ben"], {"cup": "tour"})
    await begin(evening, ann.me, [ann.me, ben.me])
    ben.me.rest()
    await play_out(evening, [ann.me], [ben.me])
    assert table(ann.me)[1] == table(ben.me)[1] == ("Ben", 0, (None,))
    assert "earns you no points" in ben.me.screen().result.notes[0] and not ann.me.screen().result.notes
    assert not lobby(ann.me).warnings and not lobby(ben.me).warnings


@simulated
async def test_points_follow_a_person_to_another_laptop(evening):
    ann, ben = await gather(evening, ["Ann", "Ben"], {"cup": "tour"})
    cy = ann.phone("Cy")
    first = points_of(await play_leg(evening, [ann.me, ben.me, cy]))
    person = cy.person
    cy.leave()
    await asyncio.sleep(1)
    cy = ben.phone("cy", person=person)
    ann.me.answer((await evening.until(lambda: ann.me.screen().questions))[0].id, True)
    await asyncio.sleep(1)
    second = points_of(await play_leg(evening, [ann.me, ben.me, cy]))
    assert ("Cy", first["Cy"] + second["Cy"], (first["Cy"], second["Cy"])) in table(ann.me)


@simulated
async def test_a_lost_leg_costs_a_life_and_is_played_again(evening):
    (ann,) = await gather(evening, ["Ann"], {"cup": "trek", "rivals": {"bot": 1}})
    progress = []
    for fate in ("win", "lose", "win", "lose"):
        ann.me.set_option("fate", fate)
        await play_leg(evening, [ann.me])
        progress.append(cup(ann.me).progress)
    assert progress == [
        "Leg 2 of 3, 2 lives left",
        "Leg 2 of 3, 1 life left",
        "Leg 3 of 3, 1 life left",
        "2 of 3 legs won, 0 lives left",
    ]
    assert cup(ann.me).played == ("Hill 1", "Hill 2", "Hill 2", "Hill 3")
    assert (cup(ann.me).won, ann.events[-1]["won"]) == (False, False)


@simulated
async def test_no_vote_leaves_its_laptop_until_the_ballot_has_closed(evening):
    ann, ben = await gather(evening, ["Ann", "Ben"], {"cup": "medley"})
    cy, cards = ben.phone("Cy"), []

    def overhear(sender, receiver, frame):
        if is_note(frame) and (note := n.read_note(frame[1:])).topic == n.Topic.CARD:
            cards.append(note.body)
        return [frame]

    evening.network.tamper = overhear
    loser = lobby(ann.me).game
    winner = "team" if loser == "tiny" else "tiny"
    ben.me.vote(loser)
    ben.me.vote(winner)
    cy.vote(winner)
    await asyncio.sleep(1)
    ballot = cup(ann.me).ballot
    assert (ballot.voted, ballot.awaited) == (("Ben", "Cy"), ("Ann",))
    assert cards and not any(game.encode() in card for card in cards for game in (winner, loser))
    assert [each.game for each in cup(cy).ballot.choices if each.yours] == [winner]
    ann.me.vote(loser)
    await evening.until(lambda: not cup(cy).ballot, 1)
    assert lobby(cy).game == winner and f"{winner.title()} 2" in cup(cy).next_up
    await play_leg(evening, [ann.me, ben.me, cy])
    assert (lobby(cy).game, cup(cy).ballot) == (loser, None) and "double" in cup(cy).next_up


@simulated
async def test_start_counts_a_ballot_early_and_a_vote_never_opened_is_lost(evening):
    ann, ben, liar = await gather(evening, ["Ann", "Ben", "Liar"], {"cup": "medley"})
    lies(liar, card=lambda card: replace(card, votes=replace(card.votes, opened=())))
    ben.me.vote("team")
    liar.me.vote("tiny")
    await asyncio.sleep(1)
    ann.me.start()
    ann.me.vote("tiny")
    assert "have been counted" in log(ann.me) and not ann.me.screen().briefing
    await asyncio.sleep(DOUBT_MS / 1000 + 1)
    assert cup(ben.me).next_up == "Team. Votes: Team 1."


@simulated
async def test_a_table_that_starts_by_itself_waits_for_its_ballot(evening):
    ann = await evening.host("Ann", {"cup": "medley", "players": 2})
    ann.me.vote("team")
    ben = await evening.join("Ben")
    await asyncio.sleep(5)
    assert cup(ben.me).ballot.awaited == ("Ben",) and not ben.me.screen().briefing
    ben.me.vote("team")
    assert (await evening.until(lambda: ben.me.screen().briefing)).game == "team"


@pytest.mark.parametrize("killed", ["", "Ann", "Ben"])
@pytest.mark.parametrize("between_legs", [False, True])
@simulated
async def test_players_with_no_screen_play_a_whole_cup_across_a_kill(evening, killed, between_legs):
    ann = await evening.host("Ann", {"cup": "tour", "players": 2, "grace_s": 20}, pace_s=0.3, **AUTO)
    ben = await evening.laptop("Ben").join(pace_s=0.3, **AUTO)
    if laptop := evening.laptops.get(killed):
        while len(laptop.seen("end" if between_legs else "start")) < 2 - between_legs:
            await asyncio.sleep(0.001)
        laptop.kill()
        await asyncio.sleep(8)
        await laptop.resume()
    endings = await asyncio.wait_for(asyncio.gather(ann.table.finished(), ben.table.finished()), 100)
    assert all(ending.ok for ending in endings) and ann.events[-1] == ben.events[-1]
    assert (ann.events[-1]["event"], ann.events[-1]["games"]) == ("cup", 3)
    assert all(None not in by_leg for _, _, by_leg in table(ann.me))
    assert [games for _, _, games in scores(ben.me).values()] == [3, 3]


@simulated
async def test_a_player_with_no_screen_leaves_when_the_cup_is_given_up(evening):
    ann = await evening.host("Ann", {"cup": "tour"})
    ben = await evening.join("Ben", **AUTO)
    await play_leg(evening, [ann.me])
    assert not ben.shell.ending.done()
    ann.me.pick_game("tiny")
    ending = await asyncio.wait_for(ben.table.finished(), 5)
    assert (ending.ok, ending.lines[-1], cup(ann.me)) == (False, "The cup was given up.", None)


@simulated
async def test_only_the_organiser_picks_a_cup_and_only_a_known_one(evening):
    ann, ben = await gather(evening, ["Ann", "Ben"])
    with pytest.raises(Refused, match="Ann is the organiser"):
        ben.me.pick_cup("tour")
    with pytest.raises(Refused, match="The cups are tour, trek, medley"):
        ann.me.pick_cup("cricket")


@simulated
async def test_no_two_seats_have_one_colour_and_a_regular_gets_theirs_again(evening):
    ann, ben = await gather(evening, ["Ann", "Ben"], {"rivals": {"bot": 1}})
    cy = ann.phone("Cy")
    cy.set_colour(0)
    await asyncio.sleep(1)
    ben.me.set_colour(0)
    ben.me.set_colour(12)
    assert "Cy has that colour" in log(ben.me) and "no such colour" in log(ben.me)
    await play_leg(evening, [ann.me, ben.me, cy])
    assert [seat.colour for seat in playing(ben.me).seats] == [2, 1, 0, 3]
    await ann.table.close(for_good=True)
    await ben.table.close(for_good=True)
    await evening.host("Ann")
    assert people(ann.phone("CY"))["Cy"].colour == 0


@simulated
async def test_whoever_waits_for_a_seat_is_given_points_on_every_laptop(evening):
    ann, ben = await gather(evening, ["Ann", "Ben"], {"cup": "tour"})
    guests = [ann.me, ben.me, *(ben.phone(name) for name in ("Cy", "Di", "Ed"))]
    await asyncio.sleep(1)
    await play_leg(evening, guests[:4])
    guests[4].dismiss_result()
    await asyncio.sleep(1)
    seated = {person.name for person in lobby(ann.me).people if person.role == "playing"}
    assert "Ed" in seated and len(seated) == 4  # Who waits now depends on which laptop finished last.
    players = [
        each for each, name in zip(guests, ("Ann", "Ben", "Cy", "Di", "Ed"), strict=True) if name in seated
    ]
    for guest in guests:
        guest.dismiss_result()
    await begin(evening, ann.me, players)
    await play_out(evening, players)
    assert table(ann.me) == table(ben.me) and all(None not in by_leg for _, _, by_leg in table(ann.me))
    assert sorted(row.waited for row in cup(ann.me).standings) == [(), (), (), (0,), (1,)]
    check_cup(ann, count_games([ann, ben]))


def test_a_seventh_laptop_waits_while_phones_behind_it_take_the_seats():
    queue = [SimpleNamespace(who=n.Who(bytes([peer]), 0)) for peer in (0, 1, 2, 3, 4, 5, 6, 0, 6, 5)]
    seated = first_in_line(n.Plan("tiny", 1, max_seats=12), queue)
    assert [each.who.key[0] for each in seated] == [0, 1, 2, 3, 4, 5, 0, 5]
