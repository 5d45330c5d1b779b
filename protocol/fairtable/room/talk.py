"""Chat. A peer's note holds its last few remarks, so a line lost with a link arrives with the next."""

from collections.abc import Mapping

from msgspec import Struct

from fairtable.allowance import Allowance
from fairtable.room.gossip import Gossip
from fairtable.room.notes import MAX_RECENT, Remark, Topic, Who
from fairtable.text import MAX_CHAT_CHARS, plain

SAY_EVERY_MS = 500


class Said(Struct, frozen=True):
    who: Who
    text: str
    serial: int
    """With `who`, it tells a remark that is heard again after a restart."""


class Talk:
    def __init__(self, gossip: Gossip) -> None:
        self._gossip = gossip
        self._own = Allowance(MAX_RECENT, SAY_EVERY_MS)
        self._heard: dict[bytes, tuple[int, Allowance]] = {}
        self._said: list[Said] = []
        gossip.publish(Topic.TALK, ())

    def say(self, number: int, text: str, now_ms: int) -> bool:
        """False if this peer is talking too fast."""
        if not (text := plain(text, MAX_CHAT_CHARS)):
            return True
        if not self._own.take(now_ms):
            return False
        earlier = self._gossip.read(self._gossip.me, Topic.TALK)
        self._gossip.publish(Topic.TALK, (*earlier, Remark(self._gossip.serial, number, text))[-MAX_RECENT:])
        return True

    def listen(self, now_ms: int) -> None:
        notes: Mapping[bytes, tuple[Remark, ...]] = self._gossip.all_on(Topic.TALK)
        heard = {}
        for key, remarks in notes.items():
            if (
                key not in self._heard
                and key != self._gossip.me
                and self._gossip.read(key, Topic.CARD) is None
            ):
                continue
            last, allowance = self._heard.get(key) or (-1, Allowance(2 * MAX_RECENT, SAY_EVERY_MS))
            for remark in remarks:
                if remark.serial > last and remark.text and allowance.take(now_ms):
                    self._said.append(Said(Who(key, remark.number), remark.text, remark.serial))
                last = max(last, remark.serial)
            heard[key] = last, allowance
        self._heard = heard

    def drain(self) -> list[Said]:
        said, self._said = self._said, []
        return said
