"""Report what is installed, with installation instructions for the rest."""

import argparse
import platform
from pathlib import Path
from typing import Any

from r2o2 import extras, jvm, reasoning
from r2o2.cli import options
from r2o2.cli.job import Job
from r2o2.cli.output import ExitStatus, format_columns, print_report
from r2o2.errors import BadInputError, NoAnswerError

_SMOKE_TEST_TIMEOUT_S = 60
# These can be installed and still fail to run.
_CHILD_PROCESS_COMPONENTS = ("konclude", "factpp", "jfact")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_models(parser)
    parser.set_defaults(timeout=None, memory=None, file=None, data=[])


def run(arguments: argparse.Namespace) -> ExitStatus:
    report_data = Job(arguments).run(lambda _: _check_installation(arguments.models))
    print_report(report_data, _format_report(report_data), as_json=arguments.json)
    return ExitStatus.DONE


def _check_installation(models: reasoning.Models) -> dict[str, Any]:
    from importlib.metadata import version

    system = jvm.load_java_class("java.lang.System")
    java = {key: str(system.getProperty(f"java.{key}")) for key in ("version", "home")}
    components = reasoning.get_components()
    external_reasoners = reasoning.get_external_reasoners()
    for name in (*_CHILD_PROCESS_COMPONENTS, *external_reasoners):
        components[name] = components[name] or _test_component(name)
    return {
        "r2o2": version("r2o2"),
        "python": platform.python_version(),
        "java": java,
        "components": {name: _describe_status(problem) for name, problem in components.items()},
        "guests": external_reasoners,
        "models": _describe_status(_check_models(models)),
        "quick_start": _describe_status(
            None if jvm.get_archive_path().is_file() else "run `r2o2 warm`"
        ),
        "training": _describe_status(extras.describe_missing_libraries("train")),
        "embeddings": _describe_status(extras.describe_missing_libraries("embed")),
        "cluster": _describe_status(extras.describe_missing_libraries("cluster")),
    }


def _describe_status(problem: str | None) -> dict[str, Any]:
    return {"available": problem is None, "problem": problem}


def _test_component(name: str) -> str | None:
    """Classify a small ontology with the component `name`, and return its error or None."""
    from r2o2.measuring import synthetic, worker_tasks

    try:
        with jvm.translate_java_errors():
            settings = reasoning.Settings(component=name, limit_s=_SMOKE_TEST_TIMEOUT_S)
            worker_tasks.run_warmup(settings, synthetic.Kind.EL, 5)
    except (BadInputError, NoAnswerError) as error:
        return str(error).splitlines()[-1].strip().removeprefix(f"{name}: ")
    return None


def _check_models(directory: reasoning.Models) -> str | None:
    """Run one prediction to test ONNX Runtime with the models, and return the error or None."""
    if directory is not None and not isinstance(directory, Path):
        return "--models none disables them"
    try:
        with jvm.translate_java_errors():
            reasoning.Settings(models=directory).to_java()
            loader = jvm.load_java_class("org.r2o2.ranking.Models")
            models = (
                loader.shipped() if directory is None else loader.load(jvm.to_java_path(directory))
            )
            models.predictSeconds([0.0] * models.getFeatureCount())
    except (BadInputError, NoAnswerError) as error:
        return str(error)
    return None


def _format_report(report_data: dict[str, Any]) -> list[str]:
    external_reasoners = report_data["guests"]
    statuses = {
        **{
            f"{name} (guest, trust: {external_reasoners[name]})"
            if name in external_reasoners
            else name: status
            for name, status in report_data["components"].items()
        },
        "ONNX Runtime and models": report_data["models"],
        "quick start": report_data["quick_start"],
        "training": report_data["training"],
        "embeddings": report_data["embeddings"],
        "profiling on a cluster": report_data["cluster"],
    }
    rows = [
        ("R2O2", report_data["r2o2"]),
        ("Python", report_data["python"]),
        ("Java", "{version} in {home}".format(**report_data["java"])),
        *(
            (name, "ok" if status["available"] else f"missing: {status['problem']}")
            for name, status in statuses.items()
        ),
    ]
    return format_columns(rows, "<<")
