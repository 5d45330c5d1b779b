"""What a lobby says about who can reach this machine."""

from collections.abc import Iterator

from fairtable.net.addresses import Address, opens_in_a_browser
from fairtable.net.table import LinkStatus, Misfit
from lanrace.table.api.phones import phone_url
from lanrace.table.present import firewall

NO_NETWORK = "Nobody can join yet: this machine is on no network. Connect it to the others' Wi-Fi."


def warnings(status: LinkStatus, phone_port: int | None, phone_key: str) -> tuple[str, ...]:
    """`phone_port` is where this machine serves browsers now, if it does."""
    hosts = [address.host for address in status.addresses if opens_in_a_browser(address.host)]
    link = phone_url(Address(hosts[0], phone_port), phone_key) if hosts and phone_port else ""
    return tuple(" ".join(text.splitlines()) for text in _warnings(status, link))


def _warnings(status: LinkStatus, link: str) -> Iterator[str]:
    if not status.addresses:
        yield NO_NETWORK
    elif status.warning:
        yield status.warning
    for misfit in status.misfits:
        yield _misfit(misfit, link)
    for dial in status.dials:
        yield dial.failure or f"Dialling {dial.address}…"
    if status.firewalled:
        yield f"This machine's firewall keeps phones out, though laptops can join. {firewall.cure()}"


def _misfit(misfit: Misfit, link: str) -> str:
    upgrade = "Upgrade it" if misfit.older else "Upgrade this machine"
    browser = f"at {link}" if link else "by this table's link for phones"
    return (
        f"The laptop at {misfit.host} runs lanrace {misfit.release}, which cannot link with this one. "
        f"{upgrade}, or its player can play in a browser {browser}"
    ) + ("" if link else ".")
