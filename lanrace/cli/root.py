"""`lanrace` itself, and the list of its commands."""

import os

import click
from click.shell_completion import get_completion_class, shell_complete

from lanrace import __version__
from lanrace.cli import flags, history, league, network, people, play, records, sim, tracks, transfer, undo

SHELLS = [shell for shell in ("bash", "zsh", "fish", "powershell") if get_completion_class(shell)]


@click.group(
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
@click.version_option(__version__, prog_name="lanrace", message="%(prog)s %(version)s")
@flags.browser
@click.option("--straight-in", is_flag=True, help="Join the only open table nearby, or else open one.")
@flags.ascii_only
@flags.language
@flags.verbose
@click.pass_context
def root(ctx: click.Context, browser: bool, straight_in: bool) -> int:
    """Party games for a home network, with no server. With no command, opens the home screen."""
    if ctx.invoked_subcommand:
        ctx.default_map = {ctx.invoked_subcommand: {"browser": True}} if browser else None
        return 0
    from lanrace.cli.table_runner import TableRunner

    interface = os.environ.get("LANRACE_INTERFACE") or None
    return TableRunner(interface=interface, browser=browser).home_screen(straight_in)


@click.command()
@click.argument("shell", type=click.Choice(SHELLS))
def completion(shell: str) -> None:
    """Print the script that completes commands in a shell.

    For bash or zsh, put `eval "$(lanrace completion SHELL)"` in its start-up file.
    """
    shell_complete(root, {}, "lanrace", "_LANRACE_COMPLETE", f"{shell}_source")


for command in (
    play.solo,
    play.host,
    play.join,
    play.watch,
    play.resume,
    network.tables,
    network.doctor,
    records.verify,
    records.replay,
    history.history,
    league.league,
    people.people,
    undo.undo,
    transfer.export,
    transfer.import_files,
    sim.sim,
    tracks.tracks,
    completion,
):
    root.add_command(command)
