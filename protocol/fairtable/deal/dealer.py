"""Moves a position on by one entry, and then as far as it goes without another."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, cast

from fairtable import rules as r
from fairtable.deal import own_deck, shared_deck
from fairtable.deal import parts as p
from fairtable.deal.need import Need, for_ask, to_show, upkeep
from fairtable.deal.position import EVERYONE, Bid, Member, Position, Race, SharedDeck
from fairtable.deal.referee import Checked, Referee
from fairtable.encoding import unpack
from fairtable.stream import Stream
from fairtable.terms import Terms


class _Void(Exception):
    """A card showed that the shared deck cannot hold. Opened seeds will say who put it there."""


def parent_position(terms: Terms, rules: r.Rules[Any]) -> Position[Any]:
    assert terms.branch is not None
    position: Position[Any] = unpack(terms.branch.position, Referee(terms, rules).position_type)
    return position


def first_position(referee: Referee) -> Position[Any]:
    terms = referee.terms
    members = [Member() for _ in terms.peers]
    if terms.branch is None:
        return Position(referee.rules.start(), members)
    position = parent_position(terms, referee.rules)
    for peer, member in enumerate(members):
        member.present = peer in terms.branch.starters
    absent = [n for n, seat in enumerate(terms.seats) if seat.peer not in (None, *terms.branch.starters)]
    position.members, position.step, position.stand_ins, position.sealed = members, 0, absent, {}
    if position.race is not None:
        position.race = Race(position.race.number, position.race.settled_ms)
    for seat in range(len(terms.seats)):
        own_deck.deal_again(position, terms, seat)
    shared_deck.deal_again(position)
    return position


class Dealer:
    """Used for one entry, on a private copy of the position. Every part has been checked already."""

    def __init__(self, referee: Referee, position: Position[Any]) -> None:
        self._referee = referee
        self._terms = referee.terms
        self._rules = referee.rules
        self.position = position
        self.need: Need | None = None
        """What the next step waits for, or None if the game is over."""
        self.shots: list[tuple[Any, Sequence[r.Event]]] = []
        """The game's state and events after each answer."""
        self.opened: dict[int, int] = {}

    def play(self, need: Need, parts: Sequence[Checked], bots: Mapping[int, Checked]) -> None:
        self._finish(lambda: self._play(need, dict(zip(need.owed, parts, strict=True)), bots))

    def away(self, peer: int, *, barred: bool) -> None:
        self._finish(lambda: self._away(peer, barred))

    def bar(self, peer: int) -> None:
        self.position.members[peer].barred = True
        self._finish(lambda: None)

    def back(self, peer: int) -> None:
        member = self.position.members[peer]
        member.present, member.since_step = True, self.position.step
        self._finish(lambda: None)

    def _finish(self, change: Callable[[], None]) -> None:
        position = self.position
        try:
            change()
            self.need = self._settle()
        except _Void:
            position.void = True
        position.step += 1
        if self.need is not None and position.step >= self._terms.max_steps:
            position.void, self.need = True, None

    def _play(self, need: Need, parts: dict[tuple[int, int], Checked], bots: Mapping[int, Checked]) -> None:
        position = self.position
        by_peer: dict[int, Any] = {peer: checked.part for (peer, _), checked in parts.items()}
        by_seat = {seat: checked for (_, seat), checked in parts.items()}
        shared = cast(SharedDeck, position.shared)
        match need.kind:
            case "enrol":
                for peer, part in by_peer.items():
                    position.members[peer].seed_hash = part.seed_hash
                    position.members[peer].link = part.chain_tip
            case "seal":
                for peer, part in by_peer.items():
                    for deck, marks in zip(
                        own_deck.unsealed(position, self._terms, peer), part.marks, strict=True
                    ):
                        own_deck.seal(deck, marks)
            case "key":
                shared_deck.add_keys(shared, {peer: part.key.points[0] for peer, part in by_peer.items()})
            case "shuffle":
                (part,) = by_peer.values()
                shared_deck.shuffle(shared, part.ciphers, part.blind_mark)
            case "unblind":
                shared_deck.unblind(shared, [part.blind for part in by_peer.values()])
            case "unlock":
                self._unlock(shared, by_peer)
            case "cut":
                self._cut(self._roll(by_peer))
            case "chance":
                self._answer(r.Rolled(self._roll(by_peer)))
            case "show":
                ask = cast(r.Open, need.ask)
                shown: dict[int, int | None] = {}
                for (peer, _), checked in parts.items():
                    shown.update(zip(to_show(position, self._terms, ask, peer), checked.faces, strict=True))
                self._open(ask, shown)
            case "commit":
                position.sealed = {seat: cast(p.Commit, c.part).mark for seat, c in by_seat.items()}
            case "choose" | "reveal":
                self._resolve(cast(r.Choose | r.Snatch, need.ask), {**by_seat, **bots})
            case "bid":
                self._bid(cast(r.Snatch, need.ask), {**by_seat, **bots})

    def _away(self, peer: int, barred: bool) -> None:
        position = self.position
        member = position.members[peer]
        member.present, member.since_step, member.barred = False, position.step, barred
        member.drop_outs += 1
        for seat in self._terms.seats_of(peer):
            if seat in position.stand_ins:
                continue
            owed = self._drop_openings(seat)
            position.stand_ins.append(seat)
            own_deck.deal_again(position, self._terms, seat)
            if owed:
                self._record(lambda state, seat=seat: self._rules.forfeit(state, seat))  # type: ignore[misc]
        if position.shared is not None:
            shared_deck.deal_again(position)
            if position.race is None:  # Every hand changes, so every choice must be made again.
                position.sealed = {}
                position.prompt += 1

    def _drop_openings(self, seat: int) -> bool:
        """Forget what a leaving seat had sealed, and say whether it owed an opening."""
        position = self.position
        owed = position.sealed.pop(seat, None) is not None
        if position.race is not None:
            position.race.floors.pop(seat, None)
            position.race.least_ms = 0
            owed |= position.race.bids.pop(seat, None) is not None
        ask = self._rules.ask(position.game)
        if isinstance(ask, r.Open):
            owed |= any((deck := position.deck_of(card)) and deck.seat == seat for card in ask.cards)
        return owed

    def _settle(self) -> Need | None:
        """Answer the game for as long as that takes nothing from anyone."""
        position = self.position
        while True:
            ask = self._rules.ask(position.game)
            if ask is None:
                return None
            self._keep_race(ask)
            if need := upkeep(position, self._terms):
                return need
            if self._hand_back() or self._assign(ask):
                continue
            if need := for_ask(position, self._terms, ask):
                return need
            self._answer_alone(ask)

    def _keep_race(self, ask: r.Ask) -> None:
        position, race = self.position, self.position.race
        if isinstance(ask, r.Snatch):
            if race is None or race.number != ask.race:
                position.race, position.sealed = Race(ask.race), {}
                position.prompt += 1
            else:
                race.bids = {seat: bid for seat, bid in race.bids.items() if seat in ask.seats}
        elif race is not None and not isinstance(ask, r.Next):
            position.race, position.sealed = None, {}
            position.prompt += 1

    def _hand_back(self) -> bool:
        position = self.position
        seats = [s for s in position.stand_ins if self._terms.seats[s].peer in position.present]
        if not seats or position.sealed or not self._rules.at_rest(position.game):
            return False
        for seat in seats:
            position.stand_ins.remove(seat)
            own_deck.hand_back(position, seat, self._rules.hand(position.game, seat))
            if position.race is not None:
                position.race.bids.pop(seat, None)
        return True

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

    def _answer_alone(self, ask: r.Ask) -> None:
        position = self.position
        if isinstance(ask, r.Seal):
            self._answer(r.Hidden(tuple(own_deck.create(position, self._terms, *deck) for deck in ask.decks)))
        elif isinstance(ask, r.Shuffle):
            self._answer(r.Hidden((shared_deck.create(position, ask.faces),)))
        elif isinstance(ask, r.Open):
            self._open(ask, {})
        elif isinstance(ask, r.Choose):
            self._resolve(ask, {})
        elif isinstance(ask, r.Snatch):
            self._run_race(ask)
        else:
            self._answer(r.Done())

    def _roll(self, shares: Mapping[int, p.Share]) -> Stream:
        position = self.position
        for peer, share in shares.items():
            position.members[peer].link, position.members[peer].link_index = share.link, position.step + 1
        position.beacon = p.beacon(self._referee.game, position.step, [s.link for s in shares.values()])
        return Stream(position.beacon)

    def _cut(self, stream: Stream) -> None:
        for deck in self.position.decks:
            if deck.needs_cut:
                own_deck.cut(deck, stream)
        if self.position.shared is not None and self.position.shared.needs_cut:
            shared_deck.cut(self.position.shared, stream)

    def _unlock(self, deck: SharedDeck, parts: Mapping[int, p.Unlocking]) -> None:
        for peer, part in parts.items():
            cards = shared_deck.locked_by(self.position, self._terms, deck, peer)
            for card, share in zip(cards, part.shares.points, strict=True):
                shared_deck.unlock(card, peer, share)
                if not card.locks and shared_deck.face_of(deck, card.cipher[1]) is None:
                    raise _Void

    def _open(self, ask: r.Open, shown: Mapping[int, int | None]) -> None:
        faces = [shown[card] if card in shown else public_face(self.position, card) for card in ask.cards]
        self._answer(r.Opened(self._take(ask.cards, faces)))

    def _take(self, cards: Sequence[int], faces: Sequence[int | None]) -> tuple[int, ...]:
        """Remove opened cards from their decks."""
        position = self.position
        for card, face in zip(cards, faces, strict=True):
            if face is None:
                raise _Void
            if deck := position.deck_of(card):
                own_deck.remove(position, deck, card, face)
            elif position.shared is not None and face in position.shared.faces:
                del position.shared.cards[card]
                position.shared.faces.remove(face)
            else:
                raise _Void
            self.opened[card] = face
        return tuple([self.opened[card] for card in cards])

    def _resolve(self, ask: r.Choose | r.Snatch, choices: Mapping[int, Checked]) -> None:
        position = self.position
        position.sealed = {}
        plays: dict[int, r.Play] = {}
        for seat, checked in choices.items():
            move = cast(p.Choice, checked.part).move
            plays[seat] = r.Play(move.action, move.cards, self._take(move.cards, checked.faces))
        if isinstance(ask, r.Choose):
            position.prompt += 1
            self._answer(r.Chosen({seat: plays[seat] for seat in ask.seats}))
            return
        race = cast(Race, position.race)
        for seat, bid in list(race.bids.items()):
            if bid.at_ms <= race.settled_ms:
                plays[seat] = r.Play(cast(r.Move, race.bids.pop(seat).move).action)
        if plays or race.settled_ms == ask.limit_ms:
            self._answer(r.Snatched(race.settled_ms, {s: plays[s] for s in ask.seats if s in plays}))

    def _bid(self, ask: r.Snatch, bids: Mapping[int, Checked]) -> None:
        race = cast(Race, self.position.race)
        for seat, checked in bids.items():
            part = checked.part
            if isinstance(part, p.Nothing):
                race.floors[seat] = part.at_ms
            elif isinstance(part, p.Grab):
                race.bids[seat] = Bid(part.at_ms, part.mark)
            else:
                move = cast(p.Choice, part).move
                race.bids[seat] = Bid(ask.clamp(move.at_ms, race.settled_ms), move=move)
        self._run_race(ask)

    def _run_race(self, ask: r.Snatch) -> None:
        """Move the clock to the smallest time that any seat has given, and open the grabs made then."""
        position, race = self.position, cast(Race, self.position.race)
        times = [race.bids[s].at_ms if s in race.bids else race.floors.get(s, 0) for s in ask.seats]
        race.settled_ms = max(race.settled_ms, min(times, default=ask.limit_ms))
        next_ms = min([bid.at_ms for bid in race.bids.values()], default=ask.limit_ms)
        race.least_ms = next_ms if next_ms > race.settled_ms else 0
        due = [s for s, bid in race.bids.items() if bid.at_ms <= race.settled_ms and bid.move is None]
        position.sealed = {seat: race.bids.pop(seat).mark for seat in due}
        if not due:
            self._resolve(ask, {})

    def _answer(self, answer: r.Answer) -> None:
        self._record(lambda state: self._rules.apply(state, answer))

    def _record(self, change: Callable[[Any], Sequence[r.Event]]) -> None:
        state = self.position.game
        if self.shots:
            self.shots[-1] = self._referee.copy_state(state), self.shots[-1][1]
        self.shots.append((state, change(state)))


def public_face(position: Position[Any], card: int) -> int | None:
    """A card's face, if it takes no secret to read it."""
    if deck := position.deck_of(card):
        return None if deck.needs_cut else deck.slots[card].face
    shared = position.shared
    if shared is None or card not in shared.cards or shared.cards[card].locks or not shared.keys:
        return None
    return shared_deck.face_of(shared, shared.cards[card].cipher[1])
