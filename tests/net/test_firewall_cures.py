import re
import sys

import pytest

from lanrace.table.present import firewall


@pytest.mark.parametrize(
    ("system", "installed", "words"),
    [
        ("windows", "", "tick Private for .*lanrace.exe"),
        ("macos", "", r"Firewall > Options, allow incoming connections for lanrace\.exe"),
        ("wsl", "ufw", "mirrored networking"),
        ("linux", "ufw", "sudo ufw allow 27460:27479,7480:7499/tcp && sudo ufw allow 5353/udp"),
        ("linux", "firewall-cmd", "--add-port=27460-27479/tcp --add-port=7480-7499/tcp --add-service=mdns"),
        ("linux", "", "TCP ports 27460-27479 and 7480-7499, and UDP port 5353"),
    ],
)
def test_each_system_gets_its_own_cure(monkeypatch, system, installed, words):
    monkeypatch.setattr(firewall.shutil, "which", lambda program, path=None: program == installed)
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", "lanrace.exe")
    assert re.search(words, firewall.cure(system))
