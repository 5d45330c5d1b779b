"""Every peer's latest notes, passed on to the neighbours that lack them, and who can be reached.

A card lists its author's links, so each peer knows the whole map. That gives presence without
heartbeats, and tells a peer which of its neighbours cannot hear an author for themselves.
"""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from fairtable.allowance import Allowance
from fairtable.encoding import Malformed, pack
from fairtable.keys import Identity
from fairtable.room.notes import (
    MAX_AUTHORS,
    MAX_TABLE_PEERS,
    STORED,
    Note,
    PeerCard,
    Topic,
    read_note,
    sign_note,
)

RELAY_BURST = 40
RELAY_EVERY_MS = 100


@dataclass(frozen=True)
class _Held:
    serial: int
    frame: bytes
    value: Any


@dataclass
class _Author:
    notes: dict[Topic, _Held] = field(default_factory=dict)
    relays: Allowance = field(default_factory=lambda: Allowance(RELAY_BURST, RELAY_EVERY_MS))


class Gossip:
    def __init__(self, identity: Identity, table_id: bytes, first_serial: int) -> None:
        self.me = identity.key
        self.serial = first_serial
        self.present: dict[bytes, PeerCard] = {}
        """The card of every other peer that can be reached."""
        self.changed = set(Topic)
        """The topics with news, where a link counts as a card. The reader clears it."""
        self.greeted: set[bytes] = set()
        """Neighbours whose own notes have just come over a new link. The reader clears it."""
        self.awaited: set[bytes] = set()
        """Neighbours whose notes have yet to come over their link, so that those held may be stale."""
        self._identity = identity
        self._table_id = table_id
        self._authors = {self.me: _Author()}
        self._known: dict[bytes, dict[tuple[bytes, Topic], int]] = {}
        self._outdated: set[bytes] = set()
        """Neighbours that have begun afresh, and have yet to outdo their earlier list of games."""
        self._barred: frozenset[bytes] = frozenset()
        self._by_topic: dict[Topic, dict[bytes, Any]] = {}
        self._unsent = False

    @property
    def links(self) -> tuple[bytes, ...]:
        return tuple(sorted(self._known))

    def link(self, key: bytes) -> None:
        self._known[key] = {}
        self.awaited.add(key)
        self._remap()

    def unlink(self, key: bytes) -> None:
        self._known.pop(key, None)
        self.awaited.discard(key)
        self._remap()

    def bar(self, keys: frozenset[bytes]) -> None:
        if keys - {self.me} != self._barred:
            self._barred = keys - {self.me}
            self.changed |= STORED
            self._by_topic.clear()
            self._remap()

    def stored(self) -> tuple[bytes, ...]:
        """The notes that outlast a restart, for `restore`."""
        authors = self._authors.values()
        return tuple(held.frame for each in authors for topic, held in each.notes.items() if topic in STORED)

    def restore(self, frames: Iterable[bytes]) -> None:
        """A note that cannot be read is left out, as it would be on arrival."""
        for frame in frames:
            with suppress(Malformed):
                self._take(read_note(frame), frame)

    def read(self, author: bytes, topic: Topic) -> Any:
        held = self._authors[author].notes.get(topic) if author in self._authors else None
        return held.value if held else None

    def all_on(self, topic: Topic) -> Mapping[bytes, Any]:
        """What every author that is not barred last said, this peer and absent ones too."""
        if topic not in self._by_topic:
            values = {key: self.read(key, topic) for key in self._authors if key not in self._barred}
            self._by_topic[topic] = {key: value for key, value in values.items() if value}
        return self._by_topic[topic]

    def publish(self, topic: Topic, value: object) -> None:
        held = self._authors[self.me].notes.get(topic)
        if held is None or held.value != value:
            self._sign(topic, value)

    def receive(self, neighbour: bytes, frame: bytes) -> None:
        if neighbour not in self._known or neighbour in self._barred:
            return
        try:
            note = read_note(frame)
            if self._is_news(note, frame):
                if not note.is_genuine(self._table_id):
                    return
                self._take(note, frame)
        except Malformed:
            return
        if (note.author, note.topic) == (neighbour, Topic.CARD) and neighbour in self.awaited:
            self.awaited.remove(neighbour)
            self.greeted.add(neighbour)
            self.changed.add(Topic.CARD)
        if (note.author, note.topic) == (neighbour, Topic.GAMES) and neighbour in self._authors:
            self._greet_again_if_renewed(neighbour, note)
        if note.author in self._authors:
            known, slot = self._known[neighbour], (note.author, note.topic)
            known[slot] = max(known.get(slot, -1), note.serial)

    def drain(self, now_ms: int) -> list[tuple[bytes, bytes]]:
        """An author that talks too fast has only its latest notes passed on, a little later."""
        sends: list[tuple[bytes, bytes]] = []
        if not self._unsent:
            return sends
        self._unsent = False
        for key, author in self._authors.items():
            for topic, held in sorted(author.notes.items()):
                lacking = self._lacking(key, topic, held.serial)
                if lacking and key != self.me and not author.relays.take(now_ms):
                    self._unsent = True
                    break
                for neighbour in lacking:
                    self._known[neighbour][key, topic] = held.serial
                    sends.append((neighbour, held.frame))
        return sends

    def _greet_again_if_renewed(self, neighbour: bytes, games: Note) -> None:
        """Its new list counts only once it has heard its old one and signed again, a round trip later."""
        is_held = games.serial == self._authors[neighbour].notes[Topic.GAMES].serial
        if not is_held and neighbour in self.awaited:
            self._outdated.add(neighbour)
        elif is_held and neighbour in self._outdated:
            self._outdated.remove(neighbour)
            self.greeted.add(neighbour)

    def _lacking(self, author: bytes, topic: Topic, serial: int) -> list[bytes]:
        direct = self.present[author].links if author in self.present else ()
        return [
            neighbour
            for neighbour, known in self._known.items()
            if neighbour not in direct and known.get((author, topic), -1) < serial
        ]

    def _sign(self, topic: Topic, value: object) -> None:
        self.serial += 1
        frame = pack(sign_note(self._identity, self._table_id, topic, self.serial, value))
        self._keep(self.me, topic, _Held(self.serial, frame, value))

    def _keep(self, author: bytes, topic: Topic, held: _Held) -> None:
        self._authors.setdefault(author, _Author()).notes[topic] = held
        self._by_topic.pop(topic, None)
        self.changed.add(topic)
        self._unsent = True

    def _is_news(self, note: Note, frame: bytes) -> bool:
        held = self._authors[note.author].notes.get(note.topic) if note.author in self._authors else None
        if held and note.author == self.me and note.serial == held.serial:
            return frame != held.frame
        return note.author not in self._barred and (held is None or note.serial > held.serial)

    def _take(self, note: Note, frame: bytes) -> None:
        if note.author == self.me:
            return self._take_own(note)
        held = _Held(note.serial, frame, note.read())
        if note.author in self._authors or self._make_room():
            self._keep(note.author, note.topic, held)
            if note.topic == Topic.CARD:
                self._remap()
        return None

    def _take_own(self, note: Note) -> None:
        """A note from before a restart stands again, unless this run has spoken on its topic."""
        self.serial = max(self.serial, note.serial)
        held = self._authors[self.me].notes.get(note.topic)
        if held or note.topic in STORED:
            self._sign(note.topic, held.value if held else note.read())

    def _make_room(self) -> bool:
        """The newest absent author goes, so that invented ones push out nobody who played earlier."""
        if len(self._authors) < MAX_AUTHORS:
            return True
        kept = {self.me, *self.present, *self._known}
        spare = next((key for key in reversed(self._authors) if key not in kept), None)
        if spare is not None:
            self.changed.update(self._authors.pop(spare).notes)
            self._by_topic.clear()
            self._forget_sent(spare)
        return spare is not None

    def _forget_sent(self, author: bytes) -> None:
        for known in self._known.values():
            for topic in Topic:
                known.pop((author, topic), None)

    def _remap(self) -> None:
        cards: Mapping[bytes, PeerCard] = self.all_on(Topic.CARD)
        present: dict[bytes, PeerCard] = {}
        routes = [(self.me, key) for key in self._known]
        for via, key in routes:
            card = cards.get(key)
            if card is None or card.goodbye or key == self.me or key in present:
                continue
            if (via == self.me or via in card.links) and len(present) < 2 * MAX_TABLE_PEERS:
                present[key] = card
                routes += [(key, link) for link in card.links]
        for key in present.keys() - self.present.keys():
            self._forget_sent(key)  # A neighbour may have dropped its notes to make room.
        self.present = present
        self.changed.add(Topic.CARD)
        self._unsent = True
