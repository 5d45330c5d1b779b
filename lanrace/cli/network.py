"""The commands that look at the network without sitting down."""

import click
import msgspec

from lanrace.cli import flags
from lanrace.cli.output import complain, emit, say, show_table
from lanrace.table.api.ports import Refused
from lanrace.table.api.settings import Network
from lanrace.words.reasons import explained


@click.command()
@flags.interface
@flags.as_json
@flags.verbose
def tables(interface: str | None, as_json: bool) -> None:
    """List the tables nearby, and exit."""
    from lanrace.cli import signals
    from lanrace.table.connect.opening import nearby

    found = signals.run(nearby(Network(interface=interface), warn=complain))
    if as_json:
        for table in found:
            emit({"event": "table", **msgspec.structs.asdict(table)})
    elif found:
        rows = [
            (
                t.name,
                t.game,
                t.address,
                t.people or "",
                "locked" if t.locked else "playing" if t.playing else "open",
            )
            for t in found
        ]
        show_table(("table", "game", "address", "people", ""), rows, right=(3,))
    else:
        say("No table answered. Open one with `lanrace host`, or ask `lanrace doctor` why none is seen.")


@click.command()
@click.argument("address", required=False, metavar="[ADDRESS[:PORT]]")
@flags.interface
@flags.as_json
@flags.verbose
def doctor(address: str | None, interface: str | None, as_json: bool) -> int:
    """Find out why machines cannot see each other."""
    from fairtable.net.errors import NetError
    from lanrace.cli import signals
    from lanrace.doctor import examine
    from lanrace.table.connect.discovery import settings_for

    try:
        report = signals.run(examine(settings_for(Network(interface=interface)), address))
    except NetError as error:
        raise Refused(explained(error)) from None
    if as_json:
        emit({"event": "doctor", **report.facts()})
    else:
        click.echo(report.text())
    return 0 if report.ok else 1
