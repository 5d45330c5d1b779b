"""Failures put into words: the likely cause, then the next thing to try."""

import errno
import platform
import sys
from collections.abc import Sequence

from fairtable.encoding import Malformed
from fairtable.net import errors, limits
from fairtable.net.adapters import Adapter, is_offline, is_within
from fairtable.net.addresses import Address
from fairtable.net.messages import Banner, Refusal
from fairtable.text import plain

CODE_NEEDED = "That table is locked.\nAsk someone at it for the code, and give it with --code."
WRONG_CODE = (
    "That is not the table's code.\nAsk someone at it to say it again; capitals and spaces don't matter."
)
NOT_LOCKED = (
    "That table has no code, so it may not be the one you were told about.\n"
    "Check with whoever opened it, or join without a code."
)
TOO_MANY_GUESSES = (
    "That table has been given too many wrong codes.\n"
    f"Check the code, wait {limits.GUESS_EVERY_S_PER_HOST} seconds and try again."
)
SHARED_KEY = (
    "Another laptop is at that table with a copy of this one's data folder.\n"
    "Join the table again to play as well."
)
LOCAL_NETWORK_CURE = (
    "Allow your terminal in System Settings > Privacy & Security > Local Network, and restart it."
)
WSL_CURE = "WSL has a network of its own: play from Windows itself, or turn on WSL's mirrored networking."

_REASON_LINE_CHARS = 120


def system() -> str:
    """`windows`, `macos`, `wsl` or `linux`, which stands for any other."""
    known = {"win32": "windows", "darwin": "macos"}.get(sys.platform)
    return known or ("wsl" if "microsoft" in platform.release().lower() else "linux")


def release_name(release: tuple[int, ...]) -> str:
    return ".".join(map(str, release)) or "unknown"


def other_version(ours: Banner, theirs: Banner) -> errors.OtherVersion | None:
    """In words for the side that wanted to join."""
    if ours.protocol == theirs.protocol:
        return None
    here, there = release_name(ours.release), release_name(theirs.release)
    if here == there:
        here, there = f"{here} (protocol {ours.protocol})", f"{there} (protocol {theirs.protocol})"
    who = (
        "Upgrade this machine"
        if ours.protocol < theirs.protocol
        else "Ask the players at that table to upgrade"
    )
    return errors.OtherVersion(
        f"That table runs version {there}, which cannot link with this machine's {here}.\n"
        f"{who}, or play in a browser: ask them for the table's phone link.",
        theirs.protocol,
        theirs.release,
    )


def shut(address: Address) -> str:
    return (
        f"A table at {address} can be heard, but a firewall keeps this machine out.\n"
        "Wait to be dialled (`lanrace join --wait`), and have its lobby dial this machine."
    )


def nobody_waiting(address: Address) -> str:
    return (
        f"Nobody joined from {address}.\n"
        "Check that it is waiting to be dialled, and that its own firewall lets the call in."
    )


def reason(text: str) -> str:
    """Another peer's words as two safe lines at most, short enough for a handshake frame."""
    return "\n".join(plain(line, _REASON_LINE_CHARS) for line in text.strip().split("\n", 1))


def refused(refusal: Refusal) -> errors.NetError:
    match refusal.why:
        case "guesses":
            return errors.TooManyGuesses(TOO_MANY_GUESSES)
        case "code":
            return errors.WrongCode(WRONG_CODE)
        case "duplicate":
            return errors.Duplicate("That table already has a link to this machine.\nTry again.")
        case "unwelcome":
            return errors.TurnedAway(reason(refusal.text) or "The table turned this machine away.")


def unreachable(address: Address, error: Exception, own: Sequence[Adapter]) -> errors.Unreachable:
    return errors.Unreachable("\n".join(_cause_and_cure(address, error, own)))


def _cause_and_cure(address: Address, error: Exception, own: Sequence[Adapter]) -> tuple[str, str]:
    if isinstance(error, ConnectionRefusedError):
        return f"No table is open at {address}.", "Check the address and port on the opener's screen."
    if isinstance(error, Malformed | ConnectionError):
        return (
            f"Something is at {address}, but it did not answer as a table.",
            "Check the address and port on the opener's screen, and try again.",
        )
    silent = f"Nothing answered at {address}"
    if is_offline(own) and not is_within(address.host, own):
        return f"{silent}: this machine is on no network.", "Join the same Wi-Fi as the opener."
    if system() == "wsl":
        return f"{silent}.", WSL_CURE
    if (":" in address.host) not in {":" in adapter.host for adapter in own if not adapter.loopback}:
        family = "IPv6" if ":" in address.host else "IPv4"
        if not is_within(address.host, own):
            return (
                f"{silent}: this machine has no {family} address.",
                "Join the same Wi-Fi as the opener, or try another address from its screen.",
            )
    if not is_within(address.host, own):
        return (
            f"{silent}, which is not on this machine's network ({own[0].interface.network}).",
            "Join the same Wi-Fi as the opener, not a guest one, and turn off any VPN.",
        )
    code = error.errno if isinstance(error, OSError) else None
    if code == errno.EHOSTUNREACH and system() == "macos":
        return f"{silent}: macOS may be keeping this program off the local network.", LOCAL_NETWORK_CURE
    if code == errno.EHOSTUNREACH:
        return (
            f"{silent}: that machine is off or firewalled, or a guest Wi-Fi is keeping devices apart.",
            "Check the address, or move everyone to the main Wi-Fi or a phone's hotspot.",
        )
    if isinstance(error, PermissionError):
        return f"This machine's firewall or VPN forbids reaching {address}.", "Let it use the local network."
    return (
        f"{silent}: its firewall may be in the way, or a guest Wi-Fi that keeps devices apart.",
        f"Let TCP port {address.port} in there, or join with --wait and have its lobby dial this machine.",
    )
