"""Call these first in a test or fixture. They skip it on a user's machine, and fail it in CI."""

import functools
import os
import shutil
import subprocess
import sys

import pytest


def needs(present, what):
    if present:
        return
    if os.environ.get("CI"):
        pytest.fail(f"CI must provide {what}", pytrace=False)
    pytest.skip(f"needs {what}")


def needs_program(*names):
    """The path of the first of `names` that is installed."""
    path = next(filter(None, map(shutil.which, names)), None)
    needs(path, f"the program {names[0]}")
    return path


def needs_root():
    """The right to make network namespaces, and the tools that set them up."""
    needs(sys.platform == "linux" and os.geteuid() == 0, "root on Linux, for network namespaces")
    for program in ("ip", "nft", "unshare"):
        needs_program(program)
    needs(_can_unshare(), "permission to make network namespaces")


def needs_browser():
    """The path of Chromium."""
    return needs_program("chromium", "chromium-browser", "google-chrome")


@functools.cache
def _can_unshare():
    return subprocess.run(["unshare", "--net", "true"], capture_output=True).returncode == 0
