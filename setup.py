"""Puts the Java part, with the models, into a wheel. The rest is in pyproject.toml."""

import shutil
import subprocess
import zipfile
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py
from setuptools.errors import ExecError


class BuildWithJars(build_py):
    def run(self) -> None:
        if self.editable_mode:
            super().run()  # build.sh keeps a checkout's jars up to date.
            return
        package = Path(self.build_lib, "r2o2").resolve()
        shutil.rmtree(package, ignore_errors=True)  # An earlier build's files would be packed too.
        super().run()
        build_jars(package / "jars")
        (runtime,) = package.glob("jars/onnxruntime-*.jar")
        remove_debug_symbols(runtime)


def build_jars(output_directory: Path) -> None:
    maven = shutil.which("mvn")
    if maven is None:
        raise ExecError("building R2O2 needs JDK 25 and Maven 3.10; its wheel needs neither")
    goal = ["--projects", "java/bridge", "--also-make", "-Dmaven.test.skip", "package"]
    result = subprocess.run(
        [maven, "--batch-mode", "--quiet", f"-Dpython.jars={output_directory}", *goal]
    )
    if result.returncode != 0:
        raise ExecError("Maven could not build R2O2's Java part; its messages are above")


def remove_debug_symbols(jar: Path) -> None:
    """Debug symbols are two thirds of the size of the ONNX Runtime jar."""
    stripped_jar = jar.with_suffix(".stripped")
    with zipfile.ZipFile(jar) as source, zipfile.ZipFile(stripped_jar, "w") as target:
        for entry in source.infolist():
            if not entry.filename.endswith(".pdb") and ".dSYM/" not in entry.filename:
                target.writestr(entry, source.read(entry))
    stripped_jar.replace(jar)


setup(cmdclass={"build_py": BuildWithJars})
