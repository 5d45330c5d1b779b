"""What a page and the server say to each other, as one JSON object a WebSocket message.

No request names a seat. A socket acts for the guest whose token opened it, and for nobody else.
"""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from lanrace.games.presenting import Topic
from lanrace.table.api.screen import Rival, Screen

Short = Annotated[str, Meta(max_length=100)]
Count = Annotated[int, Meta(ge=0, le=1 << 40)]


class _Request(Struct, frozen=True, forbid_unknown_fields=True, tag_field="do", tag=str.lower):
    pass


class Hello(_Request, frozen=True):
    token: Short = ""


class Ping(_Request, frozen=True):
    """A browser does not tell a page that its link is dead, so the page asks."""


class Help(_Request, frozen=True):
    pass


class Sit(_Request, frozen=True):
    name: str
    guided: bool = False
    watching: bool = False


class Press(_Request, frozen=True):
    action: Short
    clock_ms: Count = 0


class Clock(_Request, frozen=True):
    race: Count
    clock_ms: Count


class Say(_Request, frozen=True):
    text: str


class Rest(_Request, frozen=True):
    pass


class Skip(_Request, frozen=True):
    pass


class Dismiss(_Request, frozen=True):
    pass


class Watch(_Request, frozen=True):
    on: bool


class Coach(_Request, frozen=True):
    on: bool


class Leave(_Request, frozen=True):
    pass


class Pause(_Request, frozen=True):
    on: bool


class Branch(_Request, frozen=True):
    pass


class Pick(_Request, frozen=True):
    game: Short


class Option(_Request, frozen=True):
    name: Short
    value: Short


class Rivals(_Request, frozen=True):
    rivals: tuple[Rival, ...]


class Timer(_Request, frozen=True):
    timer_s: Count


class Start(_Request, frozen=True):
    pass


ForSelf = Press | Clock | Say | Rest | Skip | Dismiss | Watch | Coach | Leave
ForGame = Pause | Branch
ForLobby = Pick | Option | Rivals | Timer | Start
Request = Hello | Ping | Help | Sit | ForSelf | ForGame | ForLobby

read_request = msgspec.json.Decoder[Request](Request).decode


class Reply(Struct, frozen=True, tag_field="is", tag=str.lower):
    pass


class Pong(Reply, frozen=True):
    pass


class Door(Reply, frozen=True):
    """This socket has no guest yet."""

    table: str
    max_name_chars: int


class Welcome(Reply, frozen=True):
    token: str
    reactions: tuple[str, ...]
    max_chat_chars: int


class Show(Reply, frozen=True):
    screen: Screen


class Topics(Reply, frozen=True):
    topics: tuple[Topic, ...]


class Notice(Reply, frozen=True):
    text: str
