"""Tells the people at this peer what has changed in the room."""

from fairtable.node.node import REMOVED, Node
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
        self._listed: dict[Who, str] = {}
        self._organiser: Who | None = None
        self._hold = node.pausing.hold
        self._elsewhere: set[bytes] = set()
        self._unreachable: list[bytes] = []

    def said(self, said: Said) -> None:
        if chat_is_on(self._node):
            self._visitors.tell_all(f"{self._node.room.company.name_of(said.who)}: {said.text}", "chat")

    def look(self) -> None:
        node, tell = self._node, self._visitors.tell_all
        game, hold = node.games.live, node.pausing.hold
        if Who(node.room.me, 0) not in node.room.company.people:
            return
        self._look_at_people()
        if (hold.state, self._hold.state) in (("pause", "go"), ("go", "pause")) and game:
            name = node.room.company.name_of(hold.by)
            tell(
                f"{name} paused the table."
                if hold.state == "pause"
                else f"{name} ended the pause."
                if hold.by
                else "The pause is over."
            )
        if not self._elsewhere.issuperset(node.following.elsewhere):
            tell(split_warning(node), "alarm")
        unreachable = node.following.unreachable(game) if game else []
        if lost := [key for key in unreachable if key not in self._unreachable]:
            tell(f"Lost touch with {peer_names(node, lost)}. Waiting a little…")
        self._hold, self._elsewhere, self._unreachable = hold, set(node.following.elsewhere), unreachable

    def _look_at_people(self) -> None:
        room, tell = self._node.room, self._visitors.tell_all
        company, own = room.company, Who(room.me, 0)
        now = {sitter.who: sitter.name for sitter in company.listed}
        before = {company.now(who): name for who, name in self._listed.items()}
        for who, name in now.items() if before else ():
            if who not in before and who != own:
                tell(f"{name} came to the table.")
        for who, name in before.items():
            if who not in now and who != own:
                tell(f"{name} {'was removed from' if who in room.removed else 'left'} the table.")
        organiser = company.organiser
        if organiser and organiser.who != self._organiser and organiser.member.has_screen:
            if self._organiser:
                tell(f"{organiser.name} is the organiser now.")
            self._organiser = organiser.who
        self._listed = now
