"""Checks parts against a position. Whatever it refuses is evidence against the part's signer."""

from collections import deque
from collections.abc import Sequence
from typing import Any, ClassVar, TypeVar

import msgspec

from fairtable import rules as r
from fairtable.deal import group, own_deck, shared_deck, shuffle_proof
from fairtable.deal import need as n
from fairtable.deal import parts as p
from fairtable.deal.position import Position, Race, SharedDeck
from fairtable.deal.shuffle_proof import Mix, ShuffleProof
from fairtable.encoding import Malformed, pack, unpack
from fairtable.reasons import Reason, because, why_of
from fairtable.terms import MAX_PEERS, Terms

P = TypeVar("P")


class Checked(msgspec.Struct, frozen=True):
    part: p.Part
    faces: dict[int, int] = {}
    """The cards that it opens, in order."""
    by_person: bool | None = True
    """For a seat's part: False if a timer or a bot chose it, and None if there was nothing to choose."""


class Referee:
    """One game's terms and rules. It holds no position and no secret."""

    max_shuffle_bytes: ClassVar[int] = p.MAX_SHUFFLE_BYTES
    max_peer_part_bytes: ClassVar[int] = p.MAX_PEER_PART_BYTES
    can_hide_bots: ClassVar[bool] = True
    """Whether bots answer a sealed `Choose` only once its dice are cast, or else have a keeper."""
    takes_parts_ahead: ClassVar[bool] = True
    """Whether a part may hold what `foresight` adds."""
    says_who_chose: ClassVar[bool] = True
    _part_type: ClassVar[Any] = p.AnyPart
    _layout: ClassVar[Any] = Position

    def __init__(self, terms: Terms, rules: r.Rules[Any]) -> None:
        self.terms = terms
        self.rules = rules
        self.hand_rules = rules if isinstance(rules, r.ChecksHands) else None
        self.is_watched = True
        """Whether anyone looks at the game's states between one entry and the next."""
        self.game = terms.dealing_id
        self.position_type: Any = self._layout[rules.state_type]
        self._decode = msgspec.msgpack.Decoder(self.position_type).decode
        self._thaw_state = msgspec.msgpack.Decoder(rules.state_type).decode
        self._true_shuffles: deque[tuple[Mix, ShuffleProof]] = deque(maxlen=MAX_PEERS)
        """The latest that this machine has made or checked, perhaps before their steps came."""

    def trust_shuffle(self, position: Position[Any], peer: int, part: p.Shuffled) -> None:
        """This machine has just made the proof, and the whole table would wait while it checked it."""
        self._true_shuffles.append(self._claim(position, peer, part))

    def read_shuffle(self, position: Position[Any], payload: bytes) -> Checked:
        """Checks its form, and not its proof. Raises `Illegal`."""
        return Checked(_as_shuffle(position, self._read(payload)))

    def freeze(self, position: Position[Any]) -> bytes:
        """The bytes whose hash is the state hash."""
        return pack(position)

    def thaw(self, frozen: bytes) -> Position[Any]:
        position: Position[Any] = self._decode(frozen)
        return position

    def copy_state(self, state: Any) -> Any:
        return self._thaw_state(pack(state))

    def bots_wait_for_dice(self, need: n.Need | None) -> bool:
        """Whether the bots' new cards and moves follow from the shares that come with this step's parts."""
        return self.can_hide_bots and isinstance(need, n.Reveals) and bool(need.bots)

    def face_in_view(self, position: Position[Any], card: int) -> int | None:
        """What a bot or a watcher sees of a card."""
        return public_face(position, card)

    def check(self, position: Position[Any], need: n.Need, peer: int, seat: int, payload: bytes) -> Checked:
        """Raises `Illegal`, with the offence as its reason."""
        require((peer, seat) in need.owed, because("part not asked for"))
        if len(payload) > (limit := self._max_bytes(need, seat)):
            raise r.OverLimit(because("part too long", size=len(payload), step=need.kind, limit=limit))
        part = self._read(payload)
        if not isinstance(part, p.Unchosen):
            return self._check_part(position, need, peer, seat, part)
        require(isinstance(need, n.Turns), because("wrong kind of part"))
        checked = self._check_part(position, need, peer, seat, part.part)
        return Checked(checked.part, checked.faces, False if part.is_covered else None)

    def _read(self, payload: bytes) -> p.Part:
        try:
            part: p.Part = unpack(payload, self._part_type)
        except Malformed:
            raise r.Illegal(because("unreadable part")) from None
        return part

    def _max_bytes(self, need: n.Need, seat: int) -> int:
        if isinstance(need, n.NextShuffle):
            return self.max_shuffle_bytes
        return self.max_peer_part_bytes if seat == p.NO_SEAT else p.MAX_PART_BYTES

    def _check_part(
        self, position: Position[Any], need: n.Need, peer: int, seat: int, part: p.Part
    ) -> Checked:
        if (deck := p.next_deck_in(part)) is not None:
            is_own = seat in (deck.seat, p.NO_SEAT) and deck.seat in self.terms.seats_of(peer)
            require(is_own and len(deck.marks) == len(deck.faces), because("deck out of turn"))
        match need:
            case n.Enrolments():
                is_same = position.members[peer].seed_hash in (b"", expect(part, p.Enrol).seed_hash)
                require(is_same, because("other seed in branch"))
            case n.Commitments():
                expect(part, p.Commit)
            case n.Seals():
                sizes = [len(deck.slots) for deck in own_deck.unsealed(position, self.terms, peer)]
                marks = expect(part, p.Sealing).marks
                require([len(deck) for deck in marks] == sizes, because("wrong deck size"))
            case n.CutShares() | n.ChanceShares() | n.EarlyShares():
                _check_share(position, peer, expect(part, p.Share).link)
            case n.Keys():
                self._check_key(position, peer, expect(part, p.Key).key)
            case n.NextShuffle():
                self._check_shuffle(position, need, peer, part)
            case n.DecryptionShares():
                cards = shared_deck.locked_by(position, self.terms, position.shared_deck, peer)
                bases = [card.cipher[0] for card in cards]
                self._check_decryption(position.shared_deck, peer, bases, expect(part, p.Unlocking).shares)
            case n.Showings(ask=ask):
                return self._check_showing(position, ask, peer, expect(part, p.Showing, p.ShowingOn))
            case n.Reveals() if seat == p.NO_SEAT:
                _check_share(position, peer, expect(part, p.Share).link)
            case n.Reveals(draws_beacon=True):
                _check_share(position, peer, expect(part, p.SharingChoice).link)
                return self.check_choice(position, need, seat, expect(part, p.SharingChoice))
            case n.Reveals() | n.GrabReveals():
                return self.check_choice(position, need, seat, expect(part, p.Choice))
            case n.Choices():
                return self.check_choice(position, need, seat, expect(part, p.Choice, p.SealingChoice))
            case n.Bids(ask=snatch, race=race):
                _check_bid(race, snatch, seat, part)
        return Checked(part)

    def check_bot(self, position: Position[Any], need: n.Need, seat: int, move: r.Move) -> Checked:
        return self.check_choice(position, need, seat, p.Choice(move, (None,) * len(move.cards), b""))

    def check_choice(self, position: Position[Any], need: n.Need, seat: int, choice: p.Choice) -> Checked:
        move = choice.move
        if isinstance(need, n.Reveals | n.GrabReveals) and seat in position.sealed:
            mark = p.choice_mark(self.game, position.prompt, seat, move, choice.salt)
            require(mark == position.sealed[seat], because("other move opened"))
        assert isinstance(need, n.Question)
        r.check_size(move, need.ask)
        require(not (move.cards and isinstance(need, n.RaceNeed)), because("card in a race"))
        try:
            r.check_held(move.cards, self.rules.hand(position.game, seat))
        except r.Illegal:
            raise r.Illegal(because("card not drawn")) from None
        faces = self._open(position, move.cards, choice.openings)
        self._check_play(position, seat, move.played(tuple(faces.values())))
        return Checked(choice, faces)

    def _check_play(self, position: Position[Any], seat: int, play: r.Play) -> None:
        try:
            self.rules.check(position.game, seat, play)
        except r.Illegal as why:
            raise r.Illegal(because("illegal move", why=why_of(why))) from why
        except (LookupError, ValueError, TypeError, ArithmeticError):
            raise r.Illegal(because("unreadable move")) from None

    def _check_showing(self, position: Position[Any], ask: r.Open, peer: int, part: p.Showing) -> Checked:
        more = part.more if isinstance(part, p.ShowingOn) else ()
        cards = [*n.to_show(position, self.terms, ask.cards, peer), *more]
        are_own = n.to_show(position, self.terms, dict.fromkeys(cards), peer) == cards
        require(are_own, because("card not held"))
        return Checked(part, self._open(position, cards, part.openings))

    def _check_key(self, position: Position[Any], peer: int, key: group.Proven) -> None:
        deck, bases = position.shared_deck, self._key_bases(position, peer)
        context = p.proof_context(self.game, deck.number, peer)
        is_held = bool(key.points) and group.holds(key, deck.keys.get(peer, key.points[0]), bases, context)
        require(is_held, because("key not held"))

    def _key_bases(self, position: Position[Any], peer: int) -> list[bytes]:
        return shared_deck.key_bases(position, position.shared_deck, peer)

    def _check_shuffle(self, position: Position[Any], need: n.NextShuffle, peer: int, part: p.Part) -> None:
        claim = self._claim(position, peer, _as_shuffle(position, part))
        if claim not in self._true_shuffles:
            require(shuffle_proof.holds(*claim), because("false shuffle"))
            self._true_shuffles.append(claim)

    def _claim(self, position: Position[Any], peer: int, part: p.Shuffled) -> tuple[Mix, ShuffleProof]:
        deck = position.shared_deck
        context, key = p.proof_context(self.game, deck.number, peer), shared_deck.joint_key(deck)
        return Mix(context, key, shared_deck.being_mixed(position, deck), part.ciphers), part.proof

    def _check_decryption(self, deck: SharedDeck, peer: int, bases: list[bytes], proof: group.Proven) -> None:
        context = p.proof_context(self.game, deck.number, peer)
        require(group.holds(proof, deck.keys[peer], bases, context), because("false decryption share"))

    def _open(
        self, position: Position[Any], cards: Sequence[int], openings: Sequence[p.Opening]
    ) -> dict[int, int]:
        require(len(cards) == len(openings), because("wrong card count"))
        faces: dict[int, int] = {}
        shown: list[tuple[int, int]] = []
        for card, opening in zip(cards, openings, strict=True):
            deck = position.deck_of(card)
            if deck is None:
                faces[card] = self._open_shared(position.shared_deck, card, opening)
                continue
            slot = deck.slots[card]
            if slot.face is not None:
                expect(opening, type(None))
                face = slot.face
            else:
                salted = expect(opening, p.Salted)
                face, game = salted.face, position.sealed_in.get(deck.number, self.game)
                mark = p.card_mark(game, deck.number, slot.index, face, salted.salt)
                require(mark == slot.mark, because("other card shown"))
            shown.append((deck.number, face))
            require(shown.count(shown[-1]) <= deck.faces.count(face), because("false deck"))
            faces[card] = face if slot.face is not None else deck.face_under(face)
        return faces

    def _open_shared(self, deck: SharedDeck, handle: int, opening: p.Opening) -> int:
        card = deck.cards[handle]
        if not card.locks:
            expect(opening, type(None))
            return self._face_of(deck, card.cipher[1])
        (peer,) = card.locks
        share = expect(opening, p.Unlocked).share
        self._check_decryption(deck, peer, [card.cipher[0]], share)
        return self._face_of(deck, group.subtract(card.cipher[1], share.points[0]))

    def _face_of(self, deck: SharedDeck, point: bytes) -> int:
        face = shared_deck.face_of(deck, point)
        assert face is not None, "every shuffle and share was proved"
        return face


def public_face(position: Position[Any], card: int) -> int | None:
    """A card's face, if it takes no secret to read it."""
    if deck := position.deck_of(card):
        return None if deck.needs_cut else deck.slots[card].face
    shared = position.shared
    if shared is None or card not in shared.cards or shared.cards[card].locks or not shared.keys:
        return None
    return shared_deck.face_of(shared, shared.cards[card].cipher[1])


def expect(value: object, kind: type[P], *subkinds: type[P]) -> P:
    if not isinstance(value, kind) or type(value) not in (kind, *subkinds):
        raise r.Illegal(because("wrong kind of part"))
    return value


def require(condition: bool, offence: Reason) -> None:
    if not condition:
        raise r.Illegal(offence)


def _as_shuffle(position: Position[Any], part: p.Part) -> p.Shuffled:
    shuffled = expect(part, p.Shuffled)
    require(len(shuffled.ciphers) == len(position.mixing), because("cards swapped in shuffle"))
    return shuffled


def _check_share(position: Position[Any], peer: int, link: bytes) -> None:
    member = position.members[peer]
    is_true = p.descend(link, position.share_index - member.link_index) == member.link
    require(is_true, because("false beacon share"))


def _check_bid(race: Race, ask: r.Snatch, seat: int, part: p.Part) -> None:
    passed_ms = race.passed_ms(seat)
    if isinstance(part, p.Grab):
        require(passed_ms < part.at_ms <= ask.limit_ms, because("grab in the past"))
    else:
        at_ms = expect(part, p.Nothing).at_ms
        require(max(race.least_ms, passed_ms) <= at_ms <= ask.limit_ms, because("false race time"))
