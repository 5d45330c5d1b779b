"""Why can't we see each other? Look at the network, then name the likely cause and its cure."""

import asyncio
import textwrap
from dataclasses import dataclass, field

from fairtable.net import advice, dialling, limits, sockets
from fairtable.net.adapters import Adapter, is_here, is_offline, one_for_each_network
from fairtable.net.addresses import DEFAULT_PORT, Address, parse_address
from fairtable.net.discovery import Browser, ask, wait_until
from fairtable.net.errors import CannotListen, NetError, Unreachable
from fairtable.net.listening import USUAL_PORTS
from fairtable.net.mdns import ANY_SERVICE
from fairtable.net.table import Found, LinkSettings
from fairtable.text import plain
from lanrace.table.present import firewall
from lanrace.words.reasons import explained
from lanrace.words.reasons.links import LOCAL_NETWORK_CURE, WSL_CURE

_LISTEN_S = 2.0
_WIDTH = 79
_BE_DIALLED = (
    "If the opener's firewall cannot be changed, run `lanrace join --wait` here and have its lobby dial you."
)


@dataclass(frozen=True)
class Finding:
    cause: str
    cure: str
    fault: bool = False
    """It is sure to be in the way, not just a thing to bear in mind."""


@dataclass(frozen=True)
class Report:
    system: str
    adapters: tuple[Adapter, ...]
    port: int | None
    """The one that a table opened now would get."""
    multicast_warning: str | None = None
    responders: int = 0
    """Other devices of any kind that answered a multicast question."""
    seen: dict[Address, Found | NetError] = field(default_factory=dict)
    typed: dict[Address, Found | NetError] = field(default_factory=dict)
    """The address that the player asked about."""

    @property
    def findings(self) -> list[Finding]:
        """Likeliest first."""
        if is_offline(self.adapters):
            cure = "Join the same Wi-Fi as the other players. Copies on this one machine can still play."
            return [Finding("This machine is on no network.", cure, fault=True)]
        found = [*self._about_this_machine(), *self._about_tables(), *self._about_adapters()]
        return sorted(dict.fromkeys(found), key=lambda finding: not finding.fault)

    @property
    def ok(self) -> bool:
        return not any(finding.fault for finding in self.findings)

    def text(self) -> str:
        tables = [f"{address}  {_describe(answer)}" for address, answer in self._answers.items()]
        sections = {
            "Adapters": _describe_adapters(self.adapters),
            "Port": [self._describe_port()],
            "Multicast": [self._describe_multicast()],
            "Tables": tables or ["none seen"],
        }
        facts = [
            f"{'' if row else title:<11}{line}"
            for title, lines in sections.items()
            for row, line in enumerate(lines)
        ]
        said = [f"{_fill(finding.cause)}\n{_fill(finding.cure)}" for finding in self.findings]
        return "\n\n".join(["\n".join(facts), *said])

    def facts(self) -> dict[str, object]:
        return {
            "ok": self.ok,
            "system": self.system,
            "adapters": [
                {"name": a.name, "address": str(a.interface), "virtual": a.virtual} for a in self.adapters
            ],
            "port": self.port,
            "multicast": self.multicast_warning is None,
            "responders": self.responders,
            "tables": [
                {
                    "address": str(address),
                    "advertised": address in self.seen,
                    "answers": isinstance(answer, Found),
                    "calls_back": isinstance(answer, Found) and answer.calls_back,
                    "name": answer.advert.name if isinstance(answer, Found) else None,
                }
                for address, answer in self._answers.items()
            ],
            "findings": [{"cause": f.cause, "cure": f.cure, "fault": f.fault} for f in self.findings],
        }

    @property
    def _answers(self) -> dict[Address, Found | NetError]:
        return self.seen | self.typed

    def _describe_port(self) -> str:
        if self.port is None:
            return "none can be opened"
        return f"{self.port} is free" + ("" if self.port == DEFAULT_PORT else f" ({DEFAULT_PORT} is in use)")

    def _describe_multicast(self) -> str:
        if self.multicast_warning:
            return "not working"
        if self.responders:
            return f"works: {self.responders} other device{'s' * (self.responders != 1)} answered"
        return "can be sent, but no other device answered"

    def _about_this_machine(self) -> list[Finding]:
        found = []
        if self.port is None:
            cure = "Allow Python to use the network in your security software."
            found.append(Finding("No port can be opened here.", cure, fault=True))
        if self.multicast_warning:
            found.append(_fault(self.multicast_warning))
        return found

    def _about_tables(self) -> list[Finding]:
        answers = self._answers
        away = {
            address: answer for address, answer in answers.items() if not is_here(address.host, self.adapters)
        }
        tables = {address: answer for address, answer in away.items() if isinstance(answer, Found)}
        # A peer advertises all its addresses, so a silent one is no fault while any table answers.
        silent = self.typed if tables else self.typed or away
        found = [_fault(explained(answer)) for answer in silent.values() if isinstance(answer, NetError)]
        found += [_fault(explained(table.mismatch)) for table in tables.values() if table.mismatch]
        for address, table in tables.items():
            if not any(
                isinstance(seen, Found) and seen.table_id == table.table_id for seen in self.seen.values()
            ):
                cause = f"The table at {address} answers, but multicast from it does not get here."
                found.append(Finding(cause, f"Join it by address: lanrace join {address}"))
        for address, table in tables.items():
            if table.calls_back:
                cause = (
                    f"The firewall at {address.host} drops connections. Laptops can still join, as its table "
                    "calls them back, but phones cannot."
                )
                found.append(Finding(cause, "Run `lanrace doctor` on that machine to see how to open it."))
        if found:
            return found
        if tables:
            return [
                Finding(
                    "All is well: a table on another machine is listed, and answers.", "Run: lanrace join"
                )
            ]
        if self.multicast_warning:
            return []
        if any(isinstance(answer, Found) for answer in answers.values()):
            cause = (
                "A table is open on this machine. If others cannot reach it, suspect this machine's firewall."
            )
            return [Finding(cause, firewall.cure(self.system))]
        if self.system == "wsl":
            return [Finding("No table can be heard.", WSL_CURE)]
        own_firewall = "This machine's own firewall matters if it opens a table, serves phones or is dialled."
        return [self._nobody_else(), Finding(own_firewall, firewall.cure(self.system))]

    def _nobody_else(self) -> Finding:
        check = f"If one is open, run `lanrace doctor ADDRESS` with the address on its screen. {_BE_DIALLED}"
        if self.responders:
            return Finding("The network works, but no table is advertised on it.", check)
        cause = (
            "No other device can be heard. Either no table is open yet, or a firewall or a guest Wi-Fi that "
            "keeps devices apart is in the way."
        )
        return Finding(cause, f"{LOCAL_NETWORK_CURE} {check}" if self.system == "macos" else check)

    def _about_adapters(self) -> list[Finding]:
        # Link-local addresses rank below all that are in use, so an unplugged adapter's is never first.
        if self.adapters[0].link_local:
            cause = (
                f"No router has given this machine an address ({self.adapters[0].host} is a stand-in), so "
                "only laptops on the same link can join, and phones may not."
            )
            return [Finding(cause, "Turn the Wi-Fi off and on, unless the machines share only a cable.")]
        virtual = [plain(adapter.name, 40) for adapter in self.adapters if adapter.virtual]
        if virtual and not any(isinstance(answer, Found) for answer in self._answers.values()):
            cause = f"This machine has VPN or virtual adapters ({', '.join(dict.fromkeys(virtual))})."
            return [Finding(cause, "If one is a VPN, turn it off or let it allow the local network.")]
        return []


async def examine(settings: LinkSettings, address: str | None = None) -> Report:
    """Takes about two seconds, or longer if something is silent. Raises `NetError` for bad arguments."""
    targets = await dialling.resolve([parse_address(address)]) if address is not None else []
    browser = Browser(settings, lambda: None)
    try:
        await browser.start()
        asking = asyncio.gather(*(_try(target, settings) for target in targets))
        _, answers = await asyncio.gather(_listen(browser), asking)
        own, mdns = browser.network.own, browser.network.mdns
        return Report(
            advice.system(),
            own,
            _free_port(own[0] if own and settings.confined else None),
            explained(browser.warning) if browser.warning else None,
            mdns.responders if mdns else 0,
            {
                at: answer or advice.unreachable(at, TimeoutError(), own)
                for at, answer in browser.seen_once.items()
            },
            dict(zip(targets, answers, strict=True)),
        )
    finally:
        await browser.close()


async def _listen(browser: Browser) -> None:
    for _ in range(4):
        if browser.network.mdns is not None:
            browser.network.mdns.ask(ANY_SERVICE)
        await asyncio.sleep(_LISTEN_S / 4)
    await wait_until(lambda: None not in browser.seen.values(), limits.CONNECT_S)


async def _try(address: Address, settings: LinkSettings) -> Found | NetError:
    try:
        return await ask([address], settings)
    except Unreachable as error:
        return error


def _free_port(only: Adapter | None) -> int | None:
    try:
        listeners = sockets.listen(only, [*USUAL_PORTS, 0])
    except CannotListen:
        return None
    port: int = listeners[0].getsockname()[1]
    for listener in listeners:
        listener.close()
    return port


def _fill(text: str) -> str:
    """A command or a path is left whole, to be copied."""
    if text.startswith("Run: "):
        return text
    return textwrap.fill(text, _WIDTH, break_long_words=False, break_on_hyphens=False)


def _fault(message: str) -> Finding:
    cause, _, cure = message.partition("\n")
    return Finding(cause, cure, fault=True)


def _describe_adapters(own: tuple[Adapter, ...]) -> list[str]:
    shown = one_for_each_network(own)
    width = max([17, *(len(str(adapter.interface)) for adapter in shown)])
    return [f"{a.interface!s:<{width}}  {plain(a.name, 40)}{_kind(a)}" for a in shown]


def _kind(adapter: Adapter) -> str:
    if adapter.loopback:
        return " (this machine only)"
    return " (VPN or virtual)" if adapter.virtual else " (link-local)" if adapter.link_local else ""


def _describe(answer: Found | NetError) -> str:
    if isinstance(answer, NetError):
        return "does not answer"
    how = "calls back" if answer.calls_back else "answers"
    return f"{how}: {answer.advert.name}" + (", on another version" if answer.mismatch else "")
