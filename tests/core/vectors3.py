"""Works out `protocol/vectors/game-3.json`. `python -m tests.core.vectors3` writes it."""

import json

from msgspec import structs

from fairtable.agree.step import Step
from fairtable.deal import parts as p
from fairtable.deal.position import Position
from fairtable.deal.referee import Referee
from fairtable.deal.seed import Seed
from fairtable.encoding import pack
from fairtable.keys import Identity
from fairtable.terms import Cup, Fork, Occasion, Seat, SeatedPerson, Start, Terms
from tests.core import medley, vectors
from tests.core.vectors2 import FACES, SEEDS

PATH = vectors.PATH.with_name("game-3.json")


def work_out():
    keys = Identity(vectors.SIGNING_SECRET).key, Identity(bytes(range(96, 128))).key
    people = SeatedPerson(b"z" * 16), SeatedPerson(b"a" * 16)
    cup = Cup("tour", b"c" * 32, 2)
    occasion = Occasion(b"t" * 16, bytes(32), 7, people, {"laps": "2"}, "", cup, (b"l" * 32,))
    seats = Seat("Zoë", peer=0), Seat("Al", peer=1)
    terms = Terms(bytes(32), "example", 1, b"", keys, seats, max_steps=128, start=Start(occasion=occasion))
    forks = Fork(terms.nonce, 0, terms.id, (0,)), Fork(b"\1" * 32, 5, b"e" * 32, (0, 1))
    grandchild = structs.replace(terms, nonce=b"\2" * 32, start=Start(occasion=occasion, forks=forks))
    seeds = [Seed(grandchild, peer, secret) for peer, secret in enumerate(SEEDS)]
    beacon = p.beacon(terms.id, 1, [seed.link(1) for seed in seeds])
    first = Step.first(Referee(terms, medley.Medley(2)))
    return {
        "seeds": SEEDS,
        "terms": pack(terms),
        "game id": terms.id,
        "terms of a branch of a branch": pack(grandchild),
        "its id, its parent's and its root": [grandchild.id, grandchild.parent_id, grandchild.root],
        "seed hash of peer 0, in each of them": p.seed_hash(terms.id, 0, SEEDS[0]),
        "beacon of roll 1": beacon,
        "key of the first draw of seat 1": p.draw_key(p.seat_beacon(beacon, 1), 1),
        "deck of faces 1, 2, 3 that seat 0 seals ahead": pack(
            seeds[0].next_deck(Position(None, []), 0, FACES)
        ),
        "first position of a small game": first.encoded,
        "that position once peer 0 has branched": first.branched(grandchild.parent_id, (0,)).encoded,
    }


def as_json():
    return json.dumps(work_out(), indent=1, default=bytes.hex) + "\n"


if __name__ == "__main__":
    PATH.write_text(as_json(), encoding="utf-8")
