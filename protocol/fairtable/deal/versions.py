"""Picks the dealing code for a game's protocol."""

from typing import Any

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
from fairtable.encoding import unpack
from fairtable.terms import Branch, Terms


def referee_for(terms: Terms, rules: r.Rules[Any]) -> Referee:
    return (Version1Referee if terms.protocol == 1 else Referee)(terms, rules)


def dealer_for(referee: Referee, position: Position[Any]) -> Dealer:
    return (version1_dealer.Version1Dealer if referee.terms.protocol == 1 else Dealer)(referee, position)


def seed_for(terms: Terms, peer: int, secret: bytes) -> Seed:
    return (Version1Seed if terms.protocol == 1 else Seed)(terms, peer, secret)


def first_position(referee: Referee) -> Position[Any]:
    """Raises `ValueError` or `LookupError` for a branch whose position cannot be."""
    terms, rules = referee.terms, referee.rules
    if terms.branch is None:
        return Position(rules.start(), [Member() for _ in terms.peers])
    position = parent_position(terms.branch, rules)
    if terms.protocol == 1:
        version1_dealer.begin_branch(position, terms)
    else:
        absences = Absences(terms, rules, position, lambda change: change(position.game))
        absences.begin_branch(terms.branch, terms.parent_id or b"")
    return position


def parent_position(branch: Branch, rules: r.Rules[Any]) -> Position[Any]:
    """A branch of a game of protocol 1 starts from a position in that protocol's layout."""
    if branch.parent is None or not isinstance(branch.parent.start, bytes):
        return version1_layout.read(branch.position, rules.state_type)
    layout: Any = Position
    position: Position[Any] = unpack(branch.position, layout[rules.state_type])
    return position
