"""Answer a SPARQL query over the entailed assertions and hierarchies."""

import argparse
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from r2o2 import jvm
from r2o2.cli import options, output_job, summary
from r2o2.cli.job import Job
from r2o2.cli.output import ExitStatus, escape_unprintable, format_columns, format_count
from r2o2.errors import BadInputError
from r2o2.outputs import require_not_input

_XSD_STRING = "http://www.w3.org/2001/XMLSchema#string"

type Term = dict[str, str]
"""An RDF term as in the SPARQL 1.1 JSON results format."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--sparql",
        type=Path,
        required=True,
        metavar="QUERY_FILE",
        help="a file with the query, or - for standard input",
    )
    options.add_output(parser, "the result")
    options.add_format(parser, "csv", "tsv", "nt", "ttl", "rdf")
    options.add_selection(parser)
    options.add_ontology(parser)
    parser.set_defaults(is_data_task=True)


def run(arguments: argparse.Namespace) -> ExitStatus:
    if arguments.output is not None:
        require_not_input(arguments.output, [arguments.sparql])
    elif arguments.format is not None:
        raise BadInputError("--format needs -o; for standard output give -o /dev/stdout")
    text = _read_query(arguments.sparql)
    result, omissions = output_job.run_job(
        arguments, lambda job: (_evaluate_query(job, arguments, text), job.omissions)
    )
    report_data = {
        "file": str(arguments.file),
        **result,
        **summary.summarise_trust(arguments, omissions),
        "output": None if arguments.output is None else str(arguments.output),
    }
    output_job.print_summary(arguments, report_data, _format_report(report_data))
    return ExitStatus.DONE


def _read_query(path: Path) -> str:
    content = sys.stdin.buffer.read() if str(path) == "-" else path.read_bytes()
    try:
        return content.decode(
            "utf-16" if content[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig"
        )
    except UnicodeDecodeError as error:
        raise BadInputError(f"{path}: byte {error.start} is not valid {error.encoding}") from None


def _evaluate_query(job: Job, arguments: argparse.Namespace, text: str) -> dict[str, Any]:
    # The query's form determines the valid formats, so Java checks those after parsing it.
    check_output = jvm.load_java_class("org.r2o2.io.OutputFiles").requireWritable
    workspace = output_job.open_workspace(job, arguments, check_output)
    queries = jvm.load_java_class("org.r2o2.bridge.SparqlQueries")(workspace)
    job.stage = "answering the query"
    if arguments.output is not None:
        table = queries.writeQueryResult(text, jvm.to_java_path(arguments.output), arguments.format)
        return {"form": str(table.getForm()), "rows": int(table.getRowCount())}
    table = queries.evaluateQuery(text)
    return {"form": str(table.getForm()), "rows": int(table.getRowCount()), **_fetch_result(table)}


def _fetch_result(table: Any) -> dict[str, Any]:
    """The members of the SPARQL 1.1 JSON results format."""
    texts, type_indices, types = json.loads(str(table.getTerms()))
    if table.getForm() == "ask":
        return {"head": {}, "boolean": texts == ["true"]}
    terms = [
        _create_term(text, *types[index]) for text, index in zip(texts, type_indices, strict=True)
    ]
    names = json.loads(str(table.getColumnNames()))
    bindings: list[dict[str, Term]] = [{} for _ in range(table.getRowCount())]
    for column, name in enumerate(names):
        term_ids = memoryview(bytes(memoryview(table.getColumn(column)))).cast("i")
        for binding, term_id in zip(bindings, term_ids, strict=True):
            if term_id >= 0:
                binding[name] = terms[term_id]
    return {"head": {"vars": names}, "results": {"bindings": bindings}}


def _create_term(text: str, kind: str, datatype: str, language: str) -> Term:
    term = {"type": kind, "value": text}
    if language:
        term["xml:lang"] = language
    elif datatype not in ("", _XSD_STRING):
        term["datatype"] = datatype
    return term


def _format_term(term: Term | None) -> str:
    if term is None:
        return ""
    template = {"uri": "<{}>", "bnode": "_:{}", "literal": "{}"}[term["type"]]
    return escape_unprintable(template.format(term["value"]))


def _format_report(report_data: dict[str, Any]) -> Iterator[str]:
    row_count = format_count(report_data["rows"], "row", "rows")
    if report_data["output"] is not None:
        yield f"Wrote {row_count} to {report_data['output']}."
    elif "boolean" in report_data:
        yield json.dumps(report_data["boolean"])
    else:
        names = report_data["head"]["vars"]
        rows = [
            [_format_term(binding.get(name)) for name in names]
            for binding in report_data["results"]["bindings"]
        ]
        yield from format_columns([names, *rows], "<" * len(names))
        yield f"({row_count})"
    yield from summary.format_incompleteness(report_data)
