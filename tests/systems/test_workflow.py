"""The workflow's `test` job. Its other jobs make the wheel and the program that the tests beside this use."""

import pytest

from tests.systems.builds import BUILDING_S, clone, run
from tests.systems.workflow import run_job

pytestmark = [pytest.mark.slow, pytest.mark.timeout(BUILDING_S)]


def test_its_test_command_passes_the_tests_that_install_things(builds, tmp_path):
    chosen = "tests/cli/test_install.py tests/versions/test_plugins.py"
    assert " passed" in run_job("test", clone(builds, tmp_path / "checkout"), PYTEST_ADDOPTS=chosen)


def test_its_program_holds_the_tables_that_names_are_checked_against(builds, tmp_path):
    said = run(builds["program"] / "bin" / "lanrace", "solo", "--auto", "--name", "Зоя", cwd=tmp_path)
    assert "Зоя" in said
