"""Takes a node's snapshots. The table's is taken again only if something that it follows from differs."""

from collections.abc import Collection
from typing import get_args

from msgspec.structs import replace

from fairtable.node.branching import Branching
from fairtable.node.closure import ClosureWatch
from fairtable.node.following import Following
from fairtable.node.games import HeldGames
from fairtable.node.held_game import HeldGame
from fairtable.node.inputs import Deed
from fairtable.node.leaving import Leaving
from fairtable.node.pausing import Pausing
from fairtable.node.permissions import Permissions
from fairtable.node.requests import Requests
from fairtable.node.snapshot import (
    NOBODY,
    GameSnapshot,
    OpenBallot,
    Right,
    Rights,
    Snapshot,
    Standstill,
    TableSnapshot,
)
from fairtable.node.starting import Starting
from fairtable.node.voting import Voting
from fairtable.room.notes import Marks, PeerCard, Topic
from fairtable.room.room import Room

_DEEDS: tuple[Deed, ...] = get_args(Deed)


class Snapshots:
    def __init__(
        self,
        room: Room,
        games: HeldGames,
        starting: Starting,
        voting: Voting,
        following: Following,
        branching: Branching,
        pausing: Pausing,
        requests: Requests,
        leaving: Leaving,
        closure: ClosureWatch,
        may: Permissions,
        game_names: Collection[str],
    ) -> None:
        self._room, self._games, self._starting, self._voting = room, games, starting, voting
        self._following, self._branching, self._pausing = following, branching, pausing
        self._requests, self._leaving, self._closure, self._may = requests, leaving, closure, may
        self._game_names = game_names
        self._sources: object = None
        self._table: TableSnapshot
        self._marks = Marks()
        self._marks_from: object = None

    def look_at_the_table(self) -> None:
        """Call this whenever the node has settled."""
        room, game, starting, following = self._room, self._games.current, self._starting, self._following
        marks = room.gossip.all_on(Topic.MARKS), game
        if marks != self._marks_from:
            self._marks_from, self._marks = marks, room.marks(game.lineup, game.id) if game else Marks()
        cards = [_shown(card) for card in (room.cards.get(room.me), *room.present.values()) if card]
        sources = (
            (room.attendance, room.plan, room.counted, list(room.present), cards, self._marks.resting),
            (starting.briefing_until_ms, starting.awaits_result, self._leaving.done, self._closure.closure),
            (following.elsewhere, following.branch_on_offer, len(following.branch_answers)),
            game and (game, game.stage, game.missing, game.match.present, following.unreachable(game)),
        )
        if sources != self._sources:
            self._sources, self._table = sources, self._take_table()

    def take(self) -> Snapshot:
        games = {game_id: self._take_game(game) for game_id, game in self._games.held.items()}
        current, ended = self._games.current, self._games.last_ended
        return Snapshot(
            self._table, games, games[current.id] if current else None, games[ended.id] if ended else None
        )

    def _take_game(self, game: HeldGame) -> GameSnapshot:
        match, live = game.match, game.live
        return GameSnapshot(
            id=game.id,
            lineup=game.lineup,
            terms=game.terms,
            stage=game.stage,
            peer=match.me,
            seats=game.seats,
            fingerprint=match.fingerprint,
            prompt=match.prompt,
            sent={seat: move for seat in game.seats.values() if live and (move := match.sent(seat))},
            bot_task=match.bot_task if game is self._games.current else None,
            marks=self._marks if self._marks.game == game.id else Marks(),
            silence=match.silence if live else None,
            stands_still=live and (game.stalled or self._table.pause is not None or self._table.stopped),
            ended=game.ended,
            ending=match.ending if game.ended else None,
            unsigned=match.unsigned if game.ended else (),
            record=match.record,
        )

    def _take_table(self) -> TableSnapshot:
        room, starting, following, game = self._room, self._starting, self._following, self._games.live
        queue, cards, offered = room.attendance.queue, room.present.values(), following.branch_on_offer
        own = [attendee.who.number for attendee in room.attendance.listed if attendee.who.key == room.me]
        asked = queue if starting.briefing_until_ms is not None else ()
        cannot_start = starting.cannot_start()
        names = {*self._game_names, *([room.plan.game] if room.plan else [])}
        rights = {number: self._rights(number, can_start=not cannot_start) for number in own}
        rights[NOBODY] = Rights(cannot_change_plan=self._may.change_plan(NOBODY))
        return TableSnapshot(
            me=room.me,
            attendance=room.attendance,
            lobby=room.lobby,
            plan=starting.plan,
            standings=tuple(room.standings),
            cups=tuple(room.cups),
            results=tuple(room.counted),
            next_up=tuple(starting.next_up),
            lacking={name: tuple(starting.lacking(name, queue)) for name in names},
            cannot_start=cannot_start,
            ballot=self._ballot(own),
            briefing_until_ms=starting.briefing_until_ms,
            ready=frozenset(attendee.who for attendee in asked if starting.is_ready(attendee.who)),
            reading=frozenset(attendee.who for attendee in asked if starting.is_reading(attendee.who)),
            under_way=starting.under_way,
            others_have_begun=any(card.begun and card.plays for card in cards),
            pause=self._pausing.pause,
            lifted_by=self._pausing.lifted_by,
            doubted=room.doubted,
            standstill=self._standstill(game) if game else Standstill(),
            branch_on_offer=None if offered and offered.terms.id in following.branch_answers else offered,
            elsewhere=following.elsewhere,
            unreachable=tuple(following.unreachable(game)) if game else (),
            present=frozenset(room.present),
            has_heard_everyone=all(k in room.present or k == room.me for card in cards for k in card.links),
            links_to_drop=tuple(key for key in room.gossip.links if key in room.removed_peers),
            stopped=self._pausing.stopped,
            closure=self._closure.closure,
            has_left=self._leaving.done,
            own_rights=rights,
        )

    def _rights(self, number: int, *, can_start: bool) -> Rights:
        may, requests = self._may, tuple(self._requests.open_to(number))
        allowed: set[Right] = {deed for deed in _DEEDS if deed != "start" and not may.order(number, deed)}
        if may.organise(number):
            return Rights(frozenset(allowed), requests=requests, cannot_change_plan=may.change_plan(number))
        allowed.add("organise")
        if can_start:
            allowed.add("start")
        if not may.change_plan(number):
            allowed.add("change plan")
        people = [attendee.person for attendee in self._room.attendance.listed]
        return Rights(
            frozenset(allowed),
            frozenset(person for person in people if not may.remove(number, person)),
            frozenset(person for person in people if not may.hand_on(number, person)),
            requests,
            may.change_plan(number),
        )

    def _ballot(self, own: Collection[int]) -> OpenBallot | None:
        voting, starting = self._voting, self._starting
        if not (voting.cup and voting.voters) or starting.under_way or starting.briefing_until_ms is not None:
            return None
        choices = {number: voting.choice_of(number) for number in own}
        return OpenBallot(voting.cup, tuple(voting.voters), tuple(voting.sealed()), choices)

    def _standstill(self, game: HeldGame) -> Standstill:
        players, offer = self._following.players(game), self._branching.offer
        gathering = game.gathering or (not game.plays and any(card.gathering for card in players.values()))
        keen = tuple(key for key, card in players.items() if card.offer)
        return Standstill(
            tuple(self._following.awaited(game)) if gathering else (),
            game.missing,
            keen,
            tuple(key for key in offer.keys if key != self._room.me and key not in keen) if offer else None,
        )


def _shown(card: PeerCard) -> PeerCard:
    """The card without the fields that only peers read."""
    return replace(card, stamp=0, ticket=b"", running=(), shelved=(), declined=b"", order=0, resumed=False)
