"""Peers exchange the records of finished games, never points. Each checks a record before it counts it.

A record shows that its own players signed it, but not that they played at this table. So a peer counts
only a game that it believes was started here: one that it followed, or that is listed by the organiser's
peer, by two peers, or by a peer that it has just met.
"""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Annotated, Any, cast

from msgspec import Meta, Struct

from fairtable import record
from fairtable.allowance import Allowance
from fairtable.encoding import Malformed, pack, unpack
from fairtable.merging import with_seed
from fairtable.node.games import HeldGames
from fairtable.node.lobby_keeper import LobbyKeeper
from fairtable.node.outputs import Archive, Fetched, News
from fairtable.result import Result
from fairtable.room.notes import HeldRecord, fits
from fairtable.room.room import Room
from fairtable.room.times import ANSWER_MS, DOUBT_MS, SPLIT_MS
from fairtable.terms import Bytes32, Occasion

RECORD = b"\xc1\xc1"
"""Starts a frame of this exchange. No note starts with the second byte."""
PIECE_BYTES = 1 << 18
MOST_PIECES = 32
_PIECE_EVERY_MS = 20


class Ask(Struct, frozen=True, array_like=True, tag="ask"):
    game: Bytes32


class Piece(Struct, frozen=True, array_like=True, tag="piece"):
    game: Bytes32
    to_come: Annotated[int, Meta(ge=0, lt=MOST_PIECES)]
    data: Annotated[bytes, Meta(max_length=PIECE_BYTES)]
    old_occasion: Occasion | None


@dataclass
class _Fetch:
    offer: HeldRecord
    until_ms: int
    pieces: list[bytes] = field(default_factory=list)
    is_whole: bool = False


class Records:
    def __init__(
        self, room: Room, games: HeldGames, keeper: LobbyKeeper, archive: Archive, news: list[News]
    ) -> None:
        self.sends: list[tuple[bytes, bytes]] = []
        self._room, self._games, self._keeper = room, games, keeper
        self._archive, self._news = archive, news
        self._fetches: dict[bytes, _Fetch] = {}
        """Records are taken one at a time from each neighbour."""
        self._spent: dict[bytes, dict[bytes, HeldRecord]] = {}
        """By neighbour and game, the offer that was last fetched. It is not fetched again."""
        self._rest_until_ms: dict[bytes, int] = {}
        self._silent: set[bytes] = set()
        """Neighbours that did not answer the last time. Once may be the link's fault, and costs no rest."""
        self._lacking_since_ms: dict[bytes, int] = {}
        self._allowances: dict[bytes, Allowance] = {}
        self._offers: list[tuple[bytes, HeldRecord]] = []
        self._looked_at: object = None

    def is_coming(self, now_ms: int, game: bytes | None = None) -> bool:
        """Whether a neighbour has lately offered the result of a game, or of any, that this peer lacks."""
        offered = {offer.game for _, offer in self._offers} - self._room.results.keys()
        waits_ms = (now_ms - self._lacking_since_ms[each] for each in offered if game in (None, each))
        return any(wait_ms < SPLIT_MS + DOUBT_MS for wait_ms in waits_ms)

    def is_needed_by_others(self, game: bytes) -> bool:
        """Whether a present neighbour has yet to learn what this peer's record of a game shows."""
        room = self._room
        own = next((each for each in room.own_games.records if each.game == game), None)
        lists = (room.game_lists.get(key) for key in room.gossip.links if key in room.present)
        theirs = (each for held in lists if held for each in held.records if each.game == game)
        return own is not None and any(_adds_to(own, each) for each in theirs)

    def wants(self, result: Result) -> bool:
        """Whether to keep a record that was fetched."""
        room, kept = self._room, self._room.results.get(result.game)
        is_ours = result.occasion.table == room.table_id and result.root in room.own_games.started
        return is_ours and (kept is None or result.improves_on(kept))

    def take(self, result: Result | None) -> bool:
        """Whether it is news."""
        if is_news := result is not None and self.wants(result):
            self._room.take_results(filter(None, [result]))
        return is_news

    def fetch_checked(self, game: bytes, result: Result | None, now_ms: int) -> None:
        is_news, self._games.changed = self.take(result), True
        for key, fetch in list(self._fetches.items()):
            if fetch.is_whole and fetch.offer.game == game:
                del self._fetches[key]
                self._rest_until_ms[key] = now_ms + DOUBT_MS * (not is_news)
                self._silent -= {key} if is_news else set()

    def receive(self, key: bytes, frame: bytes, now_ms: int) -> None:
        with suppress(Malformed):
            message = unpack(frame, cast(Any, Ask | Piece))
            if isinstance(message, Ask):
                self._answer(key, message.game, now_ms)
            elif (
                (fetch := self._fetches.get(key)) and not fetch.is_whole and fetch.offer.game == message.game
            ):
                self._take_piece(key, fetch, message, now_ms)

    def settle(self, now_ms: int) -> None:
        room = self._room
        self._believe()
        for key, fetch in list(self._fetches.items()):
            if not fetch.is_whole and (now_ms >= fetch.until_ms or key in room.gossip.greeted):
                del self._fetches[key]
                self._rest_until_ms[key] = now_ms + (ANSWER_MS if key in self._silent else 0)
                self._silent.add(key)
        for key in room.gossip.greeted:
            self._rest_until_ms.pop(key, None)
        self._look_at_offers(now_ms)
        for key, offer in self._offers:
            if self._may_fetch(key, offer, now_ms):
                self._fetches[key] = _Fetch(offer, now_ms + SPLIT_MS)
                self.sends.append((key, RECORD + pack(Ask(offer.game))))
        self._open_late_seeds()

    def _believe(self) -> None:
        room, keeper = self._room, self._keeper
        own, words = room.own_games.started, Counter[bytes]()
        for key in room.present.keys() & room.game_lists.keys():
            is_enough = keeper.has_just_met(key) or keeper.has_organised(key)
            if (started := room.game_lists[key].started) != own:
                words.update(dict.fromkeys(set(started).difference(own), 1 + is_enough))
        if believed := sorted(root for root, count in words.items() if count > 1):
            room.believe(believed)

    def _look_at_offers(self, now_ms: int) -> None:
        room = self._room
        lists = {key: room.game_lists[key] for key in room.gossip.links if key in room.game_lists}
        if (lists, room.own_games) == self._looked_at:
            return
        self._looked_at = lists, room.own_games
        own, started = {each.game: each for each in room.own_games.records}, set(room.own_games.started)
        self._offers = [
            (key, offer)
            for key, held in lists.items()
            for offer in reversed(held.records)
            if offer.root in started
            and (_adds_to(offer, own[offer.game]) if offer.game in own else offer.game not in room.results)
        ]
        since_ms = self._lacking_since_ms
        self._lacking_since_ms = {offer.game: since_ms.get(offer.game, now_ms) for _, offer in self._offers}

    def _may_fetch(self, key: bytes, offer: HeldRecord, now_ms: int) -> bool:
        """A game that this peer is still following will most likely give it the same record unasked."""
        if (
            key in self._fetches
            or now_ms < self._rest_until_ms.get(key, 0)
            or key in self._room.gossip.awaited
        ):
            return False
        if self._spent.get(key, {}).get(offer.game) == offer:
            return False
        game = self._games.held.get(offer.game)
        is_following = game is not None and (game.stage == "settling" or (game.live and bool(game.linked)))
        if is_following and now_ms - self._lacking_since_ms[offer.game] < DOUBT_MS:
            return False
        return all(fetch.offer.game != offer.game for fetch in self._fetches.values())

    def _answer(self, key: bytes, game: bytes, now_ms: int) -> None:
        allowance = self._allowances.setdefault(key, Allowance(4 * MOST_PIECES, _PIECE_EVERY_MS))
        result = self._room.results.get(game)
        if not (result and key in self._room.present and allowance.take(now_ms)):
            return
        data = self._archive.record_of(game) or b""
        pieces = [data[start : start + PIECE_BYTES] for start in range(0, len(data), PIECE_BYTES)]
        if 0 < len(pieces) <= MOST_PIECES and allowance.take(now_ms, len(pieces) - 1):
            occasion = None if record.read_terms(data).occasion else result.occasion
            for number, piece in enumerate(pieces, 1):
                self.sends.append((key, RECORD + pack(Piece(game, len(pieces) - number, piece, occasion))))

    def _take_piece(self, key: bytes, fetch: _Fetch, piece: Piece, now_ms: int) -> None:
        if len(fetch.pieces) + piece.to_come >= MOST_PIECES:
            return
        fetch.pieces.append(piece.data)
        fetch.until_ms = now_ms + SPLIT_MS
        if piece.to_come:
            return
        self._spent.setdefault(key, {})[piece.game] = fetch.offer
        self._games.changed = fetch.is_whole = True
        try:
            self._take_record(key, fetch.offer, b"".join(fetch.pieces), piece.old_occasion, now_ms)
        except ValueError:
            self.fetch_checked(piece.game, None, now_ms)

    def _take_record(
        self, key: bytes, offer: HeldRecord, data: bytes, told: Occasion | None, now_ms: int
    ) -> None:
        """Raises `ValueError` for what is no record of that game."""
        room, terms = self._room, record.read_terms(data)
        game, kept = self._games.held.get(offer.game), room.results.get(offer.game)
        occasion = terms.occasion or (game.lineup.occasion if game else kept.occasion if kept else told)
        if (terms.id, terms.root) != (offer.game, offer.root) or not (occasion and fits(occasion, terms)):
            raise ValueError("that is not the record that was offered")
        if occasion is told and occasion.cup and not (room.lobby and terms.root in room.lobby.called):
            raise ValueError("nothing shows that this game was a leg of that cup")
        if game:
            self._games.catch_up(game, data, now_ms)
        lacks = kept and kept.ending == offer.ending and _adds_to(kept, offer)
        self._news.append(
            Fetched(offer.game, data, occasion, self._archive.record_of(offer.game) if lacks else None)
        )

    def _open_late_seeds(self) -> None:
        """A game that this peer gave up has ended without it, so its seed may open and its seats count."""
        room, games = self._room, self._games
        for game in games.unopened.keys() & room.results.keys():
            result = room.results[game]
            if not games.may_go_on_with(result.root) and (data := self._archive.record_of(game)):
                peer = record.read_terms(data).peers.index(room.me)
                seed = games.unopened.pop(game)
                if peer not in result.opened:
                    with suppress(ValueError):  # It ended from before this peer had sealed a seed.
                        opened = with_seed(room.identity, data, peer, seed)
                        self._news.append(Fetched(game, opened, result.occasion))


def _adds_to(offer: HeldRecord | Result, own: HeldRecord) -> bool:
    has_more = set(offer.opened) - set(own.opened) or set(offer.convicted) - set(own.convicted)
    return offer.ending != own.ending or bool(has_more)
