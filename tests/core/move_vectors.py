"""Works out `protocol/vectors/moves-3.json`. `python -m tests.core.move_vectors` writes it."""

import json

from fairtable.deal import group, own_deck
from fairtable.deal import need as n
from fairtable.deal import parts as p
from fairtable.deal.position import Member, Position
from fairtable.deal.seed import Seed
from fairtable.encoding import pack
from fairtable.keys import Identity
from fairtable.rules import Choose, Move
from fairtable.stream import Stream
from fairtable.terms import Seat, Start, Terms
from tests.core import vectors

PATH = vectors.PATH.with_name("moves-3.json")

BEACON = bytes(range(128, 160))
PERSON, BOT = range(2)


def work_out():
    key, seats = Identity(vectors.SIGNING_SECRET).key, (Seat("Zoë", peer=0), Seat("Rivet", "bot"))
    terms = Terms(bytes(32), "example", 1, b"", (key,), seats, max_steps=128, start=Start(3))
    seed, position = Seed(terms, 0, vectors.SEED), Position(None, [Member()], beacon=BEACON)

    blank = own_deck.create(position, terms, BOT, (1, 2, 3, 4))
    own_deck.turn_up(position, blank)
    turned_up = list(seed.faces(position, blank).values())

    (die,) = own_deck.create_dice(position, terms, PERSON, 1, 6)
    sealing = seed.part(position, n.Seals(()))
    own_deck.seal(position, position.deck_of(die), sealing.marks[0])
    own_deck.cut(position.deck_of(die), Stream(BEACON))

    move, commitments = Move("¡Hola!".encode()), n.Commitments((), Choose((PERSON,)))
    luck = seed.bot_stream(position, BOT)
    return {
        "seed": vectors.SEED,
        "game id": terms.id,
        "beacon": BEACON,
        "blank cards 0 to 3 of faces 1, 2, 3, 4, turned up in order": turned_up,
        "die of six sides, as deck 2": {
            "sealing": pack(sealing),
            "opening": pack(seed.openings(position, [die])[0]),
            "face after a cut by the beacon": seed.face(position, die),
        },
        "move of bytes by seat 0 at prompt 0": {
            "commit": pack(seed.sealed(position, commitments, PERSON, move)),
            "choice, as made by a timer": pack(p.Unchosen(True, seed.choice(position, PERSON, move))),
        },
        "hidden bot of seat 1 at prompt 0, with a nil game: below(1000) thrice": [
            luck.below(1000) for _ in range(3)
        ],
        "point of mixed order": group.MIXED_ORDER_POINT,
    }


def as_json():
    return json.dumps(work_out(), indent=1, default=bytes.hex) + "\n"


if __name__ == "__main__":
    PATH.write_text(as_json(), encoding="utf-8")
