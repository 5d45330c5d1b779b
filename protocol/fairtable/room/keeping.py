"""Who keeps the lobby, and the keeper's chores.

A peer claims the lobby by publishing one. Among claims by present peers the strongest stands: the one
that has counted most games, then the most senior keeper's. So when a split heals, all settle on the
same lobby. With no claim, the peers take over in order of arrival, each waiting a little longer.
"""

from collections.abc import Collection, Mapping

from msgspec.structs import replace

from fairtable.room.gossip import Gossip
from fairtable.room.lobby import with_members, with_tally
from fairtable.room.notes import (
    MAX_COUNT,
    MAX_COUNTED,
    MAX_PEOPLE,
    MAX_REMOVED,
    Card,
    Lobby,
    Sitter,
    Tally,
    Topic,
    Who,
)

SUCCESSION_MS = 3000
TURN_MS = 1500


class Keeping:
    def __init__(self, gossip: Gossip, lobby: Lobby | None, keeper: bytes) -> None:
        self.lobby = lobby
        self.keeper = keeper
        self._gossip = gossip
        self._vacant_since_ms: int | None = None
        self._last_seen_ms: dict[bytes, int] = {}
        self._known: dict[Who, Sitter] = {}

    @property
    def mine(self) -> bool:
        return self.keeper == self._gossip.me

    def settle(self, cards: Mapping[bytes, Card], now_ms: int) -> None:
        """`cards` has every present peer, this one too."""
        me = self._gossip.me
        self._remember_people()
        lobbies: dict[bytes, Lobby] = self._gossip.all_on(Topic.LOBBY)
        lobbies.pop(me, None)
        claims = {key: lobby for key, lobby in lobbies.items() if key in cards}
        if self.mine and self.lobby:
            claims[me] = self.lobby
        if claims:
            self._vacant_since_ms = None
            self.keeper = max(claims, key=lambda key: (_strength(claims[key]), key))
            self.lobby = claims[self.keeper]
            if self.mine:  # A removal made on the other side of a split still holds.
                removed = [who for lobby in claims.values() for who in lobby.removed if who.key != me]
                self.remove(removed)
            return
        if self.lobby is None and lobbies:
            self.keeper = max(lobbies, key=lambda key: (_strength(lobbies[key]), key))
        self.lobby = lobbies.get(self.keeper, self.lobby)
        if self.lobby:
            self._succeed(self.lobby, cards, now_ms)

    def remove(self, people: Collection[Who]) -> None:
        assert self.lobby
        removed = tuple(dict.fromkeys((*self.lobby.removed, *people)))[-MAX_REMOVED:]
        self.lobby = replace(self.lobby, removed=removed)

    def tend(self, cards: Mapping[bytes, Card], playing: Collection[bytes], now_ms: int) -> None:
        """List who is here and count finished games. `playing` keep their places while they are away."""
        lobby = self.lobby
        assert lobby
        members = {Who(key, m.number): m for key, card in cards.items() for m in card.members}
        listed = {sitter.who.key for sitter in lobby.people}
        self._last_seen_ms = {
            key: now_ms if key in cards else self._last_seen_ms.get(key, now_ms) for key in listed
        }
        excused = [
            key
            for key in listed - cards.keys()
            if key in playing
            or (not self._said_goodbye(key) and now_ms - self._last_seen_ms[key] < lobby.plan.grace_ms)
        ]
        members = {who: member for who, member in members.items() if Who(who.key, 0) not in lobby.removed}
        lobby = with_members(lobby, members, excused, self._known)
        for tally in self._tallies(cards[self._gossip.me]):
            if tally.game not in lobby.counted and len(lobby.counted) < MAX_COUNTED:
                lobby = with_tally(lobby, tally)
        if lobby.plan.start_at and (lobby.counted or any(c.stage == "playing" for c in cards.values())):
            lobby = replace(lobby, plan=replace(lobby.plan, start_at=0))
        self.lobby = lobby

    def _remember_people(self) -> None:
        """Every peer does, since any may come to keep the lobby."""
        listed = {sitter.who: sitter for sitter in self.lobby.people} if self.lobby else {}
        gone = [sitter for who, sitter in self._known.items() if who not in listed]
        self._known = {sitter.who: sitter for sitter in gone[-MAX_PEOPLE:]} | listed

    def _tallies(self, own: Card) -> list[Tally]:
        """The keeper's own word comes first. For a game that it did not follow, it takes a player's."""
        me = self._gossip.me
        return [
            tally
            for key, tallies in self._gossip.all_on(Topic.TALLIES).items()
            for tally in tallies
            if key == me
            or (
                any(each.who.key == key for each in tally.earned)
                and not (own.live and own.game == tally.game)
            )
        ]

    def _said_goodbye(self, key: bytes) -> bool:
        card: Card | None = self._gossip.read(key, Topic.CARD)
        return card is not None and card.gone

    def _succeed(self, lobby: Lobby, cards: Mapping[bytes, Card], now_ms: int) -> None:
        me = self._gossip.me
        if self._vacant_since_ms is None:
            self._vacant_since_ms = now_ms
        arrivals = {sitter.who.key: sitter.arrival for sitter in lobby.people if sitter.who.number == 0}

        def turn(key: bytes) -> tuple[bool, int, bytes]:
            watching = not any(member.wants_seat for member in cards[key].members)
            return watching, arrivals.get(key, MAX_COUNT), key

        wait_ms = sorted(cards, key=turn).index(me) * TURN_MS
        if not self._said_goodbye(self.keeper):
            wait_ms += SUCCESSION_MS
        if now_ms - self._vacant_since_ms >= wait_ms and not cards[me].gone:
            self.keeper = me
            self.lobby = replace(lobby, seniority=arrivals.get(me, lobby.arrivals))


def _strength(lobby: Lobby) -> tuple[int, int]:
    return len(lobby.counted), -lobby.seniority
