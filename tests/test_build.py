"""The scripts that set R2O2 up and that check a CI run."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[1]
SKIPPING_TESTS = """
import pytest
def test_skipped(): pytest.skip({reason!r})
"""


@pytest.fixture
def checkout(tmp_path):
    """A copy of build.sh alone, so that its first installation step fails."""
    for name in ("build.sh", ".python-version"):
        shutil.copy(ROOT / name, tmp_path)
    return tmp_path


def run_build(checkout):
    arguments = [checkout / "build.sh", "run", "doctor"]
    return subprocess.run(arguments, capture_output=True, text=True, timeout=120)


def test_a_missing_python_is_named(checkout):
    (checkout / ".python-version").write_text("3.99\n")
    process = run_build(checkout)
    assert process.returncode == 2
    assert "needs Python 3.99" in process.stderr


def test_another_environment_is_replaced_and_a_failed_step_exits_with_2(checkout):
    (bin_directory := checkout / ".venv" / "bin").mkdir(parents=True)
    for name in ("python", "pip"):
        (bin_directory / name).write_text("#!/bin/sh\necho 3.11\n")
        (bin_directory / name).chmod(0o755)
    (stamp := checkout / ".venv" / "python.stamp").touch()

    process = run_build(checkout)

    assert process.returncode == 2
    assert "the set-up step python failed" in process.stderr
    assert not stamp.exists()
    version = subprocess.check_output([bin_directory / "python", "--version"], text=True)
    assert version.startswith(f"Python {(ROOT / '.python-version').read_text().strip()}.")


@pytest.mark.parametrize(
    ("reason", "shared_directory", "expected"),
    [("no display", "", 1), ("R2O2_SHARED is unset", "", 0), ("R2O2_SHARED is unset", "data", 1)],
)
def test_ci_accepts_only_skips_for_absent_shared_data(tmp_path, reason, shared_directory, expected):
    (tmp_path / "test_skipping.py").write_text(SKIPPING_TESTS.format(reason=reason))
    options = {"cwd": tmp_path, "env": {**os.environ, "R2O2_SHARED": shared_directory}}
    subprocess.run(
        [sys.executable, "-m", "pytest", "--junit-xml=report.xml"], check=True, **options
    )
    process = subprocess.run([sys.executable, ROOT / ".ci/check_skips.py", "report.xml"], **options)
    assert process.returncode == expected
