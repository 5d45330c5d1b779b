"""Every laptop has one answer for tonight's scores, the cup and the league, whatever befell it."""

import asyncio

import pytest

from tests.lan.phones import eventually, play_a_game, play_out, play_until, start

pytestmark = pytest.mark.slow

BRISK = ("--timer", 0, "--grace", 4)
SPRINT = ("carts", "--track", "millpond", "--laps", 1, *BRISK)


async def gather(laptops, phone, *options):
    """Ann, Ben and Cy, each on a laptop of their own."""
    await laptops[0].serve("host", *options)
    await asyncio.gather(*(laptop.serve("join") for laptop in laptops[1:]))
    names = zip(laptops, ("Ann", "Ben", "Cy"), strict=False)
    phones = [await phone(laptop, name, beside=True) for laptop, name in names]
    await eventually(lambda: all(len(each.now["lobby"]["people"]) == len(phones) for each in phones), phones)
    return phones


def scores(phone):
    return {row["name"]: (row["points"], row["games"]) for row in phone.now["lobby"]["scores"]}


def standings(phone):
    cup = phone.now["lobby"]["cup"]
    return cup and {row["name"]: row["by_leg"] for row in cup["standings"]}


async def league(phone):
    divisions = (await phone.ask("league"))["divisions"]
    rows = [row for division in divisions for row in division["ratings"]]
    return {row["name"]: (row["games"], row["wins"], row["rating"]) for row in rows}


async def one_league(phones, games):
    """Wait until all have the same scores, cup and league, with so many games for each name."""
    async with asyncio.timeout(60):
        while True:
            answers = [(await league(each), scores(each), standings(each)) for each in phones]
            counts = {name: row[0] for name, row in answers[0][0].items()}
            if counts == games and all(each == answers[0] for each in answers):
                assert not any(each.now["lobby"]["warnings"] for each in phones), phones
                return


def near_the_flag(phone):
    playing = phone.now["playing"]
    board = playing["scene"]["board"]
    return board["carts"][playing["seat"]]["pos"] >= 0.7 * len(board["circuit"]["points"])


async def test_a_cup_goes_on_whatever_a_laptop_did_while_it_was_cut_off(lan, laptops, phone):
    ann, ben = phones = await gather(laptops[:2], phone, "--cup", "grand-prix", *BRISK)
    phones.append(await phone(laptops[0], "Di"))
    await play_a_game(*phones)
    await one_league(phones, {"Ann": 1, "Ben": 1, "Di": 1})
    before = standings(ann)
    assert sorted(before.values()) == [[1], [2], [3]]

    lan.unplug(2)
    await ben.sees(lambda screen: screen["lobby"]["yours"])
    await ben.send("pick", game="throttle")
    await ben.send("rivals", rivals=[{"kind": "bot", "level": "easy"}])
    await ben.sees(lambda screen: screen["lobby"]["rivals"] and not screen["lobby"]["cup"])
    lan.heal()

    await ben.sees(lambda screen: any("larger side" in line["text"] for line in screen["log"]))
    await eventually(lambda: all(standings(each) == before for each in phones), phones)
    for screen in await start(*phones):
        assert (screen["playing"]["game"], len(screen["playing"]["seats"])) == ("carts", 3)
        assert screen["lobby"]["cup"]["progress"] == "Game 2 of 4"


async def test_a_laptop_killed_late_in_a_race_has_the_same_result_once_it_resumes(laptops, phone):
    ann, ben, cy = phones = await gather(laptops, phone, "--cup", "grand-prix", *BRISK)
    await start(*phones)
    await play_until(lambda: near_the_flag(cy), phones)
    laptops[2].kill()
    await play_out(ann, ben)
    cy = await phone(await laptops[2].serve("resume"), token=cy.token)
    await one_league([ann, ben, cy], {"Ann": 1, "Ben": 1, "Cy": 1})
    (points,) = standings(ann)["Cy"]
    assert points and scores(ann)["Cy"] == (points, 1)


async def test_a_laptop_two_games_late_gets_its_result_and_a_script_alone_says_why_it_stops(
    lan, laptops, phone
):
    ann, ben, cy = await gather(laptops, phone, *SPRINT)
    di = await phone(laptops[0], "Di")
    await start(ann, ben, cy, di)
    laptops[2].kill()
    lan.unplug(3)
    alone = laptops[2].run("resume", "--auto")
    await play_out(ann, ben, di)
    for _ in range(2):
        await play_a_game(ann, ben, di)
    assert await asyncio.to_thread(alone.exit_status) == 1
    assert "Nobody else from that game is at the table" in alone.stderr

    lan.heal()
    cy = await phone(await laptops[2].serve("resume"), token=cy.token)
    await one_league([ann, ben, cy], {"Ann": 3, "Ben": 3, "Di": 3})
    assert len((await cy.ask("history"))["games"]) == 3
    await cy.sees(lambda screen: not screen["playing"] or screen["result"])


async def test_a_laptop_whose_only_guest_sits_a_game_out_has_the_same_league(laptops, phone):
    ann, ben = await gather(laptops[:2], phone, *SPRINT)
    di = await phone(laptops[0], "Di")
    await ben.send("watch", on=True)
    await ann.sees(lambda screen: any(each["role"] == "watching" for each in screen["lobby"]["people"]))
    await play_a_game(ann, di)
    await one_league([ann, ben], {"Ann": 1, "Di": 1})
