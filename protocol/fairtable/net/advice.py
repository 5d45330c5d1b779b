"""The likely cause of each failure, as a reason from which advice can be given."""

import errno
import platform
import sys
from collections.abc import Sequence

from fairtable.encoding import Malformed
from fairtable.net import errors, limits
from fairtable.net.adapters import Adapter, is_offline, is_within
from fairtable.net.addresses import Address
from fairtable.net.messages import Banner, Refusal
from fairtable.reasons import Reason, Why, because
from fairtable.text import plain

CODE_NEEDED = because("code needed")
WRONG_CODE = because("wrong code")
NOT_LOCKED = because("not locked")
TOO_MANY_GUESSES = because("too many guesses", seconds=limits.GUESS_EVERY_S_PER_HOST)
SHARED_KEY = because("shared key")
TOO_MANY_LINKS = "too many links"

_REFUSAL_CODE_CHARS = 60


def system() -> str:
    """`windows`, `macos`, `wsl` or `linux`, which stands for any other."""
    known = {"win32": "windows", "darwin": "macos"}.get(sys.platform)
    return known or ("wsl" if "microsoft" in platform.release().lower() else "linux")


def release_name(release: tuple[int, ...]) -> str:
    return ".".join(map(str, release)) or "unknown"


def other_version(ours: Banner, theirs: Banner) -> errors.OtherVersion | None:
    """For the side that wanted to join."""
    if ours.protocol == theirs.protocol:
        return None
    here: Why = release_name(ours.release)
    there: Why = release_name(theirs.release)
    if here == there:
        here = because("release and protocol", release=here, protocol=ours.protocol)
        there = because("release and protocol", release=there, protocol=theirs.protocol)
    if ours.protocol < theirs.protocol:
        reason = because("table is newer", here=here, there=there)
    else:
        reason = because("table is older", here=here, there=there)
    return errors.OtherVersion(reason, theirs.protocol, theirs.release)


def shut(address: Address) -> Reason:
    return because("heard but shut", address=str(address))


def nobody_waiting(address: Address) -> Reason:
    return because("nobody waiting", address=str(address))


def refusal_code(text: str) -> str:
    """Why a peer is unwelcome, made safe to show and short enough for a handshake frame."""
    return plain(text, _REFUSAL_CODE_CHARS)


def refused(refusal: Refusal) -> errors.NetError:
    match refusal.why:
        case "guesses":
            return errors.TooManyGuesses(TOO_MANY_GUESSES)
        case "code":
            return errors.WrongCode(WRONG_CODE)
        case "duplicate":
            return errors.Duplicate(because("linked already"))
        case "unwelcome":
            return errors.TurnedAway(because("turned away", code=refusal_code(refusal.text)))


def unreachable(address: Address, error: Exception, own: Sequence[Adapter]) -> errors.Unreachable:
    return errors.Unreachable(_likely_cause(address, error, own))


def _likely_cause(address: Address, error: Exception, own: Sequence[Adapter]) -> Reason:
    at = str(address)
    if isinstance(error, ConnectionRefusedError):
        return because("no table there", address=at)
    if isinstance(error, Malformed | ConnectionError):
        return because("not a table", address=at)
    if is_offline(own) and not is_within(address.host, own):
        return because("silent as offline", address=at)
    if system() == "wsl":
        return because("silent under wsl", address=at)
    if not is_within(address.host, own):
        if (":" in address.host) not in {":" in adapter.host for adapter in own if not adapter.loopback}:
            return because("silent family", address=at, family="IPv6" if ":" in address.host else "IPv4")
        return because("silent network", address=at, network=str(own[0].interface.network))
    code = error.errno if isinstance(error, OSError) else None
    if code == errno.EHOSTUNREACH and system() == "macos":
        return because("silent under macos", address=at)
    if code == errno.EHOSTUNREACH:
        return because("silent host", address=at)
    if isinstance(error, PermissionError):
        return because("forbidden here", address=at)
    return because("silent port", address=at, port=address.port)
