"""What a lobby says about who can reach this machine."""

from collections.abc import Iterator
from dataclasses import dataclass

from fairtable.net.addresses import Address, opens_in_a_browser
from fairtable.net.table import IncompatiblePeer, LinkStatus
from lanrace.table.api.phones import phone_url
from lanrace.table.present import firewall
from lanrace.words import _, sentences
from lanrace.words.reasons import explained

NO_NETWORK = _("Nobody can join yet: this machine is on no network. Connect it to the others' Wi-Fi.")


@dataclass(frozen=True)
class Reach:
    """How this machine can be reached."""

    addresses: tuple[str, ...] = ()
    locked: bool = False
    offline: bool = False
    misfits: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()


def warnings(status: LinkStatus, phone_port: int | None, phone_key: str) -> tuple[str, ...]:
    """`phone_port` is where this machine serves browsers now, if it does."""
    hosts = [address.host for address in status.addresses if opens_in_a_browser(address.host)]
    link = phone_url(Address(hosts[0], phone_port), phone_key) if hosts and phone_port else ""
    return tuple(_warnings(status, link))


def _warnings(status: LinkStatus, link: str) -> Iterator[str]:
    if not status.addresses:
        yield NO_NETWORK
    elif status.warning:
        yield explained(status.warning)
    for peer in status.incompatible_peers:
        yield _incompatible_peer(peer, link)
    for dial in status.dials:
        yield explained(dial.failure) or _("Dialling {address}…", address=str(dial.address))
    if status.firewalled:
        yield sentences(
            _("This machine's firewall keeps phones out, though laptops can join."), firewall.cure()
        )


def _incompatible_peer(peer: IncompatiblePeer, link: str) -> str:
    cause = _(
        "The laptop at {host} runs lanrace {release}, which cannot link with this one.",
        host=peer.host,
        release=peer.release,
    )
    where = _("at {link}", link=link) if link else _("by this table's link for phones.")
    if peer.older:
        return sentences(cause, _("Upgrade it, or its player can play in a browser {where}", where=where))
    return sentences(
        cause, _("Upgrade this machine, or its player can play in a browser {where}", where=where)
    )
