"""The plugin in the real Protégé. The checks are an OSGi bundle, in java/protege/src/test."""

import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest

from bytecode import find_classes_above_java_11

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parent.parent
# Its pattern needs the parts of Lucene that the plugin keeps.
EXAMPLE = ROOT / "java/reasoner/src/test/resources/cases/datatypes/pattern-digit-class.ofn"
SCRIPT = ROOT / "scripts" / "protege.sh"


def run_script(*arguments):
    process = subprocess.run(
        [SCRIPT, *arguments], capture_output=True, text=True, timeout=900, check=False
    )
    assert process.returncode == 0, process.stdout + process.stderr
    return process.stdout


@pytest.fixture(scope="module")
def jar():
    return Path(run_script("build").strip())


@pytest.fixture
def display():
    if not shutil.which("xvfb-run"):
        pytest.skip("Protégé needs a display: install xvfb and xauth")


def test_the_jar_is_small_and_has_natives_for_each_system(jar):
    assert jar.stat().st_size < 40_000_000
    with zipfile.ZipFile(jar) as contents:
        names = contents.namelist()
    for system in ("linux-x64", "osx-aarch64", "osx-x64", "win-x64"):
        libraries = [name for name in names if f"/native/{system}/" in name and name[-1] != "/"]
        assert len(libraries) == 2
    # A copy of what Protégé provides would clash with the original.
    host_packages = (
        "org/semanticweb/owlapi/model/",
        "org/protege/",
        "org/slf4j/",
        "com/google/common/",
    )
    assert [name for name in names if name.startswith(host_packages)] == []


def test_the_jar_is_java_11_bytecode(jar):
    assert find_classes_above_java_11(jar) == []


def test_time_reports_each_step_and_saves_screenshots(display, java11, tmp_path, monkeypatch):
    monkeypatch.setenv("PROTEGE_JAVA", str(java11))
    monkeypatch.setenv("PROTEGE_OUTPUT", str(tmp_path))
    report = run_script("time", EXAMPLE, "R2O2")
    assert "R2O2    first start" in report
    assert "R2O2    synchronise" in report
    assert (tmp_path / "R2O2-individual.png").exists()


def test_the_driver_checks_pass_in_protege(shared, display, java11, tmp_path, monkeypatch):
    monkeypatch.setenv("PROTEGE_JAVA", str(java11))
    report = run_script("check", shared / "originals" / "rdfxml" / "pizza.owl", tmp_path)
    assert "cancel: a DL query stopped" in report
    assert "proof: the ? button" in report
    assert (tmp_path / "icecream.png").exists()
