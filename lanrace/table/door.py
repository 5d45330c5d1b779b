"""Who is let in, who is shown out, when this peer itself must go, and what passers-by are told."""

from fairtable.net.table import Advert
from fairtable.room.notes import MAX_TABLE_PEERS, Who
from fairtable.room.room import Room
from lanrace.table.people import People
from lanrace.table.wire import Wire

REMOVED = "You were removed from this table."
FULL = f"That table is full: it has {MAX_TABLE_PEERS} machines.\nJoin from a phone, or open another table."
STARTED = "This game has started. Watch it, and you are in line for the next."


class Door:
    def __init__(self, room: Room, people: People, wire: Wire) -> None:
        self.neighbours: set[bytes] = set()
        self._room = room
        self._people = people
        self._wire = wire

    @property
    def advert(self) -> Advert:
        lobby = self._room.lobby
        playing = any(card.live and card.plays for card in self._room.cards.values())
        return Advert(lobby.title, lobby.plan.game, len(lobby.people), playing) if lobby else Advert()

    def admit(self, key: bytes) -> str | None:
        if self._room.is_removed(Who(key, 0)):
            return REMOVED
        return None if self._room.has_space_for(key) else FULL

    def show_out(self) -> bool:
        """Drop those whom the lobby has removed. True if one was a phone of this peer."""
        room, mesh = self._room, self._wire.mesh
        phones = [
            v for v in self._people.everyone.values() if v.number and room.is_removed(Who(room.me, v.number))
        ]
        for phone in phones:
            self._people.dismiss(phone, REMOVED)
        if mesh and room.lobby:
            for key in self.neighbours:
                if room.is_removed(Who(key, 0)):
                    mesh.drop(key, REMOVED)
            mesh.set_advert(self.advert)
        return bool(phones)

    def reason_to_leave(self, *, auto: bool) -> str:
        room = self._room
        if room.hold.state == "stop":
            return (
                f"{room.hold.by} stopped the table for tonight.\n`lanrace resume` carries on with every seat."
            )
        if room.is_removed(Who(room.me, 0)):
            return REMOVED
        if self._wire.rebuff and not self.neighbours and not room.following.plays:
            return str(self._wire.rebuff)
        return "Everyone else has left the table." if auto and self._is_deserted() else ""

    def _is_deserted(self) -> bool:
        """Whether this peer joined a table that nobody else is left at, and that will start no game."""
        room, lobby = self._room, self._room.lobby
        if lobby is None or room.following.stage != "idle" or (lobby.plan.start_at and room.next_up()):
            return False
        return lobby.seniority > 0 and all(sitter.who.key == room.me for sitter in lobby.people)
