"""The lock on a table.

A newcomer shows that it knows the spoken code, by SPAKE2, and is handed the table's 32-byte secret. From
then on it uses the secret. So the automatic redials give an impostor no guesses at the code, and a stranger
who uses up the guesses keeps no member out.
"""

import hmac
import unicodedata
from dataclasses import dataclass, field

from fairtable.allowance import Allowance
from fairtable.encoding import Malformed, digest
from fairtable.net import limits
from fairtable.net.errors import CodeNeeded
from fairtable.reasons import because

SECRET_BYTES = 32
SPAKE_BYTES = 33


@dataclass(frozen=True)
class Lock:
    code: str = field(repr=False)
    secret: bytes = field(default=b"", repr=False)
    """Empty for a newcomer."""

    def __post_init__(self) -> None:
        if not spoken(self.code):
            raise CodeNeeded(because("empty code"))


def spoken(code: str) -> bytes:
    """A code as it sounds: without case, spaces, dashes, underscores or invisible characters."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", code).casefold())
    return "".join(
        c for c in folded if not unicodedata.category(c).startswith(("Z", "C", "Pd", "Pc"))
    ).encode()


def confirmation(key: bytes, role: str, channel: bytes) -> bytes:
    return hmac.digest(key, digest("link/confirm", role, channel), "sha256")


class Exchange:
    """One side of one SPAKE2 run. The dialler is A."""

    def __init__(self, code: str, certificate_hash: bytes, *, dialler: bool) -> None:
        # Slow to import, and most tables are open.
        from spake2 import SPAKE2_A, SPAKE2_B  # type: ignore[import-untyped]

        side = SPAKE2_A if dialler else SPAKE2_B
        self._spake = side(spoken(code), idA=b"fairtable/1/link/dialler", idB=certificate_hash)
        self.message: bytes = self._spake.start()

    def finish(self, theirs: bytes) -> bytes:
        """The shared key, which differs between the sides if their codes do."""
        if len(theirs) != SPAKE_BYTES:
            raise Malformed("a SPAKE2 message of the wrong length")
        try:
            return bytes(self._spake.finish(theirs))
        except Exception:  # The library raises assorted classes, some of them bare, for a bad point.
            raise Malformed("a SPAKE2 message that is not in the group") from None


class Guesses:
    """A try is paid for before it is answered, and refunded if right, so parallel tries gain nothing."""

    def __init__(self) -> None:
        self._all = Allowance(limits.GUESS_BURST, 1000 * limits.GUESS_EVERY_S)
        self._hosts = limits.HostAllowances(limits.GUESS_BURST_PER_HOST, 1000 * limits.GUESS_EVERY_S_PER_HOST)

    def take(self, host: str) -> bool:
        now_ms = limits.now_ms()
        return self._hosts[host].take(now_ms) and self._all.take(now_ms)

    def give_back(self, host: str) -> None:
        self._hosts[host].give_back()
        self._all.give_back()
