"""A machine that really cheats, and one that really goes wrong, at a table of three over loopback."""

import re
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from fairtable.deal.parts import Unchosen
from fairtable.keys import Identity
from fairtable.match import Match
from fairtable.node import held_game
from fairtable.rules import Move
from lanrace.terminal.environment import Environment
from lanrace.terminal.run import run_table
from tests.core.cheats import Cheat
from tests.table.party import Party, log, marks, playing, result, until
from tests.terminal.driver import terminal


@pytest.fixture
async def party(tmp_path, monkeypatch):
    party = Party(tmp_path, monkeypatch)
    yield party
    await party.close()


def rig(monkeypatch, identity, scheme):
    """Let a scheme hold the pen of the second machine to sit down."""
    node = SimpleNamespace(match_type=Match, identity=identity, index=1)
    Cheat(SimpleNamespace(nodes=[None, node]), 1, scheme)

    def match(terms, rules, own, *more):
        return (node.match_type if own.key == identity.key else Match)(terms, rules, own, *more)

    monkeypatch.setattr(held_game, "Match", match)


async def test_a_cheat_is_named_on_every_screen_and_in_the_result(party, monkeypatch):
    def open_another_plan(cheat, purpose, ballot, seat, choice):
        if purpose != "part" or cheat.kind != "reveal":
            return False
        choice = choice.part if isinstance(choice, Unchosen) else choice
        gear, *rest = choice.move.action
        return cheat.say(purpose, 0, seat, replace(choice, move=Move((gear + 1, *rest), choice.move.cards)))

    rig(monkeypatch, Identity(party.home("Ben").secret), open_another_plan)
    ann, ben, cat = await party.game(["Ann", "Ben", "Cat"], grace_s=600)
    wes = await party.watch("Wes", cat)
    guests = [ann.local, cat.local, wes.local, cat.seat_phone("Pip"), cat.spectator()]
    await until(lambda: all(playing(guest) for guest in guests))
    async with terminal(run_table(Environment(party.home("Ann")), ann), 40, 24) as term:
        ben.local.rest()
        cat.local.rest()
        await term.until("Pick 1 card")
        await term.press("1", "space")
        await term.until("The machine of Ben was caught cheating")
        await until(lambda: all(marks(guest)[1] == "bot, cheated" for guest in guests))
        assert all("opened a different move" in log(guest) for guest in guests)
        assert [party.seen(name, "cheat")[0]["seat"] for name in ("Ann", "Cat", "Wes")] == [1, 1, 1]
        ann.local.rest()
        await term.until("✗ cheated")
        assert term.shows("This game does not check out.") and term.shows("Ben was caught cheating")
        for guest in guests:
            checks = {place.name: place.check for place in (await result(guest)).places}
            assert checks == {"Ann": "checked", "Ben": "cheated", "Cat": "checked"}


async def test_a_machine_whose_rules_differ_is_no_cheat_and_both_states_are_saved(party):
    ann, ben, cat = await party.game(["Ann", "Ben", "Cat"], grace_s=600)
    rules = ben._shell.sessions.current.shown.kit.rules
    apply = rules.apply

    def apply_with_a_leak(state, answer):
        events = apply(state, answer)
        state.carts[1].boiler = 2
        return events

    rules.apply = apply_with_a_leak
    for table in (ann, ben, cat):
        table.local.rest()
    for name, table in (("Ann", ann), ("Cat", cat)):
        await until(lambda table=table: "The state of Ben first differs at" in log(table.local))
        assert re.search(r"carts\[1]\.boiler: [56] here, 2 there", log(table.local)), log(table.local)
        assert len({path.read_bytes() for path in party.home(name).folder.glob("*/*.msgpack")}) >= 2
        await until(lambda table=table: marks(table.local)[1] == "bot, out of step")
        assert not party.seen(name, "cheat")
