"""Loads ontologies and creates reasoners. The functions return Java objects."""

import json
import math
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Final, Literal, NamedTuple

from r2o2.errors import BadInputError
from r2o2.jvm import load_java_class, to_java_path

REASONERS_VARIABLE = "R2O2_REASONERS"
"""Names the file that lists external reasoners. It must be set before Java starts."""

NO_MODELS: Final = "none"
type Models = Path | Literal["none"] | None
"""A model directory, `NO_MODELS`, or None for the shipped models."""


def parse_models(value: str | os.PathLike[str] | None) -> Models:
    """Only the string "none" disables the models, so "./none" names a directory."""
    if value == NO_MODELS:
        return NO_MODELS
    return None if value is None else Path(value)


class Settings(NamedTuple):
    """R2O2's configuration. None selects Java's default."""

    mode: str | None = None
    component: str | None = None
    limit_s: float | None = None
    memory_mb: int | None = None
    """For each child process."""
    models: Models = None

    def to_java(self) -> Any:
        builder = load_java_class("org.r2o2.R2O2Configuration").builder()
        try:
            if self.mode is not None:
                builder.mode(load_java_class("org.r2o2.Mode").named(self.mode))
            if self.component is not None:
                builder.component(self.component)
            if self.limit_s is not None:
                millis = math.ceil(self.limit_s * 1000)
                builder.timeLimit(load_java_class("java.time.Duration").ofMillis(millis))
            if self.memory_mb is not None:
                builder.memoryMegabytes(self.memory_mb)
            if isinstance(self.models, Path):
                builder.models(to_java_path(self.models))
            elif self.models == NO_MODELS:
                builder.withoutModels()
            return builder.build()
        except load_java_class("java.lang.IllegalArgumentException") as error:
            raise BadInputError(str(error.getMessage())) from None


def load_ontology(
    path: Path,
    *,
    catalog: Path | None = None,
    offline: bool = False,
    lenient: bool = False,
    data: Sequence[Path] = (),
) -> Any:
    """The OWLOntology in this file, with its imports and the `data` files."""
    loader = load_java_class("org.r2o2.io.OntologyLoader")().offline(offline).lenient(lenient)
    if catalog is not None:
        loader = loader.catalog(to_java_path(catalog))
    data_files = load_java_class("java.util.ArrayList")(list(map(to_java_path, data)))
    return loader.load(to_java_path(path), data_files)


def create_workspace(configuration: Any) -> Any:
    """Create a Java Workspace, which holds an ontology and its reasoner."""
    return load_java_class("org.r2o2.bridge.Workspace")(configuration)


def load_workspace(
    workspace: Any,
    path: Path,
    catalog: Path | None,
    offline: bool,
    lenient: bool,
    data: Sequence[Path] = (),
) -> None:
    java_catalog = None if catalog is None else to_java_path(catalog)
    data_files = list(map(to_java_path, data))
    workspace.load(to_java_path(path), data_files, java_catalog, bool(offline), bool(lenient))


def get_documents(workspace: Any) -> list[Path]:
    """The local files of the workspace's ontology and its imports."""
    reply = workspace.getOntologyQueries().getDocumentUris()
    return list(map(_parse_file_uri, json.loads(str(reply))))


def _parse_file_uri(uri: str) -> Path:
    # Path.from_uri imports urllib.request, which takes 30 ms.
    if os.name == "posix" and (match := re.fullmatch(r"file:(?://)?(/[^/%?#][^%?#]*)", uri)):
        return Path(match[1])
    return Path.from_uri(uri)


def get_load_report(ontology: Any) -> tuple[list[str], list[str]]:
    """The notices and the omissions from loading an OWLOntology."""
    report = load_java_class("org.r2o2.io.LoadReport").of(ontology)
    return list(map(str, report.getNotices())), list(map(str, report.getOmissions()))


@contextmanager
def open_reasoner(ontology: Any, configuration: Any) -> Iterator[Any]:
    """An R2O2Reasoner, which is disposed of afterwards."""
    reasoner = load_java_class("org.r2o2.R2O2ReasonerFactory")().createReasoner(
        ontology, configuration
    )
    try:
        yield reasoner
    finally:
        reasoner.dispose()


def get_metric_names() -> list[str]:
    return [str(name) for name in load_java_class("org.r2o2.metrics.Metrics").NAMES]


def get_probe_names() -> list[str]:
    return [str(name) for name in load_java_class("org.r2o2.metrics.EngineProbe").NAMES]


def get_components() -> dict[str, str | None]:
    """Each component's name, with None if it is installed, or else installation instructions."""
    return {
        str(component.getName()): to_optional_str(component.getInstallationAdvice())
        for component in _get_java_components()
    }


def get_external_reasoners() -> dict[str, str]:
    """Return the trust level of each user-supplied reasoner, by name."""
    external_class = load_java_class("org.r2o2.portfolio.external.ExternalReasoner")
    return {
        str(c.getName()): str(c.getTrustLevel())
        for c in _get_java_components()
        if isinstance(c, external_class)
    }


def _get_java_components() -> Any:
    try:
        return load_java_class("org.r2o2.portfolio.Components").listAll()
    except load_java_class("java.lang.IllegalArgumentException") as error:
        raise BadInputError(str(error.getMessage())) from None


def to_optional_str(string: Any) -> str | None:
    return None if string is None else str(string)
