"""A party of twelve on phones' sockets, with a laptop killed in the middle of each thing that they play."""

import asyncio

import pytest

from lanrace.games import playable
from tests.lan.phones import eventually, play_out, play_until, seats, start
from tests.web.sockets import asked

pytestmark = [pytest.mark.slow, pytest.mark.timeout(600)]

NAMES = ("Ann", "Ben", "Cy", "Di", "Eve", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lou")
SHORT_RACE = ("carts", "--track", "market-dash", "--laps", 1, "--timer", 0, "--grace", 120)
SHORT_OPTIONS = {"doodle": {"rounds": "1"}, "carts": {"laps": "1"}}


class Party:
    def __init__(self, laptops, connect):
        self._laptops, self._connect = laptops, connect
        self.phones = []

    async def gather(self):
        await self._laptops[0].serve("host", *SHORT_RACE)
        await asyncio.gather(*(laptop.serve("join") for laptop in self._laptops[1:]))
        for number, name in enumerate(NAMES):
            self.phones.append(await self._connect(self._laptops[number % len(self._laptops)], name))
        await self.all_see(lambda screen: len(screen["lobby"]["people"]) == len(NAMES))

    async def all_see(self, wanted):
        await eventually(lambda: all(wanted(each.now) for each in self.phones), self.phones)

    async def organiser(self):
        return await eventually(lambda: next((p for p in self.phones if p.now["lobby"]["yours"]), None))

    async def play(self, *, with_a_kill):
        """The game that the lobby shows, at its shortest. Returns its fingerprint."""
        organiser = await self.organiser()
        for name, value in SHORT_OPTIONS.get(organiser.now["lobby"]["game"], {}).items():
            await organiser.send("option", name=name, value=value)
            await organiser.sees(
                lambda screen, wanted=(name, value): wanted in screen["lobby"]["values"].items()
            )
        for screen in await start(*self.phones):
            assert sorted(seats(screen)) == sorted(NAMES)
        if with_a_kill:
            await self._play_a_little()
            await self._kill_and_resume()
        await play_out(*self.phones)
        (fingerprint,) = {each.now["result"]["fingerprint"] for each in self.phones}
        return fingerprint

    async def _play_a_little(self):
        def question():
            playing = self.phones[0].now["playing"]
            return asked(self.phones[0].now) and (
                playing["question"] if playing["race"] is None else playing["race"],
            )

        first = await eventually(question, self.phones)
        await play_until(lambda: question() not in (False, first), self.phones)

    async def _kill_and_resume(self):
        (laptop := self._laptops[0]).kill()
        await laptop.serve("resume")
        for number in range(0, len(NAMES), len(self._laptops)):
            self.phones[number] = await self._connect(laptop, token=self.phones[number].token)
            assert not self.phones[number].now["result"]


@pytest.mark.parametrize("count", [1, 3])
async def test_twelve_finish_a_race_a_game_of_throttle_and_a_medley(laptops, phone, tmp_path, count):
    party = Party(laptops[:count], phone)
    await party.gather()
    played = [await party.play(with_a_kill=True)]

    await (await party.organiser()).send("pick", game="throttle")
    await party.all_see(lambda screen: screen["lobby"]["game"] == "throttle")
    played.append(await party.play(with_a_kill=True))

    await (await party.organiser()).send("cup", name="medley")
    for leg in range(sum(game.max_seats >= len(NAMES) for game in playable().values())):
        await party.all_see(
            lambda screen, leg=leg: (cup := screen["lobby"]["cup"]) and len(cup["played"]) == leg
        )
        for each in party.phones:
            if ballot := each.now["lobby"]["cup"]["ballot"]:
                await each.send("vote", game=ballot["choices"][0]["game"])
        await party.all_see(lambda screen: screen["lobby"]["cup"]["next_up"])
        played.append(await party.play(with_a_kill=leg == 1))
    await party.all_see(lambda screen: screen["lobby"]["cup"]["over"])

    lobbies = [each.now["lobby"] for each in party.phones]
    podiums = [[(row["name"], row["by_leg"]) for row in lobby["cup"]["standings"]] for lobby in lobbies]
    assert all(podium == podiums[0] for podium in podiums)
    assert all(lobby["scores"] == lobbies[0]["scores"] for lobby in lobbies)
    assert {row["name"]: row["games"] for row in lobbies[0]["scores"]} == dict.fromkeys(NAMES, len(played))

    verdicts = []
    for laptop, guest in zip(laptops[:count], party.phones, strict=False):
        for game in (await guest.ask("history"))["games"]:
            (path := tmp_path / f"{laptop.name}-{game['id']}.record").write_bytes(
                await guest.record(game["id"])
            )
            verdicts.append((await laptop.read("verify", path)).wait_for("verdict"))
    assert all(verdict["ok"] and verdict["complete"] for verdict in verdicts)
    assert sorted(verdict["fingerprint"] for verdict in verdicts) == sorted(played * count)
