"""The clock of a `Snatch`, which moves on only as far as every seat has spoken for."""

from collections.abc import Mapping
from typing import Any

from fairtable import rules as r
from fairtable.deal import parts as p
from fairtable.deal.position import Bid, Position, Race


def follow(position: Position[Any], ask: r.Ask) -> None:
    """Start, keep or drop the race, as the game's ask requires."""
    race = position.race
    if isinstance(ask, r.Snatch):
        if race is None or race.number != ask.race:
            position.race, position.sealed = Race(ask.race), {}
            position.prompt += 1
        else:
            race.bids = {seat: bid for seat, bid in race.bids.items() if seat in ask.seats}
    elif race is not None and not isinstance(ask, r.Next):
        position.race, position.sealed = None, {}
        position.prompt += 1


def add_bids(race: Race, ask: r.Snatch, parts: Mapping[int, p.Part]) -> None:
    for seat, part in parts.items():
        if isinstance(part, p.Nothing):
            race.floors[seat] = part.at_ms
        elif isinstance(part, p.Grab):
            race.bids[seat] = Bid(part.at_ms, part.mark)
        elif isinstance(part, p.Choice):
            race.bids[seat] = Bid(ask.clamp(part.move.at_ms, race.settled_ms), move=part.move)


def advance(race: Race, ask: r.Snatch) -> dict[int, bytes]:
    """Move the clock to the smallest time that any seat has given. Returns the marks that are now due."""
    times = [race.bids[s].at_ms if s in race.bids else race.floors.get(s, 0) for s in ask.seats]
    race.settled_ms = max(race.settled_ms, min(times, default=ask.limit_ms))
    next_ms = min([bid.at_ms for bid in race.bids.values()], default=ask.limit_ms)
    race.least_ms = next_ms if next_ms > race.settled_ms else 0
    due = [s for s, bid in race.bids.items() if bid.at_ms <= race.settled_ms and bid.move is None]
    return {seat: race.bids.pop(seat).mark for seat in due}


def settle(race: Race, ask: r.Snatch, opened: Mapping[int, r.Play]) -> r.Snatched | None:
    """People's opened grabs with the bots' that are due, or None if there is nothing to tell the game."""
    plays = dict(opened)
    for seat, bid in list(race.bids.items()):
        if bid.move is not None and bid.at_ms <= race.settled_ms:
            plays[seat] = bid.move.played()
            del race.bids[seat]
    if plays or race.settled_ms == ask.limit_ms:
        return r.Snatched(race.settled_ms, {seat: plays[seat] for seat in ask.seats if seat in plays})
    return None
