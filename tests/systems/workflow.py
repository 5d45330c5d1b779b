"""Runs the commands of `.github/workflows/systems.yml` here, as its Linux machine would."""

import os
import subprocess
import sys
from pathlib import Path

import yaml
from uv import find_uv_bin

WORKFLOW = Path(__file__).parents[2] / ".github" / "workflows" / "systems.yml"


def run_job(name, checkout, **more):
    """Returns what the steps print. The tests' own uv and Python stand for the actions that set them up."""
    job = yaml.safe_load(WORKFLOW.read_text("utf-8"))["jobs"][name]
    environment = os.environ | job.get("env", {}) | more
    environment |= {
        "PATH": os.pathsep.join([str(Path(find_uv_bin()).parent), os.environ["PATH"]]),
        "UV_PYTHON": sys.executable,
        "GIT_CONFIG_GLOBAL": str(checkout / ".git" / "global-config"),
        "LANRACE_HOME": str(checkout / ".git" / "lanrace-home"),
    }
    printed = ""
    for step in (step for step in job["steps"] if "run" in step):
        done = subprocess.run(
            ["bash", "-e", "-o", "pipefail", "-c", step["run"]],
            cwd=checkout / step.get("working-directory", "."),
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        assert done.returncode == 0, f"{step['run']}\n{done.stdout}"
        printed += done.stdout
    return printed
