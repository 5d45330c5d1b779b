"""Tells the people at this peer what has changed in the room."""

from fairtable.node.members import REMOVED
from fairtable.node.node import Node
from fairtable.node.outputs import Loss
from fairtable.room.notes import Who
from fairtable.room.talk import Said
from lanrace.games import playable
from lanrace.games.wording import listed
from lanrace.table.lobby.visitors import Visitors

STARTED = "This game has started. Watch it, and you are in line for the next."
LOSSES: dict[Loss, str] = {
    "called off": "The game did not start, because not every machine joined it.",
    "unready": "The game did not start, because too few people were ready.",
    "branched": "The game goes on as a branch: a new game from this position, with bots in the empty seats.",
    "left behind": "The others left that game for a branch of their own: a new game from the same position.",
    "finished": "That game was finished while you were away.",
    "deserted": "Everyone who was playing that game has gone.",
    "given up": "That game was given up.",
}
LOBBY_REPLACED = "The table was split for a while. The larger side's lobby stands, with its game and its cup."
FAREWELLS = {
    "left": "You left the table.",
    "removed": REMOVED,
    "moved": "Your place has moved to another screen.",
    "made room": "This laptop had no room for another phone. Sit down again, or ask for another's QR code.",
    "refused": "Someone at the table said no.",
    "unanswered": "Nobody confirmed it, or that person came back.",
}


def chat_is_on(node: Node) -> bool:
    game = playable().get(node.games.live.terms.game) if node.games.live else None
    return game is None or game.chat


def peer_names(node: Node, keys: tuple[bytes, ...] | list[bytes]) -> str:
    return listed(node.room.company.name_of(Who(key, 0)) for key in keys)


def split_warning(node: Node) -> str:
    names = peer_names(node, node.following.elsewhere)
    return names and f"The table split for a while, and another game is being played by {names}."


class Herald:
    def __init__(self, node: Node, visitors: Visitors) -> None:
        self._node = node
        self._visitors = visitors
        self._listed: dict[bytes, str] = {}
        self._organiser: bytes | None = None
        self._pause = node.pausing.pause
        self._elsewhere: set[bytes] = set()
        self._unreachable: list[bytes] = []

    def said(self, said: Said) -> None:
        if chat_is_on(self._node):
            self._visitors.tell_all(f"{self._node.room.company.name_of(said.who)}: {said.text}", "chat")

    def look(self) -> None:
        node, tell = self._node, self._visitors.tell_all
        game, pause, lifted_by = node.games.live, node.pausing.pause, node.pausing.lifted_by
        if Who(node.room.me, 0) not in node.room.company.people:
            return
        self._look_at_people()
        if pause and not self._pause:
            tell(f"{node.room.company.name_of(pause.by)} paused the table.")
        elif self._pause and not pause and game and game.id == self._pause.game:
            tell(
                f"{node.room.company.name_of(lifted_by)} ended the pause."
                if lifted_by
                else "The pause is over."
            )
        if not self._elsewhere.issuperset(node.following.elsewhere):
            tell(split_warning(node), "alarm")
        unreachable = node.following.unreachable(game) if game else []
        if lost := [key for key in unreachable if key not in self._unreachable]:
            tell(f"Lost touch with {peer_names(node, lost)}. Waiting a little…")
        self._pause, self._elsewhere, self._unreachable = pause, set(node.following.elsewhere), unreachable

    def _look_at_people(self) -> None:
        room, tell = self._node.room, self._visitors.tell_all
        company, before = room.company, self._listed
        own = company.people[Who(room.me, 0)].person
        now = {sitter.person: sitter.name for sitter in company.listed}
        removed = {each.person for each in room.lobby.removed} if room.lobby else set()
        for person, name in now.items() if before else ():
            if person not in before and person != own:
                tell(f"{name} came to the table.")
        for person, name in before.items():
            if person not in now and person != own:
                tell(f"{name} {'was removed from' if person in removed else 'left'} the table.")
        organiser = company.organiser
        if organiser and organiser.person != self._organiser and organiser.member.has_screen:
            if self._organiser:
                tell(f"{organiser.name} is the organiser now.")
            self._organiser = organiser.person
        self._listed = now
