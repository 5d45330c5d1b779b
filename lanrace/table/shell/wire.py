"""What a mesh has brought since the table last looked, so that all of it is handled in one batch."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from fairtable.net.errors import NetError, SharedKey
from fairtable.net.table import Ticket
from fairtable.node.inputs import Arrival, Linked, Received, TurnedAway, Unlinked
from fairtable.reasons import why_of

if TYPE_CHECKING:
    from fairtable.net.mesh import Mesh


class Wire:
    """The listener of a mesh. When playing alone there is no mesh, and nothing ever arrives."""

    def __init__(self) -> None:
        self.mesh: Mesh | None = None
        self.wake: Callable[[], None] = lambda: None
        self.gather: Callable[[Arrival], bool] = lambda _: False
        """Takes what need not wait for the batch."""
        self.refusal_for: Callable[[bytes], str | None] = lambda _: None
        self.shared_key: SharedKey | None = None
        """Set once another laptop turns out to have this one's key."""
        self._ticket: Ticket | None = None
        self._arrivals: list[Arrival] = []

    @property
    def ticket(self) -> Ticket | None:
        if self.mesh and self._ticket is None:
            self._ticket = self.mesh.ticket
        return self._ticket

    def take(self) -> list[Arrival]:
        arrivals, self._arrivals = self._arrivals, []
        return arrivals

    def send(self, sends: list[tuple[bytes, bytes]]) -> None:
        """The frames for each neighbour go in one write."""
        by_key: dict[bytes, list[bytes]] = {}
        for key, frame in sends:
            by_key.setdefault(key, []).append(frame)
        for key, frames in by_key.items():
            if self.mesh:
                self.mesh.send(key, *frames)

    def admit(self, key: bytes) -> str | None:
        return self.refusal_for(key)

    def linked(self, key: bytes) -> None:
        self._add(Linked(key))

    def unlinked(self, key: bytes) -> None:
        self._add(Unlinked(key))

    def received(self, key: bytes, frame: bytes) -> None:
        self._add(Received(key, frame))

    def rebuffed(self, key: bytes, error: NetError) -> None:
        if isinstance(error, SharedKey):
            self.shared_key = error
            self.wake()
        else:
            self._add(TurnedAway(why_of(error)))

    def contacts_changed(self) -> None:
        self._ticket = None
        self.wake()

    def _add(self, arrival: Arrival) -> None:
        if self._arrivals or not self.gather(arrival):
            self._arrivals.append(arrival)
            self.wake()
