"""Where the table's other peers may be found, and when to try each again."""

import random
import time
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from fairtable.net import limits
from fairtable.net.addresses import Address
from fairtable.net.table import Contact

REBUFFED_WAIT_S = 10.0
_LONG_GONE_TRIES = 100


@dataclass
class BookEntry:
    addresses: tuple[Address, ...] = ()
    met: bool = False
    """It was linked once, so it is more than hearsay."""
    tries: int = 0
    due_s: float = 0.0
    complaint: str = ""
    """Its last refusal, which is reported once."""

    def back_off(self) -> None:
        self.tries += 1
        wait_s = 10.0 if self.tries > _LONG_GONE_TRIES else min(2.0, 0.125 * 2**self.tries)
        self.due_s = max(self.due_s, time.monotonic() + wait_s * random.uniform(0.75, 1.25))


class Book:
    def __init__(self, own_key: bytes) -> None:
        self.entries: dict[bytes, BookEntry] = {}
        self._own_key = own_key

    def contacts(self) -> tuple[Contact, ...]:
        return tuple(Contact(key, entry.addresses) for key, entry in sorted(self.entries.items()))

    def note(self, key: bytes, addresses: Iterable[Address], linked: Collection[bytes], *, met: bool) -> bool:
        """Put addresses first in a peer's entry. Returns whether any of them is news."""
        fresh = tuple(addresses)
        if key == self._own_key or not fresh:
            return False
        if key not in self.entries:
            if not self._make_room(linked, met):
                return False
            self.entries[key] = BookEntry()
            self.hurry(key)
        entry = self.entries[key]
        entry.met |= met
        if not met and set(fresh) <= set(entry.addresses):
            return False
        # Hearsay never displaces the address at which a peer was last met.
        kept = entry.addresses[:1] if entry.met and not met else ()
        known = entry.addresses
        entry.addresses = tuple(dict.fromkeys(kept + fresh + known))[: limits.MAX_ADDRESSES]
        return not set(entry.addresses) <= set(known)

    def hurry(self, key: bytes) -> None:
        """Dial soon. The higher key waits a moment, which spares most pairs a needless second connection."""
        if entry := self.entries.get(key):
            entry.tries = 0
            entry.due_s = time.monotonic() + (0.3 if self._own_key > key else 0.05)

    def _make_room(self, linked: Collection[bytes], met: bool) -> bool:
        if len(self.entries) < limits.MAX_CONTACTS:
            return True
        spare = [key for key, entry in self.entries.items() if key not in linked and (met or not entry.met)]
        if spare:
            del self.entries[min(spare, key=lambda key: (self.entries[key].met, -self.entries[key].tries))]
        return bool(spare)
