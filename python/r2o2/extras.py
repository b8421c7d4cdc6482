"""The optional libraries, by the extra that installs them."""

from importlib.util import find_spec

from r2o2.errors import BadInputError

_MODULES_BY_EXTRA = {
    "cluster": ("distributed",),
    "embed": ("torch", "numpy", "onnx", "safetensors"),
    "encoder": ("sentence_transformers",),
    "pandas": ("pandas",),
    "rdflib": ("rdflib",),
    "train": ("jinja2", "joblib", "matplotlib", "numpy", "onnx", "sklearn", "skl2onnx"),
}


def describe_missing_libraries(extra: str) -> str | None:
    """Return the missing modules and their install command, or None. Imports nothing."""
    missing = [module for module in _MODULES_BY_EXTRA[extra] if find_spec(module) is None]
    return f"{', '.join(missing)}: {format_install_command(extra)}" if missing else None


def format_install_command(extra: str) -> str:
    """A command that installs the extra's libraries.

    It names them and not R2O2, because the name r2o2 on PyPI does not belong to this project.
    """
    from importlib.metadata import requires

    entries = (entry.partition("; ") for entry in requires("r2o2") or ())
    libraries = [
        f'"{library}"' for library, _, marker in entries if marker == f'extra == "{extra}"'
    ]
    return f"pip install {' '.join(libraries)}"


def require_extra(extra: str, purpose: str) -> None:
    if missing := describe_missing_libraries(extra):
        raise BadInputError(f"{purpose} needs {missing}")
