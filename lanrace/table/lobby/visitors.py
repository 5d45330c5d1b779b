"""The screens at this peer, each with its token and its log. The node knows who their people are."""

import secrets
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from msgspec import Struct

from fairtable.node.snapshot import NOBODY
from fairtable.room.notes import Who
from lanrace.games.contract import Settings
from lanrace.games.presenting import Draft, Sound
from lanrace.screens.screen import Entered, Line, LineKind
from lanrace.table.api.ports import Knock
from lanrace.words import _

LOG_LINES = 200
KEPT_CHAT_LINES = 80


def new_token() -> str:
    return secrets.token_urlsafe(18)


def new_number() -> int:
    """A number that has never been used, as otherwise a newcomer would inherit a place."""
    return 1 + secrets.randbelow(1 << 39)


class SavedVisitor(Struct, frozen=True):
    number: int
    token: str
    guided: bool = False


class ChatLine(Struct, frozen=True):
    who: Who
    serial: int
    name: str
    text: str


@dataclass(eq=False)
class Visitor:
    number: int
    token: str = field(default_factory=new_token)
    guided: bool = False
    connected: bool = True
    waiting: str = ""
    """Until someone confirms that this is a person who is away, what the screen says."""
    closed: str = ""
    is_removed: bool = False
    log: deque[Line] = field(default_factory=lambda: deque(maxlen=LOG_LINES))
    draft: Draft = ()
    draft_lasts: bool = False
    refusal: str = ""
    dismissed: bytes = b""
    """The game whose result this person has finished with."""

    @property
    def half_made(self) -> object:
        """What a press may change with no other screen being the wiser."""
        return self.draft, self.draft_lasts, self.refusal

    @property
    def standing(self) -> object:
        """All the rest. New lines in the log are counted by `Visitors`."""
        return self.number, self.guided, self.connected, self.waiting, self.closed, self.dismissed, self.log


class Visitors:
    def __init__(self, saved: Iterable[SavedVisitor], chat: Iterable[ChatLine]) -> None:
        self.by_number = {
            v.number: Visitor(v.number, v.token, v.guided, connected=not v.number) for v in saved
        }
        self.local = self.by_number[0]
        self.television = Visitor(NOBODY)
        self.knocks: dict[int, Knock] = {}
        """By number, the browsers that have asked to be let in."""
        self.entered: dict[int, Entered] = {}
        """By number, what each person last typed or drew. Saving it redraws no screen."""
        self.brisk = False
        """Whether playback is quick."""
        self.lines = 0
        """How many lines have been written."""
        self.earlier_settings: dict[str, Settings] = {}
        """What the people here last chose for each game, should they pick it again."""
        self.chat: tuple[ChatLine, ...] = ()
        """The latest lines of chat, which are stored with the evening."""
        for line in chat:
            self.add_chat(line)

    @property
    def appearance(self) -> object:
        """What the screens show of their own, half-made choices aside, to compare with what they showed."""
        answers = [knock.answer for knock in self.knocks.values()]
        return self.lines, self.brisk, answers, [each.standing for each in self.screens()]

    def screens(self) -> Iterator[Visitor]:
        yield from self.by_number.values()
        yield self.television

    def add(self) -> Visitor:
        visitor = Visitor(new_number(), log=self.television.log.copy())
        self.by_number[visitor.number] = visitor
        return visitor

    def by_token(self, token: str) -> Visitor | None:
        wanted = token.encode(errors="replace")
        guests = (v for v in self.by_number.values() if v.number)
        return next((v for v in guests if secrets.compare_digest(v.token.encode(), wanted)), None)

    def close(self, number: int, why: str, *, is_removed: bool = False) -> None:
        self.entered.pop(number, None)
        if visitor := self.by_number.pop(number, None):
            visitor.closed, visitor.waiting, visitor.is_removed = why, "", is_removed

    def saved(self) -> tuple[SavedVisitor, ...]:
        return tuple(
            SavedVisitor(v.number, v.token, v.guided) for v in self.by_number.values() if not v.waiting
        )

    def tell(
        self,
        visitor: Visitor,
        text: str,
        kind: LineKind = "table",
        sound: Sound = "",
        *,
        notice: bool = False,
        aside: bool = False,
    ) -> None:
        self.lines += 1
        visitor.log.append(Line(self.lines, text, kind, sound, notice, aside=aside))

    def tell_all(
        self, text: str, kind: LineKind = "table", sound: Sound = "", *, notice: bool = False
    ) -> None:
        for visitor in self.screens():
            self.tell(visitor, text, kind, sound, notice=notice)

    def add_chat(self, line: ChatLine, avatar: int | None = None) -> None:
        """After a resume the other peers repeat their last remarks, which are shown only once."""
        if all((line.who, line.serial) != (each.who, each.serial) for each in self.chat):
            self.chat = (*self.chat, line)[-KEPT_CHAT_LINES:]
            self.lines += 1
            text = _("{name}: {text}", name=line.name, text=line.text)
            for visitor in self.screens():
                visitor.log.append(Line(self.lines, text, "chat", avatar=avatar, remark=line.text))

    def begin_game(self) -> None:
        """The last game's lines and half-made choices go. Chat and news of the table stay."""
        for visitor in self.screens():
            visitor.log = deque((line for line in visitor.log if line.kind != "game"), maxlen=LOG_LINES)
            visitor.draft, visitor.draft_lasts, visitor.refusal = (), False, ""
