"""People who come and go over an evening, with real processes and phones' sockets."""

import pytest

from tests.lan.phones import Laptop, play_a_game, seats, start
from tests.web.sockets import asked

pytestmark = pytest.mark.slow

MAZES = ("throttle", "--timer", 0, "--bots", 1, "--level", "hard")


async def play_mazes(*pages):
    await play_a_game(*pages)
    return (await pages[0].sees(lambda screen: screen["lobby"]["scores"]))["lobby"]


async def test_the_only_laptop_is_killed_between_games_and_then_in_a_pause(laptops, phone):
    laptop = laptops[0]
    squatter = await Laptop("Squatter", laptop.host, laptop.folder.parent).serve("host", "--no-discovery")
    link = (await laptop.serve("host", *MAZES)).url
    ann, ben = await phone(laptop, "Ann"), await phone(laptop, "Ben")
    before = await play_mazes(ann, ben)
    assert all(score["points"] for score in before["scores"])
    squatter.kill()  # The usual port is free again, and is not the one to come back to.
    laptop.kill()
    assert (await laptop.serve("resume")).url == link
    ann, ben = await phone(laptop, token=ann.token), await phone(laptop, token=ben.token)
    after = (await ann.sees(lambda screen: all(p["present"] for p in screen["lobby"]["people"])))["lobby"]
    assert [after[name] for name in ("table", "addresses", "people", "scores")] == [
        before[name] for name in ("table", "addresses", "people", "scores")
    ]

    await ann.send("pick", game="carts")
    await ann.send("timer", timer_s=30)
    await start(ann, ben)
    await ben.send("pause", on=True)
    await ann.sees(lambda screen: screen["playing"]["pause"])
    laptop.kill()
    assert (await laptop.serve("resume")).url == link
    ann = await phone(laptop, token=ann.token)
    paused = (await ann.sees(asked))["playing"]
    assert (paused["pause"], paused["timer_ms"]) == ("Ben paused the table.", None)
    await ann.send("pause", on=False)
    await ann.sees(lambda screen: screen["playing"]["timer_ms"] and not screen["playing"]["pause"])


async def test_a_pause_outlasts_nobody_and_those_who_queue_play_when_the_players_leave(laptops, phone):
    laptop = await laptops[0].serve("host", "carts", "--timer", 0)
    ann, ben = await phone(laptop, "Ann"), await phone(laptop, "Ben")
    await start(ann, ben)
    cat, dan = await phone(laptop, "Cat"), await phone(laptop, "Dan")
    await ben.send("pause", on=True)
    await cat.sees(lambda screen: screen["playing"]["pause"] and not screen["playing"]["can_unpause"])
    await ben.socket.close()
    await cat.sees(lambda screen: screen["playing"]["can_unpause"], 30)
    await cat.send("pause", on=False)
    await ann.sees(lambda screen: not screen["playing"]["pause"])

    ben = await phone(laptop, token=ben.token)
    await ben.send("pause", on=True)
    await cat.sees(lambda screen: screen["playing"]["pause"])
    await ben.send("leave")
    await cat.sees(lambda screen: not screen["playing"]["pause"], 30)
    await ann.send("leave")
    assert seats((await start(cat, dan))[0]) == ["Cat", "Dan"]


async def test_a_closed_phone_is_left_out_and_the_role_moves_to_another_laptops_guest(laptops, phone):
    one = await laptops[0].serve("host", *MAZES)
    two = await laptops[1].serve("join")
    ann = await phone(one, "Ann")
    earned = (await play_mazes(ann))["scores"]
    ben = await phone(two, "Ben")
    await ben.sees(lambda screen: screen["lobby"]["organiser"] == "Ann" and not screen["lobby"]["yours"])
    await ann.socket.close()
    await ben.sees(lambda screen: screen["lobby"]["organiser"] == "Ben", 30)
    assert seats((await start(ben))[0]) == ["Ben", "Sprocket"]
    ann = await phone(one, token=ann.token)
    lobby = (await ann.sees(lambda screen: screen["lobby"]["organiser"] == "Ben"))["lobby"]
    assert [person["name"] for person in lobby["people"] if person["you"]] == ["Ann"]
    assert earned[0] in lobby["scores"] and earned[0]["points"]
