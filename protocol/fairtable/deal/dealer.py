"""Moves a position on by one entry, and then as far as it goes without another."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, TypeVar

from fairtable import rules as r
from fairtable.deal import need as n
from fairtable.deal import own_deck, races, shared_deck
from fairtable.deal import parts as p
from fairtable.deal.absence import Absences, Change
from fairtable.deal.dice import Rolls
from fairtable.deal.move_count import Turn, add_turns
from fairtable.deal.position import EVERYONE, Position
from fairtable.deal.referee import Checked, Referee, public_face
from fairtable.stream import Stream

P = TypeVar("P")

_DECKS_A_FORK = 1024
"""A branch skips every deck number that its parent could have used in the entries that it lacks."""

Parts = Mapping[tuple[int, int], Checked]
"""By peer and seat."""


class Dealer:
    """Used for one entry, on a private copy of the position. Every part has been checked already."""

    _rolls_type: ClassVar[type[Rolls]] = Rolls

    def __init__(self, referee: Referee, position: Position[Any]) -> None:
        self._referee = referee
        self._terms = referee.terms
        self._rules = referee.rules
        self._rolls = self._rolls_type(referee, position)
        self.position = position
        self.need: n.Need | None = None
        """What the next step waits for, or None if the game is over."""
        self.shots: list[tuple[Any, Sequence[r.Event]]] = []
        """The state and events after each answer. The states hold only in a game that is watched."""
        self.opened: dict[int, int] = {}
        self.turns: list[Turn] = []
        """Who made each move that this entry holds for a person's seat."""
        self._has_cut = False
        self._shown: dict[int, int] = {}
        """Cards that this entry opens, whether or not the game has asked for them yet."""
        self._next_decks: dict[int, tuple[int, p.NextDeck]] = {}
        """Decks that this entry seals before the game asks for them, by seat and with their numbers."""

    def play(self, need: n.Need, parts: Sequence[Checked], bots: Mapping[int, Checked]) -> None:
        self._finish(lambda: self._play(need, dict(zip(need.owed, parts, strict=True)), bots))

    def deal_to_bots(self, need: n.Reveals, parts: Sequence[Checked]) -> None:
        """Go only as far as the position that the bots choose from, when they wait for the dice."""
        self._cast_for_reveals(need, dict(zip(need.owed, parts, strict=True)))

    def away(self, peer: int, *, barred: bool) -> None:
        self._mark_away(peer)
        self.position.members[peer].barred = barred
        self._displace(lambda: self._leave(peer))

    def back(self, peer: int) -> None:
        self._mark_present(peer)
        self._displace(lambda: None)

    def branch(self, starters: Sequence[int]) -> None:
        """Everyone else goes as by an away entry. This is no entry: the starters then owe the first."""
        position = self.position
        leavers = [peer for peer in position.present if peer not in starters]
        for peer in set(starters).difference(position.present):
            self._mark_present(peer)
        for peer in leavers:
            self._mark_away(peer)
        position.next_deck += _DECKS_A_FORK
        for peer in leavers:
            self._leave(peer)
        position.starters = list(starters)
        self.need = n.for_own_decks(position, self._terms)

    def bar(self, peer: int) -> None:
        self.position.members[peer].barred = True
        self._displace(lambda: None)

    def _mark_away(self, peer: int) -> None:
        member = self.position.members[peer]
        member.present, member.since_step = False, self.position.step
        member.drop_outs += 1
        self._rolls.excuse(peer)

    def _mark_present(self, peer: int) -> None:
        member = self.position.members[peer]
        member.present, member.since_step = True, self.position.step

    def _displace(self, change: Callable[[], None]) -> None:
        """Parts for this step may have been seen. Two seals under one number would give both away."""
        if self._referee.takes_parts_ahead:
            self.position.next_deck += len(self._terms.seats)
        self._finish(change)

    def _finish(self, change: Callable[[], None]) -> None:
        position = self.position
        change()
        self.need = self._rolls.arrange(self._settle())
        position.step += 1
        if self.need is not None and position.step >= self._terms.max_steps:
            position.void, self.need = True, None

    # What an entry does

    def _play(self, need: n.Need, parts: Parts, bots: Mapping[int, Checked]) -> None:
        position = self.position
        self._hold_next_decks(parts)
        if isinstance(need, n.Seals | n.Keys | n.NextShuffle | n.Commitments | n.Choices | n.Bids):
            self._rolls.note_choosers(peer for peer, _ in parts)
        match need:
            case n.Enrolments():
                self._enrol(by_peer(parts, p.Enrol))
            case n.Seals():
                for peer, sealing in by_peer(parts, p.Sealing).items():
                    decks = own_deck.unsealed(position, self._terms, peer)
                    for deck, marks in zip(decks, sealing.marks, strict=True):
                        own_deck.seal(position, deck, marks)
            case n.Keys() | n.NextShuffle():
                self._mix(parts)
            case n.DecryptionShares():
                self._unlock(by_peer(parts, p.Unlocking))
            case n.EarlyShares():
                self._rolls.take_shares(_links(parts))
            case n.CutShares():
                self._rolls.finish(_links(parts))
                self._cut(Stream(position.beacon))
                self._has_cut = True
            case n.ChanceShares(ask=chance):
                self._rolls.finish(_links(parts))
                self._rolls.cast()
                self._answer(r.Rolled(self._rolls.draw(chance)))
            case n.Showings(ask=ask):
                for checked in parts.values():
                    self._shown.update(checked.faces)
                self._open(ask)
            case n.Commitments():
                position.sealed = {s: c.part.mark for (_, s), c in parts.items() if type(c.part) is p.Commit}
            case n.Choices() | n.Reveals() | n.Bids() | n.GrabReveals():
                self._decide(need, parts, bots)

    def _enrol(self, parts: Mapping[int, p.Enrol]) -> None:
        """The starter of a branch only confirms the seed that it has."""
        for peer, enrol in parts.items():
            if not (member := self.position.members[peer]).seed_hash:
                member.seed_hash, member.link = enrol.seed_hash, enrol.chain_tip
        self.position.starters = []

    def _decide(
        self, need: n.Choices | n.Reveals | n.RaceNeed, parts: Parts, bots: Mapping[int, Checked]
    ) -> None:
        position = self.position
        by_seat = {**{seat: checked for (_, seat), checked in parts.items() if seat != p.NO_SEAT}, **bots}
        self._count_turns(need, by_seat)
        if isinstance(need, n.Bids):
            races.add_bids(position.running_race, need.ask, {s: c.part for s, c in by_seat.items()})
            self._run_race(need.ask)
            return
        if isinstance(need, n.Reveals):
            self._cast_for_reveals(need, parts)
        self._resolve(need.ask, by_seat)

    def _cast_for_reveals(self, need: n.Reveals, parts: Parts) -> None:
        """The dice that open the sealed moves also give the bots their new cards."""
        position = self.position
        if need.draws_beacon:
            self._rolls.finish(_links(parts))
            self._rolls.cast()
            unsealed = (peer for peer, seat in parts if seat not in (p.NO_SEAT, *position.sealed))
            self._rolls.note_choosers(unsealed)
        own_deck.turn_up(position, self._hands(need.bots))

    def _count_turns(self, need: n.Question, by_seat: Mapping[int, Checked]) -> None:
        position = self.position
        if not isinstance(need, n.Turns) or (isinstance(need.ask, r.Choose) and not need.ask.counts):
            return
        for seat, checked in sorted(by_seat.items()):
            by_person = False if seat in position.stand_ins else checked.by_person
            if by_person is not None and self._terms.seats[seat].peer is not None:
                self.turns.append(Turn(seat, position.prompt, by_person))
        add_turns(position.move_counts, self.turns)

    def _mix(self, parts: Parts) -> None:
        position = self.position
        if keys := by_peer(parts, p.Key):
            points = {peer: part.key.points for peer, part in keys.items()}
            shared_deck.add_keys(position, position.shared_deck, points)
        for shuffled in by_peer(parts, p.Shuffled).values():
            shared_deck.shuffle(position, position.shared_deck, shuffled.ciphers)

    def _unlock(self, parts: Mapping[int, p.Unlocking]) -> None:
        for peer, part in parts.items():
            cards = shared_deck.locked_by(self.position, self._terms, self.position.shared_deck, peer)
            for card, share in zip(cards, part.shares.points, strict=True):
                shared_deck.unlock(card, peer, share)

    def _hold_next_decks(self, parts: Parts) -> None:
        position = self.position
        for checked in parts.values():
            if (deck := p.next_deck_in(checked.part)) is not None:
                self._next_decks[deck.seat] = position.next_deck_number(deck.seat), deck
        if self._next_decks:
            position.next_deck += len(self._terms.seats)

    def _leave(self, peer: int) -> None:
        self._absences().leave(peer)

    def _absences(self) -> Absences:
        return Absences(self._terms, self._rules, self.position, self._record)

    # Chance

    def _cut(self, stream: Stream) -> None:
        for deck in self.position.decks:
            if deck.needs_cut:
                own_deck.cut(deck, stream)

    def _turn_up(self, cards: Sequence[int]) -> n.CutShares | None:
        """Give blank cards their faces, from a beacon that nobody knew when they last chose something."""
        position = self.position
        is_unforeseen = self._has_cut or (position.dice is not None and not position.dice.choosers)
        if not is_unforeseen and own_deck.blank_among(position, cards):
            return n.CutShares(n.from_peers(position.present))
        own_deck.turn_up(position, cards)
        return None

    def _hands(self, seats: Iterable[int]) -> list[int]:
        return [card for seat in seats for card in self._rules.hand(self.position.game, seat)]

    # What follows without another entry

    def _settle(self) -> n.Need | None:
        """Answer the game for as long as that takes nothing from anyone."""
        position = self.position
        while (ask := self._rules.ask(position.game)) is not None:
            races.follow(position, ask)
            if upkeep := self._upkeep():
                return upkeep
            if (position.stand_ins and self._hand_back()) or self._assign(ask):
                continue
            if need := self._serve(ask):
                return need
        return None

    def _upkeep(self) -> n.Upkeep | None:
        """What must happen to seeds and decks before the game may go on."""
        at = self.position, self._terms
        return n.for_own_decks(*at) or n.for_shuffles(*at) or n.for_dealing(*at)

    def _hand_back(self) -> bool:
        """No seat changes hands during a roll, whose outcome its peer might already know."""
        if self.position.casters:
            return False
        seats = self._absences().hand_back(self.opened)
        self._rolls.note_choosers(
            peer for seat in seats if (peer := self._terms.seats[seat].peer) is not None
        )
        return bool(seats)

    def _assign(self, ask: r.Ask) -> bool:
        """Give shared cards their holders, which makes the other peers owe their decryption shares."""
        shared = self.position.shared
        if shared is None or not isinstance(ask, r.Deal | r.Open):
            return False
        wanted = ask.cards if isinstance(ask, r.Deal) else [(card, EVERYONE) for card in ask.cards]
        new = [
            (card, seat)
            for card, seat in wanted
            if card in shared.cards and shared.cards[card].holder != seat
        ]
        for card, seat in new:
            shared.cards[card].holder = seat
        return bool(new)

    def _serve(self, ask: r.Ask) -> n.Need | None:
        """Answer the game, or else say what that takes."""
        position, terms = self.position, self._terms
        match ask:
            case r.Chance():
                if not self._rolls.may_draw(ask):
                    return n.ChanceShares(n.from_peers(position.present), ask)
                self._answer(r.Rolled(self._rolls.draw(ask)))
            case r.Open():
                if cut := self._turn_up(ask.cards):
                    return cut
                unseen = [card for card in ask.cards if card not in self._shown]
                if any(n.to_show(position, terms, unseen, peer) for peer in position.present):
                    showers = [it for it in position.present if n.to_show(position, terms, ask.cards, it)]
                    return n.Showings(n.from_peers(showers), ask)
                self._open(ask)
            case r.Choose():
                if need := n.for_choice(position, terms, ask):
                    hands = () if isinstance(need, n.Reveals) else self._hands(need.bots)
                    return self._turn_up(hands) or need
                self._resolve(ask, {})
            case r.Snatch():
                if need := n.for_race(position, terms, ask, position.running_race):
                    return self._turn_up(self._hands(need.bots)) or need
                self._run_race(ask)
            case r.Seal():
                self._answer(r.Hidden(tuple([self._new_deck(seat, faces) for seat, faces in ask.decks])))
            case r.Roll():
                self._answer(r.Hidden(tuple([self._new_dice(*pair, ask.sides) for pair in ask.dice])))
            case r.Shuffle():
                self._answer(r.Hidden((self._new_shared_deck(ask.faces),)))
            case r.Deal() | r.Next():
                self._answer(r.Done())
        return None

    def _new_deck(self, seat: int, faces: Sequence[int]) -> tuple[int, ...]:
        position = self.position
        handles = own_deck.create(position, self._terms, seat, faces)
        if handles and seat in self._next_decks:
            deck, (number, sealed) = position.decks[-1], self._next_decks.pop(seat)
            if position.owner(self._terms, seat) is not None and deck.faces == list(sealed.faces):
                deck.number = number
                own_deck.seal(position, deck, sealed.marks)
                self._rolls.note_choosers([self._terms.seats[seat].peer or 0])
        return handles

    def _new_dice(self, seat: int, count: int, sides: int) -> tuple[int, ...]:
        own_deck.discard_dice(self.position, seat, self._hands([seat]))
        return own_deck.create_dice(self.position, self._terms, seat, count, sides)

    def _new_shared_deck(self, faces: Sequence[int]) -> tuple[int, ...]:
        return shared_deck.create(self.position, faces)

    def _open(self, ask: r.Open) -> None:
        faces = {card: self._shown[card] if card in self._shown else self._read(card) for card in ask.cards}
        self._answer(r.Opened(self._take(faces)))

    def _read(self, card: int) -> int:
        face = public_face(self.position, card)
        if face is None:
            raise LookupError(f"the game asked for card {card}, which is in no deck")
        return face

    def _take(self, faces: Mapping[int, int]) -> tuple[int, ...]:
        """Remove opened cards from their decks."""
        position = self.position
        for card, face in faces.items():
            if deck := position.deck_of(card):
                own_deck.remove(position, deck, card, face)
            else:
                self._take_shared(card, face)
            self.opened[card] = face
        return tuple(faces.values())

    def _take_shared(self, card: int, face: int) -> None:
        del self.position.shared_deck.cards[card]
        self.position.shared_deck.faces.remove(face)

    def _resolve(self, ask: r.Choose | r.Snatch, choices: Mapping[int, Checked]) -> None:
        position = self.position
        position.sealed = {}
        plays = {
            seat: checked.part.move.played(self._take(checked.faces))
            for seat, checked in choices.items()
            if isinstance(checked.part, p.Choice)
        }
        if isinstance(ask, r.Choose):
            position.prompt += 1
            self._answer(r.Chosen({seat: plays[seat] for seat in ask.seats}))
        elif snatched := races.settle(position.running_race, ask, plays):
            self._answer(snatched)

    def _run_race(self, ask: r.Snatch) -> None:
        self.position.sealed = races.advance(self.position.running_race, ask)
        if not self.position.sealed:
            self._resolve(ask, {})

    def _answer(self, answer: r.Answer) -> None:
        self._record(lambda state: self._rules.apply(state, answer))

    def _record(self, change: Change) -> None:
        state = self.position.game
        if self.shots and self._referee.is_watched:
            self.shots[-1] = self._referee.copy_state(state), self.shots[-1][1]
        self.shots.append((state, change(state)))


def _links(parts: Parts) -> dict[int, bytes]:
    return {
        peer: checked.part.link
        for (peer, _), checked in parts.items()
        if isinstance(checked.part, p.Share | p.SharingChoice)
    }


def by_peer(parts: Parts, kind: type[P]) -> dict[int, P]:
    return {peer: checked.part for (peer, _), checked in parts.items() if isinstance(checked.part, kind)}
