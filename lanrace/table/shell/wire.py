"""What a mesh has brought since the table last looked, so that all of it is handled in one batch."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from fairtable.net.errors import NetError
from fairtable.node.inputs import Arrival, Linked, Received, Unlinked

if TYPE_CHECKING:
    from fairtable.net.mesh import Mesh


class Wire:
    """The listener of a mesh. When playing alone there is no mesh, and nothing ever arrives."""

    def __init__(self) -> None:
        self.mesh: Mesh | None = None
        self.wake: Callable[[], None] = lambda: None
        self.gather: Callable[[Arrival], bool] = lambda _: False
        """Takes what need not wait for the batch."""
        self.doorman: Callable[[bytes], str | None] = lambda _: None
        self.rebuff: NetError | None = None
        self.ticket_changed = False
        self._arrivals: list[Arrival] = []

    def take(self) -> list[Arrival]:
        arrivals, self._arrivals = self._arrivals, []
        return arrivals

    def send(self, sends: list[tuple[bytes, bytes]]) -> None:
        """One write for each neighbour."""
        by_key: dict[bytes, list[bytes]] = {}
        for key, frame in sends:
            by_key.setdefault(key, []).append(frame)
        for key, frames in by_key.items():
            if self.mesh:
                self.mesh.send(key, *frames)

    def admit(self, key: bytes) -> str | None:
        return self.doorman(key)

    def linked(self, key: bytes) -> None:
        self._add(Linked(key))

    def unlinked(self, key: bytes) -> None:
        self._add(Unlinked(key))

    def received(self, key: bytes, frame: bytes) -> None:
        self._add(Received(key, frame))

    def rebuffed(self, key: bytes, error: NetError) -> None:
        self.rebuff = error
        self.wake()

    def contacts_changed(self) -> None:
        self.ticket_changed = True
        self.wake()

    def _add(self, arrival: Arrival) -> None:
        if self._arrivals or not self.gather(arrival):
            self._arrivals.append(arrival)
            self.wake()
