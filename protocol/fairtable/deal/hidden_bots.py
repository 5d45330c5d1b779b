"""The bots of a game that `HidesBots`. One peer, the keeper, holds their cards and makes their moves.

A move follows from the bot's hand, the public state and the keeper's seed. So once that seed is open,
anyone can work the move out again, and a keeper that steered a bot is named.
"""

from typing import Any

from fairtable import rules as r
from fairtable.deal import need as n
from fairtable.deal import parts as p
from fairtable.deal.position import Position
from fairtable.deal.referee import Referee
from fairtable.deal.seed import Seed


def due_move(referee: Referee, seed: Seed, position: Position[Any], need: n.Need, seat: int) -> r.Move | None:
    """For a part that the keeper owes. None unless it is a bot's, and its move is to be chosen now."""
    terms, rules = referee.terms, referee.rules
    if seat == p.NO_SEAT or seat in position.sealed or position.owner(terms, seat) is not None:
        return None
    assert isinstance(rules, r.HidesBots)
    hand = rules.hand(position.game, seat)
    if len(faces := seed.faces(position, hand)) < len(hand):
        return None
    view = r.View(position.game, seat, faces)
    move = rules.hidden_bot(view, terms.seats[seat].level, seed.bot_stream(position, seat))
    if isinstance(need, n.Bids):
        return r.Move(move.action, move.cards, need.ask.clamp(move.at_ms, need.race.passed_ms(seat)))
    return move


def is_steered(
    referee: Referee, seed: Seed, position: Position[Any], need: n.Need, seat: int, part: p.Part
) -> bool:
    """A hand that the seed cannot read is another offence, and is not judged here."""
    if (move := due_move(referee, seed, position, need, seat)) is None:
        return False
    return (
        part.move != move if isinstance(part, p.Choice) else part != seed.sealed(position, need, seat, move)
    )
