"""The metrics against the values that the R2O2 authors published."""

import csv
import lzma

import pytest

from r2o2.jvm import load_java_class

# docs/metrics.md explains each of these.
DEFECTIVE = {"aDIT", "mDIT", "tDIT", "ASYMP", "REFLEP", "IRREFP", "SUPDCHN"}
HASH_ORDER = {"SUPECHN", "SUBECHN", "DSUPECHN", "DSUBECHN", "DSUPDCHN"}
NEARLY_EQUAL = {"HLC", "RHLC"}
PUNNING = {"SOV", "ENR", "EOG", "CYC", "aCID", "tCID", "aCOD", "tCOD"}


@pytest.mark.parametrize(("name", "puns"), [("00001.ofn", 16), ("00002.ofn", 0)])
def test_metrics_match_the_published_values(shared, name, puns):
    examples = shared / "published" / "metric_examples"
    with (examples / "expected.csv").open() as file:
        row = next(row for row in csv.DictReader(file) if row["ontology"] == name)
    expected = {metric: float(value) for metric, value in list(row.items())[2:]}
    text = load_java_class("java.io.ByteArrayInputStream")(
        lzma.decompress((examples / f"{name}.xz").read_bytes())
    )
    manager = load_java_class(
        "org.semanticweb.owlapi.apibinding.OWLManager"
    ).createOWLOntologyManager()
    axioms = manager.loadOntologyFromOntologyDocument(text).getAxioms()
    metrics = load_java_class("org.r2o2.metrics.Metrics")
    actual = dict(zip(map(str, metrics.NAMES), metrics.of(axioms), strict=True))

    assert list(actual) == list(expected)
    expected["IND"] += puns
    approximate = NEARLY_EQUAL | (PUNNING if puns else set())
    for metric in actual.keys() - DEFECTIVE - HASH_ORDER:
        tolerance = 0.008 if metric in approximate else 1e-12
        assert actual[metric] == pytest.approx(expected[metric], rel=tolerance), metric
    for metric in ("DSUPECHN", "DSUBECHN", "DSUPDCHN"):
        assert actual[metric] == pytest.approx(expected[metric], abs=2), metric
