"""How to let lanrace in through this machine's firewall."""

import os
import shutil
import sys

from fairtable.net import advice
from fairtable.net.addresses import DEFAULT_PORT, PORTS_TRIED
from lanrace.table.api.phones import PHONE_PORT
from lanrace.words import Text, _, listed
from lanrace.words.reasons.links import WSL_CURE

_RANGES = [(first, first + PORTS_TRIED - 1) for first in (DEFAULT_PORT, PHONE_PORT)]


def cure(system: str | None = None) -> str:
    """For one of `advice.system`'s systems, by default this one."""
    match system or advice.system():
        case "windows":
            return _(
                "In Windows Security > Firewall & network protection > Allow an app through firewall, tick "
                "Private for {program}, and set this Wi-Fi's profile to Private.",
                program=_program(),
            )
        case "macos":
            return _(
                "In System Settings > Network > Firewall > Options, allow incoming connections for "
                "{program}.",
                program=os.path.basename(_program()),
            )
        case "wsl":
            return WSL_CURE
    if _installed("firewall-cmd"):
        ports = " ".join(f"--add-port={first}-{last}/tcp" for first, last in _RANGES)
        return _run(f"sudo firewall-cmd {ports} --add-service=mdns")
    if _installed("ufw"):
        ports = ",".join(f"{first}:{last}" for first, last in _RANGES)
        return _run(f"sudo ufw allow {ports}/tcp && sudo ufw allow 5353/udp")
    ports = listed(f"{first}-{last}" for first, last in _RANGES)
    return _("Let in TCP ports {ports}, and UDP port 5353.", ports=ports)


def _run(command: str) -> Text:
    return _("Run: {command}", command=command)


def _program() -> str:
    """What the firewall sees: a virtual environment's Python only starts the real one."""
    frozen = getattr(sys, "frozen", False)
    return os.path.realpath(sys.executable if frozen else getattr(sys, "_base_executable", sys.executable))


def _installed(program: str) -> bool:
    """An ordinary user's path often leaves out the administrator's programs."""
    return bool(shutil.which(program) or shutil.which(program, path="/usr/sbin:/sbin"))
