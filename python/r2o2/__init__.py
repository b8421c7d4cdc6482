"""R2O2: an OWL 2 reasoner that ranks other reasoners with learned models and delegates.

Start with `load`. Importing the package does not start Java.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from r2o2.errors import (
    BadInputError,
    InconsistentOntologyError,
    JavaUnavailableError,
    MemoryLimitError,
    NoAnswerError,
    TimeLimitError,
)
from r2o2.jvm import start_java
from r2o2.results import (
    Classification,
    DataValue,
    Diagnosis,
    Entity,
    Hierarchy,
    Justification,
    Suggestion,
)

if TYPE_CHECKING:
    from r2o2.ontology import Ontology, load
    from r2o2.proofs import Proof, Repair
    from r2o2.result_table import ResultTable

    __version__: str

__all__ = [
    "BadInputError",
    "Classification",
    "DataValue",
    "Diagnosis",
    "Entity",
    "Hierarchy",
    "InconsistentOntologyError",
    "JavaUnavailableError",
    "Justification",
    "MemoryLimitError",
    "NoAnswerError",
    "Ontology",
    "Proof",
    "Repair",
    "ResultTable",
    "Suggestion",
    "TimeLimitError",
    "load",
    "start_java",
]
_LAZY_MODULES = {
    "Ontology": "r2o2.ontology",
    "load": "r2o2.ontology",
    "Proof": "r2o2.proofs",
    "Repair": "r2o2.proofs",
    "ResultTable": "r2o2.result_table",
}


def __getattr__(name: str) -> object:
    """Import the API on first use, because every command imports this package and none needs it."""
    if name == "__version__":
        return import_module("importlib.metadata").version("r2o2")
    if name in _LAZY_MODULES:
        return getattr(import_module(_LAZY_MODULES[name]), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*globals(), *_LAZY_MODULES, "__version__"]
