"""Finding a table: by what a player typed, or by looking around."""

import re
from collections.abc import Sequence
from contextlib import suppress

from fairtable.net.addresses import Address, parse_address
from fairtable.net.errors import BadAddress, Unreachable
from fairtable.net.table import Found, LinkSettings
from fairtable.reasons import Why
from fairtable.text import plain
from lanrace import __version__
from lanrace.screens.screen import Nearby
from lanrace.table.api.ports import Refused, WhichTable
from lanrace.table.api.settings import Network
from lanrace.words import _, joined, sentences
from lanrace.words.reasons import explained

RELEASE = tuple(int(part) for part in re.split(r"[^0-9.]", __version__)[0].split(".") if part)
"""Shown when two machines cannot link, and without a suffix such as `.dev0`."""

SEARCH_S = 8.0
NAME_SEARCH_S = 3.0
_ADVICE = _(
    "Join by the address on the opener's screen, wait to be dialled with --wait, or run `lanrace doctor`."
)


def settings_for(network: Network) -> LinkSettings:
    return LinkSettings(RELEASE, network.interface, network.port, network.discovery)


def listing(found: Found) -> Nearby:
    advert = found.advert
    name, game = plain(advert.name, 60), plain(advert.game, 24)
    return Nearby(name, game, str(found.addresses[0]), advert.people, found.locked, advert.playing)


async def locate(where: str | None, network: Network) -> tuple[Sequence[Address], bytes | None]:
    """The addresses to dial, and the table's id if it is known. Raises `Refused` or `NetError`."""
    from fairtable.net.discovery import ask, find_tables

    typed = _folded(where or "")
    address = _as_address(typed)
    if typed and (not network.discovery or _is_numeric(typed) or (address and ":" in typed)):
        return [parse_address(typed)], None
    if not network.discovery:
        raise Refused(_("Discovery is off, so give the table's address, as in `lanrace join 192.168.1.20`."))

    def fits(found: Found) -> bool:
        return typed in _folded(found.advert.name)

    def may_fit(found: Found) -> bool:
        """A locked table hides the name that its opener sees, so there the code has to decide."""
        return fits(found) or (found.locked and bool(network.code) and not typed.startswith("locked table"))

    settings, advice = settings_for(network), list[Why]([_ADVICE])
    tables = await find_tables(settings, NAME_SEARCH_S if address else SEARCH_S, may_fit, advice.append)
    fitting = [t for t in tables if _folded(t.advert.name) in (typed, f"{typed}'s table")]
    fitting = fitting or [t for t in tables if fits(t)]
    if address and not fitting:  # It may be a machine's name.
        with suppress(Unreachable, BadAddress):
            return [address], (await ask([address], settings)).table_id
    fitting = fitting or [t for t in tables if may_fit(t)]
    if len(fitting) > 1:
        raise WhichTable([listing(found) for found in fitting])
    if fitting:
        return fitting[0].addresses, fitting[0].table_id
    raise _not_found(where if typed else None, tables, explained(advice[-1]))


def _not_found(name: str | None, tables: Sequence[Found], advice: str) -> Refused:
    typed = plain(name or "", 60)
    if not tables:
        none = (
            _('No table called "{name}" was found nearby.', name=typed)
            if name
            else _("No table was found nearby.")
        )
        return Refused(joined("\n", [none, advice]))
    none = _('No table called "{name}" was found.', name=typed) if name else _("No table was found.")
    nearby = _("Nearby: {tables}.", tables=", ".join(listing(table).name for table in tables))
    hint = _("A locked table hides its name, and needs --code.") if any(t.locked for t in tables) else ""
    return Refused(joined("\n", [none, sentences(nearby, hint)]))


def _folded(text: str) -> str:
    return plain(text, 300).casefold().replace("’", "'")


def _is_numeric(typed: str) -> bool:
    ipv6 = re.match(r"\[?[0-9a-f]*:[0-9a-f]*:", typed)
    return bool(ipv6) or ("." in typed and not any(c.isalpha() for c in typed))


def _as_address(typed: str) -> Address | None:
    try:
        return parse_address(typed) if typed and " " not in typed else None
    except BadAddress:
        return None
