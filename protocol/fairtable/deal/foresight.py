"""Saves steps: a peer plays the game on in private, and adds to its part what it alone would owe next.

Cards are shown ahead only when the dice have picked them already and nobody chooses anything in between.
A seal gives nothing away, so it may be a guess: one that the game does not then ask for is dropped.
"""

from collections.abc import Sequence
from typing import Any

from fairtable import rules as r
from fairtable.deal import need as n
from fairtable.deal import own_deck
from fairtable.deal import parts as p
from fairtable.deal.position import Position
from fairtable.deal.referee import Checked, Referee
from fairtable.deal.seed import Seed
from fairtable.deal.versions import dealer_for


def showing(referee: Referee, seed: Seed, position: Position[Any], need: n.Showings, peer: int) -> p.Showing:
    """The cards that are asked for, those that the game will ask for straight after, and any new deck."""
    terms, cards = referee.terms, list[int]()
    ahead = referee.thaw(referee.freeze(position))
    coming: n.Need | None = need
    while isinstance(coming, n.Showings) and coming.owed == ((peer, p.NO_SEAT),):
        asked = n.to_show(ahead, terms, coming.ask.cards, peer)
        faces = seed.faces(position, asked)
        if len(faces) < len(asked):
            break
        cards += asked
        dealer = dealer_for(referee, ahead)
        dealer.play(coming, [Checked(p.Showing(()), faces)], {})
        coming = dealer.need
    first = n.to_show(position, terms, need.ask.cards, peer)
    more = tuple(cards[len(first) :])
    openings = seed.openings(position, [*first, *more])
    own = terms.seats_of(peer)
    coming_decks = (it for it in own_deck.unsealed(ahead, terms, peer) if it.seat in own and not it.is_die)
    deck = next((_next_deck(seed, position, it.seat, it.faces) for it in coming_decks), None)
    return p.ShowingOn(openings, more, deck) if more or deck else p.Showing(openings)


def choice(
    referee: Referee, seed: Seed, position: Position[Any], need: n.Choices, seat: int, move: r.Move
) -> p.Choice:
    """A move, and the deck that its seat would need if the other seats did the same without any cards."""
    rules, part = referee.rules, seed.choice(position, seat, move)
    if isinstance(move.action, bytes) or position.owner(referee.terms, seat) is None:
        return part
    plays = dict.fromkeys(need.ask.seats, r.Play(move.action[:1]))
    try:
        for other in plays.keys() - {seat}:
            referee.check_bot(position, need, other, r.Move(move.action[:1]))
    except r.Illegal:
        return part
    plays[seat] = move.played(tuple(seed.faces(position, move.cards).values()))
    state = referee.copy_state(position.game)
    rules.apply(state, r.Chosen(plays))
    ask = rules.ask(state)
    if isinstance(ask, r.Seal) and (deck := _next_deck(seed, position, seat, dict(ask.decks).get(seat, ()))):
        return p.SealingChoice(move, part.openings, part.salt, deck)
    return part


def _next_deck(seed: Seed, position: Position[Any], seat: int, faces: Sequence[int]) -> p.NextDeck | None:
    if not 0 < len(faces) <= p.MAX_NEXT_DECK_CARDS:
        return None
    return seed.next_deck(position, seat, tuple(sorted(faces)))
