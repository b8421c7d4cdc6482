"""The class paths of the reasoners that `r2o2 bench` runs workloads on.

Whelk and Openllet are no dependencies of R2O2. Maven fetches them into a cache directory on first
use, and they run in JVMs that do not have R2O2's reasoner on the class path.
"""

import shutil
import subprocess
import tempfile
import zlib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, tostring

from r2o2 import archive, jvm
from r2o2.errors import BadInputError

_COPY_GOAL = "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:copy-dependencies"
_SILENT_LOGGING = ("org.slf4j:slf4j-api:2.0.20", "org.slf4j:slf4j-nop:2.0.20")
_MAX_ERROR_CHARACTERS = 500


@dataclass(frozen=True)
class ReasonerSpec:
    factory_class: str
    artifacts: tuple[str, ...] = ()
    """Maven coordinates. Without any, the reasoner is on R2O2's class path."""


REASONERS = {
    "r2o2": ReasonerSpec("org.r2o2.R2O2ReasonerFactory"),
    # ELK's default configuration has incremental reasoning on.
    "elk": ReasonerSpec("org.semanticweb.elk.owlapi.ElkReasonerFactory"),
    "whelk": ReasonerSpec(
        "org.geneontology.whelk.owlapi.WhelkOWLReasonerFactory",
        (
            "org.geneontology:whelk-owlapi_2.13:1.2.1",
            "net.sourceforge.owlapi:owlapi-distribution:4.5.29",
            *_SILENT_LOGGING,
        ),
    ),
    "openllet": ReasonerSpec(
        "openllet.owlapi.OpenlletReasonerFactory",
        (
            "com.github.galigator.openllet:openllet-owlapi:2.6.5",
            "net.sourceforge.owlapi:owlapi-distribution:5.5.1",
            "javax.xml.bind:jaxb-api:2.3.1",
            *_SILENT_LOGGING,
        ),
    ),
}


def resolve_classpath(name: str) -> list[Path]:
    """Return the jars for the reasoner `name`, and fetch them unless they are cached."""
    artifacts = REASONERS[name].artifacts
    if not artifacts:
        return jvm.get_classpath()
    checksum = zlib.crc32(" ".join(artifacts).encode())
    jar_directory = archive.get_cache_directory() / "peers" / f"{name}-{checksum:08x}"
    if not jar_directory.is_dir():
        _fetch_artifacts(name, artifacts, jar_directory)
    bridge_jars = [jar for jar in jvm.get_classpath() if jar.name.startswith("r2o2-bridge")]
    return [*bridge_jars, *sorted(jar_directory.glob("*.jar"))]


def _fetch_artifacts(name: str, artifacts: tuple[str, ...], jar_directory: Path) -> None:
    maven = shutil.which("mvn")
    if maven is None:
        raise BadInputError(f"cannot fetch the peer {name}: mvn is not on the PATH")
    jar_directory.parent.mkdir(parents=True, exist_ok=True)
    # The rename is atomic, so an interrupted download leaves no incomplete cache entry.
    with tempfile.TemporaryDirectory(dir=jar_directory.parent) as project_directory:
        Path(project_directory, "pom.xml").write_text(_build_pom(artifacts), encoding="utf-8")
        options = ["--batch-mode", "--quiet", "-DincludeScope=runtime", "-DoutputDirectory=jars"]
        process = subprocess.run(
            [maven, *options, _COPY_GOAL],
            cwd=project_directory,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            errors="replace",
        )
        if process.returncode != 0:
            output = process.stdout[:_MAX_ERROR_CHARACTERS]
            raise BadInputError(f"Maven cannot fetch the peer {name}: {output}")
        with suppress(OSError):  # A concurrent run may have created the directory.
            Path(project_directory, "jars").rename(jar_directory)
    if not jar_directory.is_dir():
        raise BadInputError(f"cannot store the jars of the peer {name} in {jar_directory}")


def _build_pom(artifacts: tuple[str, ...]) -> str:
    project = Element("project", xmlns="http://maven.apache.org/POM/4.0.0")
    SubElement(project, "modelVersion").text = "4.0.0"
    _add_coordinates(project, "org.r2o2:peer:1")
    # Dependency management overrides the open version range that Openllet declares.
    for parent in (SubElement(project, "dependencyManagement"), project):
        dependencies = SubElement(parent, "dependencies")
        for artifact in artifacts:
            _add_coordinates(SubElement(dependencies, "dependency"), artifact)
    return tostring(project, encoding="unicode")


def _add_coordinates(element: Element, coordinates: str) -> None:
    tags = ("groupId", "artifactId", "version")
    for tag, value in zip(tags, coordinates.split(":"), strict=True):
        SubElement(element, tag).text = value
