"""Gets every signed message to every neighbour, at once where a link is missing and by repair otherwise."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Annotated

from msgspec import Meta, Struct

from fairtable.agree import messages as m
from fairtable.encoding import pack
from fairtable.terms import MAX_DATA_BYTES, MAX_PEERS, Bytes32, Count, Terms

MAX_FRAME_BYTES = 1 << 20
MAX_BUNDLED = 256
"""The most finals, and the most messages, in one frame."""
BATCH_BYTES = 1 << 17
"""A frame is closed once its finals, or its messages, take this much."""
MAX_EARLY = 64
"""How many of a neighbour's messages for the next step are kept until then."""
SHORT_ID_BYTES = 16

Peers = Annotated[tuple[m.Index, ...], Meta(max_length=MAX_PEERS)]


class Status(Struct, frozen=True, array_like=True):
    """What a neighbour has. It is not signed, since it only steers what that neighbour is sent."""

    step: Count
    held: Annotated[bytes, Meta(max_length=1 << 18)]
    """The start of the id of each message that it holds for that step."""
    linked: Peers
    caught: Peers
    beats: Annotated[tuple[m.Signed, ...], Meta(max_length=MAX_PEERS)]
    seeds: Annotated[tuple[tuple[m.Index, Bytes32], ...], Meta(max_length=MAX_PEERS)]


class Bundle(Struct, array_like=True):
    """One frame. Its fields are read in this order."""

    game: Bytes32
    finals: Annotated[list[tuple[Count, bytes]], Meta(max_length=MAX_BUNDLED)] = []
    messages: Annotated[list[m.Signed], Meta(max_length=MAX_BUNDLED)] = []
    evidence: Annotated[list[m.Evidence], Meta(max_length=MAX_PEERS)] = []
    state: Annotated[bytes, Meta(max_length=MAX_DATA_BYTES)] = b""
    """A position that votes show to be in dispute."""
    status: Status | None = None


class Neighbour:
    def __init__(self, game: bytes, peer: int | None) -> None:
        self._game = game
        self.peer = peer
        self.status: Status | None = None
        self.wants_status = True
        self.state = b""
        self._repaired_ms = 0
        self._repaired_to = 0
        self._early: list[tuple[m.Signed, m.Body]] = []
        self._finals: list[tuple[int, bytes]] = []
        self._messages: list[m.Signed] = []
        self._evidence: list[m.Evidence] = []
        self._states: list[bytes] = []

    def keep_early(self, signed: m.Signed, body: m.Body) -> None:
        if len(self._early) < MAX_EARLY:
            self._early.append((signed, body))

    def take_early(self) -> list[tuple[m.Signed, m.Body]]:
        early, self._early = self._early, []
        return early

    def send(self, signed: m.Signed) -> None:
        self._messages.append(signed)

    def send_final(self, step: int, data: bytes) -> None:
        self._finals.append((step, data))

    def send_evidence(self, evidence: m.Evidence) -> None:
        self._evidence.append(evidence)

    def send_state(self, state: bytes) -> None:
        self._states.append(state[:MAX_DATA_BYTES])

    def lacks_link_to(self, peer: int) -> bool:
        return self.status is not None and peer != self.peer and peer not in self.status.linked

    def hears_all(self, voters: Sequence[int]) -> bool:
        """Whether it is one of them and has a link to the rest, so that it makes each final itself."""
        return self.peer in voters and not any(map(self.lacks_link_to, voters))

    def is_due_repair(self, step: int, now_ms: int, every_ms: int) -> bool:
        """At once if it has taken in the last repair. Otherwise rarely, so asking often gains nothing."""
        if self.status is None:
            return False
        return self._repaired_to <= self.status.step <= step or now_ms - self._repaired_ms >= every_ms

    def repair(
        self,
        now_ms: int,
        finals: Sequence[bytes],
        messages: Mapping[bytes, m.Message],
        caught: Mapping[int, m.Evidence],
    ) -> None:
        """Send what its status shows that it lacks."""
        status = self.status
        assert status is not None
        self._repaired_ms, self._repaired_to = now_ms, len(finals) + 1
        if status.step < len(finals):
            ahead = finals[status.step : status.step + MAX_BUNDLED]
            self._repaired_to = status.step + _batch(map(len, ahead))
            self._finals += zip(range(status.step, self._repaired_to), ahead, strict=False)
            self.wants_status = True
        elif status.step == len(finals):
            held = {status.held[i : i + SHORT_ID_BYTES] for i in range(0, len(status.held), SHORT_ID_BYTES)}
            self._messages += [it.signed for key, it in messages.items() if key[:SHORT_ID_BYTES] not in held]
        self._evidence += [evidence for peer, evidence in caught.items() if peer not in status.caught]

    def frames(self, status: Status | None) -> Iterator[bytes]:
        finals, messages = self._finals, self._messages
        while finals or messages or self._evidence or self._states or status:
            bundle = Bundle(self._game)
            count = _batch(len(data) for _, data in finals)
            bundle.finals, finals = finals[:count], finals[count:]
            if not finals:
                count = _batch(len(signed.body) for signed in messages)
                bundle.messages, messages = messages[:count], messages[count:]
            if not finals and not messages:
                bundle.evidence, self._evidence = self._evidence[:1], self._evidence[1:]
                bundle.state = self._states.pop(0) if self._states else b""
                bundle.status, status = status, None
            yield pack(bundle)
        self._finals, self._messages = [], []


class Relay:
    def __init__(self, terms: Terms) -> None:
        self._terms = terms
        self._game = terms.id
        self.neighbours: dict[bytes, Neighbour] = {}

    def link(self, key: bytes) -> None:
        peers = self._terms.peers
        self.neighbours[key] = Neighbour(self._game, peers.index(key) if key in peers else None)
        self.announce()

    def unlink(self, key: bytes) -> None:
        if self.neighbours.pop(key, None):
            self.announce()

    @property
    def linked(self) -> tuple[int, ...]:
        return tuple(sorted(n.peer for n in self.neighbours.values() if n.peer is not None))

    def announce(self) -> None:
        for neighbour in self.neighbours.values():
            neighbour.wants_status = True

    def broadcast(self, signed: m.Signed) -> None:
        for neighbour in self.neighbours.values():
            neighbour.send(signed)

    def forward(self, message: m.Message, source: Neighbour) -> None:
        for neighbour in self.neighbours.values():
            if neighbour is not source and neighbour.lacks_link_to(message.body.author):
                neighbour.send(message.signed)

    def frames(self, make_status: Callable[[], Status]) -> list[tuple[bytes, bytes]]:
        """Everything that waits to be sent, with the key of its neighbour."""
        status = make_status() if any(n.wants_status for n in self.neighbours.values()) else None
        sends = []
        for key, neighbour in self.neighbours.items():
            sends += [(key, frame) for frame in neighbour.frames(status if neighbour.wants_status else None)]
            neighbour.wants_status = False
        return sends


def short_ids(ids: Iterable[bytes]) -> bytes:
    return b"".join([key[:SHORT_ID_BYTES] for key in ids])


def _batch(sizes: Iterable[int]) -> int:
    """How many of these go in one frame."""
    count = total = 0
    for size in sizes:
        if count == MAX_BUNDLED or total >= BATCH_BYTES:
            break
        count, total = count + 1, total + size
    return count
