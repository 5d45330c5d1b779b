"""Gets every signed message to every neighbour, at once where a link is missing and by repair otherwise."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Annotated

from msgspec import Meta, Struct, structs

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
_EVERY_PEER = frozenset(range(MAX_PEERS))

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

    @property
    def has_only_messages(self) -> bool:
        return not (self.finals or self.evidence or self.state or self.status)


class _Outbox(Struct):
    """What waits to be sent to one neighbour."""

    finals: list[tuple[int, bytes]] = []
    messages: list[m.Signed] = []
    evidence: list[m.Evidence] = []
    states: list[bytes] = []
    status: Status | None = None

    def frames(self, game: bytes) -> Iterator[bytes]:
        finals, messages, evidence, states, status = structs.astuple(self)
        while finals or messages or evidence or states or status:
            bundle = Bundle(game)
            if finals:
                count = _batch([len(data) for _, data in finals[:MAX_BUNDLED]])
                bundle.finals, finals = finals[:count], finals[count:]
            if not finals:
                count = _batch([len(signed.body) for signed in messages[:MAX_BUNDLED]])
                bundle.messages, messages = messages[:count], messages[count:]
            has_room = not (evidence or states) or not (bundle.finals or bundle.messages)
            if not finals and not messages and has_room:
                bundle.evidence, evidence = evidence[:1], evidence[1:]
                bundle.state, states = states[0] if states else b"", states[1:]
                bundle.status, status = status, None
            yield pack(bundle)


class Neighbour:
    def __init__(self, peer: int | None) -> None:
        self.peer = peer
        self.status: Status | None = None
        self.unlinked = frozenset[int]()
        """The peers that it has said it has no link to."""
        self.wants_status = True
        self.state = b""
        self._repaired_ms = 0
        self._repaired_to = 0
        self._early: list[tuple[m.Signed, m.Body]] = []
        self._outbox = _Outbox()

    def keep_early(self, signed: m.Signed, body: m.Body) -> None:
        if len(self._early) < MAX_EARLY:
            self._early.append((signed, body))

    def take_early(self) -> list[tuple[m.Signed, m.Body]]:
        early, self._early = self._early, []
        return early

    def send(self, signed: m.Signed) -> None:
        self._outbox.messages.append(signed)

    def send_final(self, step: int, data: bytes) -> None:
        self._outbox.finals.append((step, data))

    def send_evidence(self, evidence: m.Evidence) -> None:
        self._outbox.evidence.append(evidence)

    def send_state(self, state: bytes) -> None:
        self._outbox.states.append(state[:MAX_DATA_BYTES])

    def take_status(self, status: Status) -> None:
        self.wants_status |= self.status is None
        self.status = status
        self.unlinked = _EVERY_PEER.difference(status.linked, [self.peer])

    def hears_all(self, voters: Sequence[int]) -> bool:
        """Whether it is one of them and has a link to the rest, so that it makes each final itself."""
        return self.peer in voters and self.unlinked.isdisjoint(voters)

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
            self._outbox.finals += zip(range(status.step, self._repaired_to), ahead, strict=False)
            self.wants_status = True
        elif status.step == len(finals):
            held = {status.held[i : i + SHORT_ID_BYTES] for i in range(0, len(status.held), SHORT_ID_BYTES)}
            self._outbox.messages += [
                it.signed for key, it in messages.items() if key[:SHORT_ID_BYTES] not in held
            ]
        self._outbox.evidence += [evidence for peer, evidence in caught.items() if peer not in status.caught]

    def take_outbox(self, status: Status | None) -> _Outbox:
        outbox, self._outbox = self._outbox, _Outbox()
        outbox.status, self.wants_status = status if self.wants_status else None, False
        return outbox


class Relay:
    def __init__(self, terms: Terms) -> None:
        self._terms = terms
        self._game = terms.id
        self.neighbours: dict[bytes, Neighbour] = {}

    def link(self, key: bytes) -> None:
        peers = self._terms.peers
        self.neighbours[key] = Neighbour(peers.index(key) if key in peers else None)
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

    def forward(self, message: m.Message, source: Neighbour) -> bool:
        """Whether any neighbour needs it."""
        is_needed = False
        for neighbour in self.neighbours.values():
            if message.body.author in neighbour.unlinked and neighbour is not source:
                neighbour.send(message.signed)
                is_needed = True
        return is_needed

    def frames(self, make_status: Callable[[], Status]) -> list[tuple[bytes, bytes]]:
        """Everything that waits to be sent, with its neighbour's key. What is the same is encoded once."""
        status = None
        sends, encoded, frames = [], _Outbox(), list[bytes]()
        for key, neighbour in self.neighbours.items():
            if neighbour.wants_status and status is None:
                status = make_status()
            if (outbox := neighbour.take_outbox(status)) != encoded:
                encoded, frames = outbox, list(outbox.frames(self._game))
            for frame in frames:
                sends.append((key, frame))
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
