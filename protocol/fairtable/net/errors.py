"""What can go wrong with a link. Each error is raised with a `Reason`."""

from fairtable.reasons import Reason, Why


class NetError(Exception):
    """`why_of` gives its reason."""


class BadAddress(NetError):
    """What was typed is not an address that can be used."""


class CannotListen(NetError):
    """No port could be opened."""

    def __init__(self, reason: Reason, cause: Why = "") -> None:
        super().__init__(reason)
        self.cause = cause


class Unreachable(NetError):
    """Nothing answered as the table."""


class Duplicate(Unreachable):
    """The two peers keep another connection instead, or are one and the same."""


class OtherVersion(NetError):
    """The two sides speak different versions of the protocol."""

    def __init__(self, reason: Reason, protocol: int, release: tuple[int, ...]) -> None:
        super().__init__(reason)
        self.protocol = protocol
        self.release = release


class CodeNeeded(NetError):
    """The table is locked, and no code was given."""


class WrongCode(NetError):
    """The table is locked with another code."""


class NotLocked(NetError):
    """A code was given, but the table is open to all, so it may not be the one meant."""


class TooManyGuesses(NetError):
    """The table is taking no more codes for now."""


class TurnedAway(NetError):
    """The other peer will not have this one, for the reason that it gave."""


class SharedKey(NetError):
    """Another running peer is at the table with this peer's key, and has proved it."""

    def __init__(self, reason: Reason, sitting: bytes) -> None:
        super().__init__(reason)
        self.sitting = sitting
        """What the other peer gave to `Mesh.set_sitting`."""
