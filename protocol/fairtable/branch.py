"""A branch lets too few to be a majority go on with a game, under new terms.

It continues the log of the game that it left, its parent, with the same seeds, decks, dice and sealed
moves. Every peer checks the earlier entries before it signs anything, so nobody can make up a position or
shed what they did before. The new terms only keep the branch's signatures apart from its parent's.
"""

from collections.abc import Collection
from typing import Any

from msgspec import UNSET, Struct, msgpack, structs

from fairtable import version2_branch
from fairtable.agree import messages as m
from fairtable.agree.log import Log
from fairtable.rules import Move, Rules
from fairtable.terms import Fork, Start, Terms


class Inheritance(Struct, frozen=True):
    """What a peer takes from a game into its branch. It never leaves the machine."""

    secret: bytes = b""
    finals: tuple[bytes, ...] = ()
    evidence: tuple[m.Evidence, ...] = ()
    seeds: dict[int, bytes] = {}
    moves: dict[int, tuple[int, Move, bool | None]] = {}
    """By seat: the prompt, the move, and whether its person chose it."""


def inherit(terms: Terms, rules: Rules[Any], key: bytes, data: bytes) -> Inheritance:
    """Raises `ValueError` for a branch of protocol 2 that does not follow from its parent.

    In that protocol only a starter keeps its seed.
    """
    is_old_starter = version2_branch.check_fork(terms, rules) is not None and key in terms.starters
    if data and (terms.forks or is_old_starter):
        return msgpack.decode(data, type=Inheritance)
    return Inheritance()


def branch_terms(log: Log, keys: Collection[bytes], nonce: bytes, caught: Collection[int]) -> Terms:
    """These peers play on from the end of the log, and the others start away."""
    terms, step = log.terms, log.step
    starters = tuple([peer for peer, key in enumerate(terms.peers) if key in keys])
    if terms.protocol < 3:
        return version2_branch.branch_terms(log, starters, nonce, caught)
    parent = _last_with_entries(log)
    forks = (*parent.forks, Fork(parent.nonce, step.number, step.previous, starters))
    return structs.replace(terms, nonce=nonce, start=Start(3, None, terms.occasion or UNSET, forks))


def leads_to(log: Log, terms: Terms, key: bytes, *, is_cut_off: bool) -> bool:
    """Whether the terms descend from where the log stands, for the peer with this key.

    A peer that is left out lets pass one entry that was on its way. A starter does not, as it may have
    opened a move since. A fork from further on cannot be checked yet, so only a peer that hears no majority
    believes in one.
    """
    step, fork = log.step, _fork_from(log, terms)
    if fork is None:
        return False
    if fork.step > step.number:
        return is_cut_off
    if fork.step == step.number:
        return fork.previous == step.previous
    return (fork.step + 1, fork.previous) == (step.number, log.ending_before) and key not in terms.starters


def _fork_from(log: Log, terms: Terms) -> Fork | None:
    if log.terms.protocol < 3:
        return version2_branch.fork_from(log, terms)
    parent = _last_with_entries(log)
    depth = len(parent.forks)
    if terms == log.terms or len(terms.forks) <= depth or terms.forebear(depth) != parent:
        return None
    return terms.forks[depth]


def _last_with_entries(log: Log) -> Terms:
    """A branch that has made no entry is never a parent. Its own parent stands in its place."""
    return log.terms.forebear(sum(fork.step < log.step.number for fork in log.terms.forks))
