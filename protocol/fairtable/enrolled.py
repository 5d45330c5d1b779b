"""Tells true seeds from false ones by a game's entries alone, before anything is worked out from them."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from fairtable.agree import messages as m
from fairtable.deal.parts import Enrol, seed_hash
from fairtable.encoding import Malformed, unpack
from fairtable.terms import Terms


def true_seeds(terms: Terms, finals: Iterable[bytes], given: Iterable[tuple[int, bytes]]) -> dict[int, bytes]:
    """By peer, those of the given seeds that the peer sealed. The entries' signatures are not checked."""
    game, sealed = terms.dealing_id, dict[int, bytes]()
    for peer, enrol in _enrolments(finals):
        sealed.setdefault(peer, enrol.seed_hash)
        if len(sealed) == len(terms.peers):
            break
    return {peer: seed for peer, seed in given if sealed.get(peer) == seed_hash(game, peer, seed)}


def _enrolments(finals: Iterable[bytes]) -> Iterator[tuple[int, Enrol]]:
    for data in finals:
        with suppress(Malformed):  # Most entries hold parts of other kinds.
            for signed in unpack(data, m.Final).entry.signed:
                body = unpack(signed.body, m.Body)
                yield body.author, unpack(body.payload, Enrol)
