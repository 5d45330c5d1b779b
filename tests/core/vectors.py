"""Works out `protocol/vectors/game.json`, which is of protocol 1 and never changes."""

import json
from pathlib import Path

from fairtable import record
from fairtable.agree import messages as m
from fairtable.deal import group, shared_deck
from fairtable.deal import need as n
from fairtable.deal import parts as p
from fairtable.deal.position import Member, OwnDeck, Position, Slot
from fairtable.deal.version1 import blinds, layout
from fairtable.deal.version1.seed import Version1Seed
from fairtable.encoding import digest, pack
from fairtable.keys import Identity
from fairtable.rules import Move
from fairtable.stream import Stream
from fairtable.terms import Seat, Terms
from fairtable.words import fingerprint_words

PATH = Path(__file__).parents[2] / "protocol" / "vectors" / "game.json"

SIGNING_SECRET = bytes(range(32))
SEED = bytes(range(32, 64))


def work_out():
    identity = Identity(SIGNING_SECRET)
    terms = Terms(
        bytes(32), "example", 1, b"", (identity.key,), (Seat("Zoë", peer=0),), max_steps=128, start=None
    )
    game, seed, move = terms.id, Version1Seed(terms, 0, SEED), Move((2,), (0,))
    position = Position(
        None, [Member()], decks=[OwnDeck(1, 0, [1, 2, 3], dict.fromkeys(range(3), Slot()), True)]
    )
    frozen = pack(layout.narrow(position))
    enrol = seed.part(position, n.Enrolments(()))
    salt = seed.choice_salt(0, 0, move)

    def signed(purpose, ballot, payload, seat=p.NO_SEAT):
        return m.sign(identity, m.Body(purpose, game, 0, game, ballot, seat, 0, pack(payload)))

    part = signed("part", 0, enrol)
    entry = m.Entry("play", None, (part.signed,))
    entry_hash = m.entry_hash(0, game, entry)
    vote = signed("vote", 0, m.Vote(entry_hash, m.state_hash(frozen)))
    promise = signed("promise", 1, m.Promise(entry))
    messages = [
        part,
        vote,
        promise,
        signed("propose", 1, m.Proposal(entry, ((0, promise.id),), ())),
        signed("complain", 1, m.Complaint("left"), seat=0),
        signed("beat", 1, m.Beat("stay")),
    ]
    final = pack(m.Final(entry, (vote.signed,)))
    stream, token = Stream(SEED), digest("bots", bytes(32), None, [1])
    return {
        "signing secret": SIGNING_SECRET,
        "key": identity.key,
        "seed": SEED,
        "terms": pack(terms),
        "game id": game,
        "stream of the seed": {
            "bounds": (bounds := [1, 6, 54, 3 << 30, 3 << 30, 3 << 30, 1 << 32]),
            "draws": [stream.below(bound) for bound in bounds],
            "then 0 to 9 shuffled": stream.shuffled(range(10)),
        },
        "seed hash": enrol.seed_hash,
        "links 0, 1, 2 and 128": [seed.link(index) for index in (0, 1, 2, 128)],
        "beacon of step 1": p.beacon(game, 1, [seed.link(2)]),
        "own deck 1 of faces 1, 2, 3": {
            "order": seed._order(1, [1, 2, 3]),
            "salts": [seed._derive("card salt", 1, index) for index in range(3)],
            "marks": seed.part(position, n.Seals(())).marks[0],
        },
        "choice of seat 0 at prompt 0": {
            "move": pack(move),
            "salt": salt,
            "mark": p.choice_mark(game, 0, 0, move, salt),
        },
        "shared deck 1 of faces 1, 2, 3": shared(seed),
        "bot key of seat 1 alone, with a zero beacon and a nil game": digest("bot", token, 1),
        "position": frozen,
        "state hash": m.state_hash(frozen),
        "entry": pack(entry),
        "entry hash": entry_hash,
        "fingerprint words": fingerprint_words(entry_hash),
        "messages": {
            it.body.purpose: {"body": it.signed.body, "id": it.id, "signature": it.signed.signature}
            for it in messages
        },
        "record, for its framing only": record.write(identity, terms, [final], [], {0: SEED}),
    }


def shared(seed):
    position = Position(None, [Member()])
    shared_deck.create(position, [1, 2, 3])
    blinds.start_over(position, needs_cut=False)
    key = seed.part(position, n.Keys(())).key
    blinds.add_keys(position.shared, {0: key.points[0]})
    shuffled = seed.part(position, n.NextShuffle(()))
    blinds.shuffle(position.shared, shuffled.ciphers, shuffled.blind_mark)
    blind = seed.part(position, layout.Blinds(())).blind
    blinds.unblind(position.shared, [blind])
    share = seed._prove(position.shared, [card.cipher[0] for card in position.shared.cards.values()])
    return {
        "points": [group.card_point(face) for face in (1, 2, 3)],
        "secret": seed._deck_key(position.shared),
        "key proof": [key.points, key.challenge, key.response],
        "shuffled": shuffled.ciphers,
        "blind mark": shuffled.blind_mark,
        "blind": blind,
        "unblinded": [card.cipher for card in position.shared.cards.values()],
        "proof of all three shares": [share.points, share.challenge, share.response],
        "face of the first": seed.face(position, 0),
    }


def as_json():
    return json.dumps(work_out(), indent=1, default=bytes.hex) + "\n"
