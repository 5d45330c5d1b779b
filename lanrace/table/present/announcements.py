"""Tells the people at this peer what has changed in the room."""

from fairtable.room.following import Loss
from fairtable.room.notes import Who
from fairtable.room.room import Room
from fairtable.room.talk import Said
from lanrace.games import find, playable
from lanrace.games.wording import listed
from lanrace.table.people import People

LOSSES: dict[Loss, str] = {
    "called off": "The game did not start, because not every machine joined it.",
    "branched": "The game goes on as a branch, with a new fingerprint. Bots fill the empty seats.",
    "left behind": "The others left that game for a branch of their own, so it cannot go on.",
    "finished": "That game was finished while you were away.",
    "deserted": "Everyone who was playing that game has gone.",
}


def chat_is_on(room: Room) -> bool:
    fixture = room.following.fixture if room.following.live else None
    return fixture is None or fixture.terms.game not in playable() or find(fixture.terms.game).chat


def name_of(room: Room, who: Who) -> str:
    sitter = room.sitter(who)
    return sitter.shown if sitter else "A newcomer"


def split_warning(room: Room) -> str:
    if not room.elsewhere:
        return ""
    names = listed(name_of(room, Who(key, 0)) for key in room.elsewhere)
    return f"The table split for a while, and another game is being played by {names}."


class Herald:
    def __init__(self, room: Room, people: People) -> None:
        self._room = room
        self._people = people
        self._listed: dict[Who, str] = {}
        self._keeper = room.keeper
        self._hold = room.hold
        self._elsewhere: set[bytes] = set()
        self._unreachable: list[bytes] = []

    def said(self, said: Said) -> None:
        if chat_is_on(self._room):
            self._people.tell_all(f"{name_of(self._room, said.who)}: {said.text}", "chat")

    def look(self) -> None:
        room, tell = self._room, self._people.tell_all
        if room.lobby is None:
            return
        now = {sitter.who: sitter.shown for sitter in room.lobby.people}
        for who, name in now.items() if self._listed else ():
            if who not in self._listed and who != Who(room.me, 0):
                tell(f"{name} came to the table.")
        for who, name in self._listed.items():
            if who not in now and who != Who(room.me, 0):
                tell(f"{name} {'was removed from' if who in room.lobby.removed else 'left'} the table.")
        if room.keeper != self._keeper and not (self._keeper and room.following.live):
            if self._keeper:
                tell(f"{name_of(room, Who(room.keeper, 0))} keeps the lobby now.")
            self._keeper = room.keeper
        if room.hold != self._hold and room.hold.by and room.hold.state != "stop" and room.following.live:
            tell(f"{room.hold.by} {'paused the table' if room.paused else 'ended the pause'}.")
        if not self._elsewhere.issuperset(room.elsewhere):
            tell(split_warning(room), "alarm")
        if lost := [name_of(room, Who(key, 0)) for key in room.unreachable if key not in self._unreachable]:
            tell(f"Lost touch with {listed(lost)}. Waiting a little…")
        self._listed, self._hold = now, room.hold
        self._elsewhere, self._unreachable = set(room.elsewhere), room.unreachable
