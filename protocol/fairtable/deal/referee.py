"""Checks parts against a position. Whatever it refuses is evidence against the part's signer."""

from collections.abc import Sequence
from typing import Any, TypeVar, cast

import msgspec

from fairtable import rules as r
from fairtable.deal import group, own_deck, shared_deck
from fairtable.deal import parts as p
from fairtable.deal.need import Need, to_show
from fairtable.deal.position import Position, Race, SharedDeck
from fairtable.encoding import Malformed, pack, unpack
from fairtable.terms import Terms

P = TypeVar("P")

MAX_ACTION_NUMBERS = 64


class Checked(msgspec.Struct, frozen=True):
    part: p.Part
    faces: tuple[int | None, ...] = ()
    """The cards that it opens. None is a shared card that the deck cannot hold, which voids the game."""


class Referee:
    """One game's terms and rules. It holds no position and no secret."""

    def __init__(self, terms: Terms, rules: r.Rules[Any]) -> None:
        self.terms = terms
        self.rules = rules
        self.game = terms.id
        self.position_type: Any = cast(Any, Position)[rules.state_type]
        self.thaw = msgspec.msgpack.Decoder(self.position_type).decode
        self._thaw_state = msgspec.msgpack.Decoder(rules.state_type).decode

    def copy_state(self, state: Any) -> Any:
        return self._thaw_state(pack(state))

    def check(self, position: Position[Any], need: Need, peer: int, seat: int, payload: bytes) -> Checked:
        """Raises `Illegal`, with the offence in words that can follow a name."""
        _require((peer, seat) in need.owed, "sent a part that was not asked for")
        _require(len(payload) <= p.MAX_PART_BYTES, "sent a part that is too large")
        try:
            part: p.Part = unpack(payload, cast(Any, p.Part))
        except Malformed:
            raise r.Illegal("sent a part that cannot be read") from None
        match need.kind:
            case "enrol":
                _expect(part, p.Enrol)
            case "commit":
                _expect(part, p.Commit)
            case "seal":
                sizes = [len(deck.slots) for deck in own_deck.unsealed(position, self.terms, peer)]
                marks = _expect(part, p.Sealing).marks
                _require([len(deck) for deck in marks] == sizes, "sealed a deck of the wrong size")
            case "cut" | "chance":
                member = position.members[peer]
                link = p.descend(_expect(part, p.Share).link, position.step + 1 - member.link_index)
                _require(link == member.link, "gave a false beacon share")
            case "key" | "shuffle" | "unblind" | "unlock":
                self._check_shared(position, need, peer, part)
            case "show":
                cards = to_show(position, self.terms, cast(r.Open, need.ask), peer)
                return Checked(part, self._open(position, cards, _expect(part, p.Showing).openings))
            case "choose" | "reveal":
                return self.check_choice(position, need, seat, _expect(part, p.Choice))
            case "bid":
                _check_bid(cast(Race, position.race), cast(r.Snatch, need.ask), seat, part)
        return Checked(part)

    def check_choice(self, position: Position[Any], need: Need, seat: int, choice: p.Choice) -> Checked:
        move = choice.move
        if need.kind == "reveal" and seat in position.sealed:
            mark = p.choice_mark(self.game, position.prompt, seat, move, choice.salt)
            _require(mark == position.sealed[seat], "opened a different move from the one that was sealed")
        _require(len(move.action) <= MAX_ACTION_NUMBERS, "sent a move that is too long")
        _require(not (move.cards and isinstance(need.ask, r.Snatch)), "opened a card in a race")
        try:
            r.check_held(move.cards, self.rules.hand(position.game, seat))
        except r.Illegal:
            raise r.Illegal("played a card that was not drawn") from None
        faces = self._open(position, move.cards, choice.openings)
        if None not in faces:
            try:
                self.rules.check(position.game, seat, r.Play(move.action, move.cards, cast(Any, faces)))
            except r.Illegal as why:
                raise r.Illegal(f"made an illegal move ({why})") from why
            except (LookupError, ValueError, TypeError, ArithmeticError):
                raise r.Illegal("made a move that the rules cannot read") from None
        return Checked(choice, faces)

    def _check_shared(self, position: Position[Any], need: Need, peer: int, part: p.Part) -> None:
        deck = cast(SharedDeck, position.shared)
        context = p.proof_context(self.game, deck.number, peer)
        if need.kind == "key":
            key = _expect(part, p.Key).key
            is_held = key.points and group.holds(key, key.points[0], [group.BASE], context)
            _require(bool(is_held), "gave a key that it does not hold")
        elif need.kind == "shuffle":
            ciphers = _expect(part, p.Shuffled).ciphers
            _require(len(ciphers) == len(shared_deck.loose(deck)), "shuffled cards in or out of the deck")
        elif need.kind == "unblind":
            mark = p.blind_mark(self.game, peer, _expect(part, p.Unblind).blind)
            _require(mark == deck.blinds[peer], "opened a different blind from the one that was sealed")
        else:
            bases = [card.cipher[0] for card in shared_deck.locked_by(position, self.terms, deck, peer)]
            shares = _expect(part, p.Unlocking).shares
            _require(group.holds(shares, deck.keys[peer], bases, context), "gave a false decryption share")

    def _open(
        self, position: Position[Any], cards: Sequence[int], openings: Sequence[p.Opening]
    ) -> tuple[int | None, ...]:
        _require(len(cards) == len(openings), "opened the wrong number of cards")
        faces: list[int | None] = []
        shown: list[tuple[int, int]] = []
        for card, opening in zip(cards, openings, strict=True):
            deck = position.deck_of(card)
            if deck is None:
                faces.append(self._open_shared(cast(SharedDeck, position.shared), card, opening))
                continue
            slot = deck.slots[card]
            if slot.face is not None:
                _expect(opening, type(None))
                face = slot.face
            else:
                salted = _expect(opening, p.Salted)
                face = salted.face
                mark = p.card_mark(self.game, deck.number, slot.index, face, salted.salt)
                _require(mark == slot.mark, "showed a different card from the one that was sealed")
            shown.append((deck.number, face))
            _require(shown.count(shown[-1]) <= deck.faces.count(face), "sealed a false deck")
            faces.append(face)
        return tuple(faces)

    def _open_shared(self, deck: SharedDeck, handle: int, opening: p.Opening) -> int | None:
        card = deck.cards[handle]
        if not card.locks:
            _expect(opening, type(None))
            return shared_deck.face_of(deck, card.cipher[1])
        (peer,) = card.locks
        share = _expect(opening, p.Unlocked).share
        context = p.proof_context(self.game, deck.number, peer)
        _require(
            group.holds(share, deck.keys[peer], card.cipher[:1], context), "gave a false decryption share"
        )
        return shared_deck.face_of(deck, group.subtract(card.cipher[1], share.points[0]))


def _check_bid(race: Race, ask: r.Snatch, seat: int, part: p.Part) -> None:
    passed_ms = race.passed_ms(seat)
    if isinstance(part, p.Grab):
        _require(passed_ms < part.at_ms <= ask.limit_ms, "claimed a grab at a time that it had let pass")
    else:
        at_ms = _expect(part, p.Nothing).at_ms
        _require(max(race.least_ms, passed_ms) <= at_ms <= ask.limit_ms, "held up a race with a false time")


def _expect(value: object, kind: type[P]) -> P:
    if not isinstance(value, kind):
        raise r.Illegal("sent a part of the wrong kind")
    return value


def _require(condition: bool, offence: str) -> None:
    if not condition:
        raise r.Illegal(offence)
