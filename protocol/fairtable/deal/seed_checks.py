"""What can be held against a peer only once its seed is open."""

from collections.abc import Mapping, Sequence
from typing import Any

from fairtable import rules as r
from fairtable.deal import hidden_bots
from fairtable.deal import need as n
from fairtable.deal import parts as p
from fairtable.deal.position import Position
from fairtable.deal.referee import Checked, Referee
from fairtable.deal.seed import Seed
from fairtable.deal.versions import seed_for
from fairtable.reasons import Reason, Why, because, why_of


class SeedChecks:
    """Follows a game entry by entry. A finding counts only if the seed is the one that its peer sealed."""

    def __init__(self, referee: Referee, secrets: Mapping[int, bytes]) -> None:
        self._terms = referee.terms
        self._referee = referee
        self.seeds = {peer: seed_for(referee.terms, peer, secret) for peer, secret in secrets.items()}
        self.offences: dict[int, Reason] = {}
        """The first of each peer."""
        self.excused: dict[int, Reason] = {}
        """The same, for what a record of protocol 1 was not held to when it was made."""
        self._decks_seen: set[int] = set()

    def check_play(self, position: Position[Any], need: n.Need, parts: Sequence[Checked]) -> None:
        step = position.step
        since_version_2 = self.excused if self._terms.protocol == 1 else self.offences
        for (peer, seat), checked in zip(need.owed, parts, strict=True):
            if (seed := self.seeds.get(peer)) is None:
                continue
            part = checked.part
            if departure := seed.departure(position, need, part):
                self.offences.setdefault(peer, at_entry(step, departure))
            if isinstance(part, p.Enrol) and part.chain_tip != seed.link(0):
                since_version_2.setdefault(peer, at_entry(step, because("false dice")))
            if hidden_bots.is_steered(self._referee, seed, position, need, seat, part):
                name = self._terms.shown_seats[seat].name
                self.offences.setdefault(peer, at_entry(step, because("steered a bot", name=name)))
            if isinstance(part, p.Choice):
                play = part.move.played(tuple(checked.faces.values()))
                try:
                    check_hand(self._referee, seed, position, seat, play)
                except r.Illegal as why:
                    since_version_2.setdefault(peer, at_entry(step, because("illegal move", why=why_of(why))))

    def check_decks(self, position: Position[Any]) -> None:
        """Call this after each entry. Every deck that is newly sealed must hold the faces that it should."""
        for deck in position.sealed_decks(self._decks_seen):
            peer = position.sealer(self._terms, deck)
            if peer is None or peer not in self.seeds:
                continue
            self._decks_seen.add(deck.number)
            faces = [self.seeds[peer].sealed_face(position, deck, slot) for slot in deck.slots.values()]
            found = sorted(face for face in faces if face is not None)
            if not (found if deck.is_die else found == deck.faces):
                self.offences.setdefault(peer, at_entry(position.step - 1, because("false deck")))


def at_entry(step: int, offence: Why) -> Reason:
    return because("offence at entry", offence=offence, entry=step)


def check_hand(referee: Referee, seed: Seed, position: Position[Any], seat: int, play: r.Play) -> None:
    """Raises `Illegal`. A hand that the seed cannot read is another offence, and is not judged here."""
    if position.race is None and referee.hand_rules is not None:
        hand = referee.rules.hand(position.game, seat)
        if len(faces := seed.faces(position, hand)) == len(hand):
            referee.hand_rules.check_hand(r.View(position.game, seat, faces), play)
