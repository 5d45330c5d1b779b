import dataclasses

import pytest

from fairtable.net import errors, limits
from fairtable.net.discovery import ask
from fairtable.net.table import Advert, IncompatiblePeer
from lanrace.words.reasons import explained
from tests.net.peers import LOOPBACK, talk, until
from tests.said import raises_saying


def speaking(step, release=(7, 0)):
    return dataclasses.replace(LOOPBACK, protocol=LOOPBACK.protocol + step, release=release)


@pytest.mark.parametrize("release", [(0, 0, 1), (99,)])
async def test_the_release_number_decides_nothing(peer, release):
    ann, bob = peer(), peer(settings=speaking(0, release))
    await ann.mesh.open()
    await bob.mesh.join(ann.mesh.addresses)
    await talk(ann, bob)
    assert ann.mesh.status.incompatible_peers == ()


@pytest.mark.parametrize(
    ("step", "advice"), [(-1, "Ask the players at that table"), (1, "Upgrade this machine")]
)
async def test_both_sides_learn_who_is_behind_before_a_code_is_asked_for(peer, step, advice):
    ann = peer(settings=speaking(2 + step, (1, 2, 0)))
    told = []
    ann.mesh.status_changed = lambda: told.append(ann.mesh.status.incompatible_peers)
    await ann.mesh.open("purple otter")
    with raises_saying(errors.OtherVersion, rf"runs version 1\.2\.0.* 7\.0\.\n{advice}.*in a browser"):
        await peer(settings=speaking(2)).mesh.join(ann.mesh.addresses)
    await until(lambda: told)
    assert told == [(IncompatiblePeer("127.0.0.1", "7.0", older=step > 0),)]
    assert ann.changes == []


async def test_a_table_of_another_protocol_is_listed_by_its_name(peer):
    ann = peer()
    await ann.mesh.open()
    ann.mesh.set_advert(Advert("Ann's table"))
    found = await ask(ann.mesh.addresses, speaking(1))
    assert found.advert.name == "Ann's table"
    assert "Ask the players at that table to upgrade" in explained(found.mismatch)


@pytest.mark.parametrize("upgrades", [True, False])
async def test_an_incompatible_peer_is_forgotten_once_it_links_or_has_long_gone(peer, monkeypatch, upgrades):
    monkeypatch.setattr(limits, "INCOMPATIBLE_PEER_SHOWN_S", 1000 if upgrades else 0)
    ann, told = peer(), []
    ann.mesh.status_changed = lambda: told.append(len(ann.mesh.status.incompatible_peers))
    await ann.mesh.open()
    await ask(ann.mesh.addresses, speaking(1))
    await until(lambda: told)
    if upgrades:
        await peer().mesh.join(ann.mesh.addresses)
    await until(lambda: told == [1, 0])
