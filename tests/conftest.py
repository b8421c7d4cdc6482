import os
import subprocess
from pathlib import Path

import pytest
from hypothesis import settings

# Otherwise importing ONNX Runtime's Python package uploads telemetry.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

# Only the tests of the start-up build an archive after a command.
os.environ["R2O2_NO_WARM"] = "1"

# Maven's runs are too short for the optimising compiler to pay off.
os.environ["MAVEN_OPTS"] = f"-XX:TieredStopAtLevel=1 {os.environ.get('MAVEN_OPTS', '')}"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The directory of third-party ontologies and tables, which is not part of the repository."""
    directory = os.environ.get("R2O2_SHARED")
    if not directory:
        pytest.skip("R2O2_SHARED does not name the directory of third-party test data")
    return Path(directory)


@pytest.fixture(scope="session")
def java11():
    """The `java` program of a Java 11 runtime, which is what Protégé and ROBOT come with."""
    home = os.environ.get("R2O2_JAVA11_HOME")
    if not home:
        pytest.skip("R2O2_JAVA11_HOME does not name a Java 11 runtime")
    executable = Path(home, "bin", "java")
    version = subprocess.run([executable, "--version"], capture_output=True, text=True, check=True)
    assert version.stdout.split()[1].split(".")[0] == "11", version.stdout
    return executable
