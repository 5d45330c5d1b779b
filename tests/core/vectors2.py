"""Works out `protocol/vectors/game-2.json`. `python -m tests.core.vectors2` writes it."""

import json

from msgspec import structs

from fairtable import record
from fairtable.agree import messages as m
from fairtable.deal import group, shared_deck, shuffle_proof
from fairtable.deal import need as n
from fairtable.deal import parts as p
from fairtable.deal.position import Absence, Dice, Member, OwnDeck, Position, Slot
from fairtable.deal.version2.layout import narrow
from fairtable.deal.versions import seed_for
from fairtable.encoding import pack
from fairtable.keys import Identity
from fairtable.rules import Move
from fairtable.terms import Branch, Parent, Seat, Start, Terms
from tests.core import vectors

PATH = vectors.PATH.with_name("game-2.json")

SEEDS = vectors.SEED, bytes(range(64, 96))
FACES = 1, 2, 3


def work_out():
    identity = Identity(vectors.SIGNING_SECRET)
    keys = identity.key, Identity(bytes(range(96, 128))).key
    seats = Seat("Zoë", peer=0), Seat("Al", peer=1)
    terms = Terms(bytes(32), "example", 1, b"", keys, seats, max_steps=128, start=Start(2))
    seeds = [seed_for(terms, peer, secret) for peer, secret in enumerate(SEEDS)]
    seed, game = seeds[0], terms.id
    beacon = p.beacon(game, 1, [each.link(2) for each in seeds])
    deck = OwnDeck(
        1, 0, [*FACES], {i: Slot(i, mark) for i, mark in enumerate(seed.marks(1, seed._order(1, FACES)))}
    )
    position = Position(None, [Member(), Member(False)], 2, [1], beacon=beacon, next_card=3, next_deck=1)
    position.decks, position.dice, position.absences = [deck], Dice(beacon, 1, [0]), {1: Absence(0, [])}
    next_deck = seed.next_deck(position, 0, FACES)
    choice = structs.astuple(seed.choice(position, 0, Move((2,), (0,))))

    def signed(purpose, ballot, payload):
        return m.sign(identity, m.Body(purpose, game, 1, game, ballot, p.NO_SEAT, 0, pack(payload)))

    entry = m.Entry("play", None, (signed("part", 0, p.Share(seed.link(2))).signed,))
    vote = m.Vote(m.entry_hash(1, game, entry), m.state_hash(pack(narrow(position))))
    final = pack(m.Final(entry, (signed("vote", 0, vote).signed,)))
    parent = Parent(terms.nonce, terms.start_in_id, final, final)
    start = Start(2, Branch(vote.entry, 2, pack(narrow(position)), (0,), parent))
    branch = structs.replace(terms, nonce=b"\1" * 32, start=start)
    abandon = signed("abandon", 1, m.Abandon())
    return {
        "signing secret of peer 0": vectors.SIGNING_SECRET,
        "seeds": SEEDS,
        "terms": pack(terms),
        "game id": game,
        "beacon of step 1": beacon,
        "keys of its draws 1 and 2": [p.draw_key(beacon, number) for number in (1, 2)],
        "position": pack(narrow(position)),
        "state hash": vote.state,
        "parts of peer 0 at that position": {
            "sharing choice": pack(p.SharingChoice(*choice, seed.link(3))),
            "sealing choice": pack(p.SealingChoice(*choice, next_deck)),
            "showing on": pack(p.ShowingOn(seed.openings(position, [0, 1]), (1,), next_deck)),
        },
        "shared deck 1 of faces 1, 2, 3": shared(seeds),
        "abandon": {"body": abandon.signed.body, "id": abandon.id, "signature": abandon.signed.signature},
        "branch terms": pack(branch),
        "branch id": branch.id,
        "record, for its framing only": record.write(identity, terms, [final], [], {0: SEEDS[0]}),
    }


def shared(seeds):
    """Peer 0 keys and shuffles alone, and then peer 1 joins."""
    position = Position(None, [Member(), Member()])
    shared_deck.create(position, FACES)
    deck = position.shared_deck
    first = seeds[0].part(position, n.Keys(()))
    shared_deck.add_keys(position, deck, {0: first.key.points})
    before = shared_deck.being_mixed(position, deck)
    shuffled = seeds[0].part(position, n.NextShuffle(()))
    shared_deck.shuffle(position, deck, shuffled.ciphers)
    joining = seeds[1].part(position, n.Keys(()))
    shared_deck.add_keys(position, deck, {1: joining.key.points})
    return {
        "points": [group.card_point(face) for face in FACES],
        "generators 0 to 3": [shuffle_proof._generator(index) for index in range(4)],
        "key of peer 0": pack(first),
        "before the shuffle": before,
        "shuffle of peer 0": pack(shuffled),
        "key of peer 1, joining": pack(joining),
        "with its locks": shared_deck.being_mixed(position, deck),
    }


def as_json():
    return json.dumps(work_out(), indent=1, default=bytes.hex) + "\n"


if __name__ == "__main__":
    PATH.write_text(as_json(), encoding="utf-8")
