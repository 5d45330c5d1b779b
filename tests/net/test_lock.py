import asyncio

import msgspec
import pytest

from fairtable.net import errors, limits
from fairtable.net.connection import Connection
from fairtable.net.discovery import ask
from fairtable.net.lock import spoken
from fairtable.net.table import Advert
from tests.net.peers import LOOPBACK, talk
from tests.said import raises_saying


@pytest.fixture
async def ann(peer):
    opener = peer()
    await opener.mesh.open("Purple Otter")
    opener.mesh.set_advert(Advert("Annabel's table", "paradox", 4, True))
    return opener


@pytest.mark.parametrize(
    "typed",
    [
        "café crème",
        "CAFÉ CRÈME",
        " café\tcrème\n",
        "café-crème",
        "cafécrème",
        "cafe\u0301\u00a0crème\u200b",
        "ｃafé_crème",
    ],
)
def test_a_code_reads_the_same_however_it_is_typed(typed):
    assert spoken(typed) == "cafécrème".encode()


async def test_a_code_of_nothing_locks_no_table(peer):
    with raises_saying(errors.CodeNeeded, "empty"):
        await peer().mesh.open(" - ")


async def test_a_ticket_that_has_lost_its_secret_opens_no_door(peer, ann):
    with raises_saying(errors.CodeNeeded, "damaged"):
        await peer().mesh.reopen(msgspec.structs.replace(ann.mesh.ticket, secret=b""))


async def test_a_joiner_can_try_again_until_the_code_is_right(peer, ann):
    bob = peer()
    with pytest.raises(errors.CodeNeeded):
        await bob.mesh.join(ann.mesh.addresses)
    with pytest.raises(errors.WrongCode):
        await bob.mesh.join(ann.mesh.addresses, "purple badger")
    assert ann.changes == []
    await bob.mesh.join(ann.mesh.addresses, "purpleotter ")
    await talk(ann, bob)


async def test_a_joiner_with_a_code_is_not_let_into_an_open_table(peer):
    impostor = peer()
    await impostor.mesh.open()
    with pytest.raises(errors.NotLocked):
        await peer().mesh.join(impostor.mesh.addresses, "purple otter")
    assert impostor.changes == []


async def test_without_the_code_nothing_of_the_game_or_its_players_is_sent(peer, ann, monkeypatch):
    sent, send = [], Connection.send
    monkeypatch.setattr(Connection, "send", lambda self, body: (sent.append(body), send(self, body)))
    found = await ask(ann.mesh.addresses, LOOPBACK)
    assert found.locked
    assert found.advert == Advert(f"Locked table {found.table_id[:2].hex().upper()}")
    with pytest.raises(errors.WrongCode):
        await peer().mesh.join(ann.mesh.addresses, "purple badger")
    traffic = b"".join(sent)
    assert b"challenge" in traffic
    assert not any(
        private in traffic for private in (b"Annabel", b"paradox", ann.key, ann.mesh.ticket.secret)
    )


async def test_guesses_run_out_even_side_by_side_but_members_still_return(peer, ann):
    bob = peer()
    await bob.mesh.join(ann.mesh.addresses, "purple otter")
    await bob.mesh.close()
    tries = [
        peer().mesh.join(ann.mesh.addresses, f"guess {n}") for n in range(limits.GUESS_BURST_PER_HOST + 3)
    ]
    outcomes = [type(error) for error in await asyncio.gather(*tries, return_exceptions=True)]
    assert outcomes.count(errors.WrongCode) == limits.GUESS_BURST_PER_HOST
    assert outcomes.count(errors.TooManyGuesses) == 3
    with pytest.raises(errors.TooManyGuesses):
        await peer().mesh.join(ann.mesh.addresses, "purple otter")
    again = peer(bob.identity)
    await again.mesh.reopen(bob.mesh.ticket)
    await talk(ann, again)


async def test_a_wrong_code_costs_one_guess_however_many_addresses_answer(peer, ann):
    bob = peer()
    await bob.mesh.join(ann.mesh.addresses, "purple otter")
    with pytest.raises(errors.WrongCode):
        await peer().mesh.join([*ann.mesh.addresses, *bob.mesh.addresses], "purple badger")
    left = sum(one.mesh._guesses.take("127.0.0.1") for one in (ann, bob) for _ in range(20))
    assert left == 2 * limits.GUESS_BURST_PER_HOST - 1
