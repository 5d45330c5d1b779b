"""Two running peers with one key."""

import asyncio

import pytest
from msgspec.structs import replace

from fairtable.net import errors, limits
from fairtable.net.twins import Twins
from tests.net.peers import identities, talk, until
from tests.said import raises_saying


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    """A busy machine is not taken for a dead one."""
    monkeypatch.setattr(limits, "PROBE_S", 30)
    monkeypatch.setattr(limits, "FIRST_ROUND_S", 30)


async def pair(peer, order=1, code=None):
    ann, cy = map(peer, identities(2)[::order])
    ann.mesh.set_sitting(b"Ann's evening")
    await ann.mesh.open(code)
    await cy.mesh.join(ann.mesh.addresses, code)
    await talk(ann, cy)
    return ann, cy


@pytest.mark.parametrize("code", [None, "plum teapot"])
@pytest.mark.parametrize("order", [1, -1])
async def test_the_second_is_told_by_the_first_or_by_its_neighbour_and_no_link_moves(peer, order, code):
    ann, cy = await pair(peer, order, code)
    for door in (ann, cy):
        twin = peer(ann.identity)
        with pytest.raises(errors.SharedKey) as raised:
            await twin.mesh.join(door.mesh.addresses, code)
        assert (raised.value.sitting, twin.changes) == (b"Ann's evening", [])
    await talk(ann, cy)
    assert (ann.changes, cy.changes) == ([("linked", cy.key)], [("linked", ann.key)])


@pytest.mark.parametrize("order", [1, -1])
async def test_of_two_that_dial_at_once_exactly_one_is_told(peer, order):
    ann, cy = map(peer, identities(2)[::order])
    await cy.mesh.open()
    joins = (each.mesh.join(cy.mesh.addresses) for each in (ann, peer(ann.identity)))
    outcomes = await asyncio.gather(*joins, return_exceptions=True)
    assert {type(outcome) for outcome in outcomes} == {bytes, errors.SharedKey}
    assert cy.changes == [("linked", ann.key)]


async def test_a_twin_that_comes_back_with_the_same_ticket_is_told_before_it_starts(peer):
    ann, cy = await pair(peer)
    with pytest.raises(errors.SharedKey):
        await peer(ann.identity).mesh.reopen(ann.mesh.ticket)
    assert cy.changes == [("linked", ann.key)]


async def test_a_twin_that_hears_of_the_other_only_later_is_told_then(peer, monkeypatch):
    ann, cy = await pair(peer)
    monkeypatch.setattr(limits, "FIRST_ROUND_S", 0)
    twin = peer(ann.identity)
    await twin.mesh.reopen(ann.mesh.ticket)
    await until(lambda: twin.rebuffs)
    assert [(key, type(error)) for key, error in twin.rebuffs] == [(cy.key, errors.SharedKey)]


async def test_a_peer_that_restarts_does_not_wait_once_its_old_link_has_closed(peer):
    ann, cy = await pair(peer)
    old = ann.mesh._links.get(cy.key).connection
    old._on_frame = lambda _: None
    again = peer(ann.identity)
    joining = asyncio.create_task(again.mesh.join(cy.mesh.addresses))
    await until(lambda: cy.mesh._twins._asked)
    await ann.mesh.close()
    assert await joining == cy.key
    await talk(again, cy)


@pytest.mark.parametrize("lie", ["another key", "another run", "its own run", "another sitting"])
async def test_nobody_can_make_a_peer_give_up_its_key_with_a_false_twin(peer, monkeypatch, lie):
    ann, cy = await pair(peer)
    twin = peer(ann.identity)

    async def answer(_link, run):
        return {
            "another key": Twins(cy.identity).claim(run),
            "another run": replace(ann.mesh._twins.claim(b"earlier"), against=run),
            "its own run": twin.mesh._twins.claim(run),
            "another sitting": replace(ann.mesh._twins.claim(run), sitting=b"other"),
        }[lie]

    monkeypatch.setattr(cy.mesh._twins, "ask", answer)
    with raises_saying(errors.Unreachable, "did not answer as a table"):
        await twin.mesh.join(cy.mesh.addresses)
