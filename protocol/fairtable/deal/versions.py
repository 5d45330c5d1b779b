"""Picks the dealing code for a game's protocol.

The classes in `deal` play today's protocol. Those in `version2` and `version1` each override what
differed before, and nothing else asks for the protocol's number in order to deal.
"""

from typing import Any, NamedTuple

from fairtable import rules as r
from fairtable.deal.absence import Absences
from fairtable.deal.dealer import Dealer
from fairtable.deal.position import Member, Position
from fairtable.deal.referee import Referee
from fairtable.deal.seed import Seed
from fairtable.deal.version1 import dealer as version1_dealer
from fairtable.deal.version1 import layout as version1_layout
from fairtable.deal.version1.referee import Version1Referee
from fairtable.deal.version1.seed import Version1Seed
from fairtable.deal.version2 import layout as version2_layout
from fairtable.deal.version2.dealer import Version2Dealer
from fairtable.deal.version2.referee import Version2Referee
from fairtable.deal.version2.seed import Version2Seed
from fairtable.terms import Branch, Terms


class _Version(NamedTuple):
    referee: type[Referee]
    dealer: type[Dealer]
    seed: type[Seed]


_VERSIONS = {
    1: _Version(Version1Referee, version1_dealer.Version1Dealer, Version1Seed),
    2: _Version(Version2Referee, Version2Dealer, Version2Seed),
    3: _Version(Referee, Dealer, Seed),
}


def referee_for(terms: Terms, rules: r.Rules[Any]) -> Referee:
    return _VERSIONS[terms.protocol].referee(terms, rules)


def dealer_for(referee: Referee, position: Position[Any]) -> Dealer:
    return _VERSIONS[referee.terms.protocol].dealer(referee, position)


def seed_for(terms: Terms, peer: int, secret: bytes) -> Seed:
    return _VERSIONS[terms.protocol].seed(terms, peer, secret)


def first_position(referee: Referee) -> Position[Any]:
    """Raises `ValueError` or `LookupError` for a branch of protocol 1 or 2 whose position cannot be."""
    terms, rules = referee.terms, referee.rules
    if (branch := terms.old_branch) is None:
        keeper = 0 if referee.can_hide_bots and isinstance(rules, r.HidesBots) else None
        return Position(rules.start(), [Member() for _ in terms.peers], keeper=keeper)
    position = parent_position(branch, rules)
    if terms.protocol == 1:
        version1_dealer.begin_branch(position, terms)
    else:
        absences = Absences(terms, rules, position, lambda change: change(position.game))
        absences.begin_branch(branch, terms.parent_id or b"")
    return position


def parent_position(branch: Branch, rules: r.Rules[Any]) -> Position[Any]:
    """A branch of a game of protocol 1 starts from a position in that protocol's layout."""
    is_second = branch.parent is not None and isinstance(branch.parent.start, bytes)
    read = version2_layout.read if is_second else version1_layout.read
    return read(branch.position, rules.state_type)
