"""The people at this peer: the one at the keyboard, its phones, and the seatless view of a TV."""

import secrets
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal

from fairtable.room.notes import MAX_MEMBERS, Member
from fairtable.text import MAX_NAME_CHARS, plain
from lanrace.games.presenting import Draft, Sound
from lanrace.table.api.ports import Refused
from lanrace.table.api.screen import Line
from lanrace.table.saved import SavedPerson

LOG_LINES = 200
MAX_PHONES = MAX_MEMBERS - 1
LINGER_MS = 5 * 60_000
"""How long a phone that has dropped off keeps its place in the lobby."""

LineKind = Literal["game", "table", "chat", "alarm"]


def new_token() -> str:
    return secrets.token_urlsafe(18)


@dataclass(eq=False)
class Visitor:
    number: int
    name: str
    wants_seat: bool
    token: str = field(default_factory=new_token)
    guided: bool = False
    offline_since_ms: int | None = None
    closed: str = ""
    log: deque[Line] = field(default_factory=lambda: deque(maxlen=LOG_LINES))
    draft: Draft = ()
    refusal: str = ""
    dismissed: bytes = b""
    """The game whose result this person has finished with."""


class People:
    def __init__(self, saved: Iterable[SavedPerson], now_ms: int) -> None:
        """The first is the person at the keyboard."""
        self.everyone = {
            p.number: Visitor(p.number, p.name, p.wants_seat, p.token, p.guided, now_ms if p.number else None)
            for p in saved
        }
        self.local = self.everyone[0]
        self.television = Visitor(-1, "", wants_seat=False)
        self.lines = 0
        """How many lines have been written."""

    @property
    def deputy(self) -> Visitor | None:
        """The phone that stands in for a laptop which takes no seat."""
        phones = (v for v in self.everyone.values() if v.wants_seat and v.offline_since_ms is None)
        return None if self.local.wants_seat else next(phones, None)

    def screens(self) -> Iterator[Visitor]:
        yield from self.everyone.values()
        yield self.television

    def add_phone(self, name: str, in_play: Iterable[int], now_ms: int) -> Visitor:
        """`in_play` are the numbers of those who have seats in the game under way."""
        if not (name := plain(name, MAX_NAME_CHARS)):
            raise Refused("Type a name first.")
        if len(self.everyone) > MAX_PHONES:
            spare = self.everyone.keys() - set(in_play)
            if lapsed := [n for n in spare if self._lapsed(self.everyone[n], now_ms)]:
                del self.everyone[min(lapsed)]
            else:
                raise Refused(f"This laptop already serves {MAX_PHONES} phones. Ask for another's QR code.")
        # Never one used before, or a newcomer would inherit a score or a removal.
        phone = Visitor(1 + secrets.randbelow(1 << 39), name, wants_seat=True, log=self.television.log.copy())
        self.everyone[phone.number] = phone
        return phone

    def by_token(self, token: str) -> Visitor | None:
        wanted = token.encode(errors="replace")
        phones = (v for v in self.everyone.values() if v.number)
        return next((v for v in phones if secrets.compare_digest(v.token.encode(), wanted)), None)

    def dismiss(self, phone: Visitor, why: str) -> None:
        phone.closed = why
        self.everyone.pop(phone.number, None)

    def members(self, now_ms: int) -> list[Member]:
        return [
            Member(v.number, v.name, v.wants_seat, v.offline_since_ms is None)
            for v in self.everyone.values()
            if not self._lapsed(v, now_ms)
        ]

    def saved(self) -> tuple[SavedPerson, ...]:
        return tuple(
            SavedPerson(v.number, v.name, v.token, v.wants_seat, v.guided) for v in self.everyone.values()
        )

    def tell(self, visitor: Visitor, text: str, kind: LineKind = "table", sound: Sound = "") -> None:
        self.lines += 1
        visitor.log.append(Line(self.lines, text, kind, sound))

    def tell_all(self, text: str, kind: LineKind = "table", sound: Sound = "") -> None:
        for visitor in self.screens():
            self.tell(visitor, text, kind, sound)

    @staticmethod
    def _lapsed(visitor: Visitor, now_ms: int) -> bool:
        return visitor.offline_since_ms is not None and now_ms - visitor.offline_since_ms > LINGER_MS
