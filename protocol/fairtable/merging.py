"""Makes a fuller record of one ending. Nobody can take a seed or a proof away, or add a false one."""

from typing import Any

from fairtable import record
from fairtable import rules as r
from fairtable.audit import audit
from fairtable.enrolled import true_seeds
from fairtable.keys import Identity


def merged(keeper: Identity, one: bytes, other: bytes, rules: r.Rules[Any]) -> bytes:
    """A record with the true seeds and evidence of both, the same in whichever order they come.

    Raises `ValueError` unless they are records of the same game with the same ending.
    """
    first, second = verdicts = audit(one, rules), audit(other, rules)
    if (first.terms, first.ending) != (second.terms, second.ending):
        raise ValueError("The records are not of the same game with the same ending.")
    fullest = min(verdicts, key=lambda verdict: (len(verdict.unsigned), verdict.finals))
    seeds = {peer: seed for verdict in verdicts for peer, seed in enumerate(verdict.seeds) if seed}
    proofs = [pair for verdict in verdicts for pair in verdict.evidence.items()]
    evidence = dict(sorted(proofs, key=lambda pair: (pair[0], [signed.body for signed in pair[1].signed])))
    return record.write(keeper, first.terms, fullest.finals, evidence.values(), seeds)


def with_seed(keeper: Identity, data: bytes, peer: int, secret: bytes) -> bytes:
    """Opens the seed of a peer that was away when the game ended. Never call it for an unfinished game.

    Raises `ValueError` if the record is damaged, or if the peer did not seal that seed in it.
    """
    terms = record.read_terms(data)
    try:
        items = [item for _, item in record.items(data)]
    except record.CutOff:
        raise record.Damaged("the record is cut off") from None
    finals = [item.final for item in items if isinstance(item, record.Entered)]
    given = [(item.peer, item.seed) for item in items if isinstance(item, record.Unsealed)]
    seeds = true_seeds(terms, finals, [*given, (peer, secret)])
    if seeds.get(peer) != secret:
        raise ValueError("That is not the seed that this machine sealed in the game.")
    evidence = [item.evidence for item in items if isinstance(item, record.Accused)]
    return record.write(keeper, terms, finals, evidence, seeds)
