"""The EL++ normal forms of an ontology, read from Java, and their evaluation split."""

import hashlib
import json
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from r2o2.errors import BadInputError
from r2o2.results import Entity

Rows = NDArray[np.int64]

# The Java class NormalForms documents the columns.
COLUMN_COUNTS = {
    "nf1": 2,
    "nf2": 3,
    "nf3": 3,
    "nf4": 3,
    "disjoint": 2,
    "subproperty": 2,
    "chain": 3,
}

_VALIDATION_FRACTION, _TEST_FRACTION = 0.2, 0.1


@dataclass(frozen=True)
class NormalForms:
    classes: list[Entity]
    properties: list[Entity]
    concept_count: int
    """The classes, then owl:Thing, then individuals and nested expressions."""
    property_count: int
    axioms: int
    left_out: int
    tables: dict[str, Rows]

    def get_class_pairs(self) -> Rows:
        """The rows of NF1 that relate two of the ontology's classes."""
        rows = self.tables["nf1"]
        pairs: Rows = rows[rows.max(axis=1) < len(self.classes)]
        return pairs

    def compute_fingerprint(self) -> str:
        digest = hashlib.sha256(json.dumps([entity.iri for entity in self.classes]).encode())
        for form, rows in self.tables.items():
            digest.update(form.encode() + rows.astype("<i8").tobytes())
        return digest.hexdigest()


class Split(NamedTuple):
    training: NormalForms
    validation: Rows
    test: Rows


def from_java(array: Any, column_count: int = 1) -> Rows:
    """A Java int[] as rows."""
    flat = np.array(memoryview(array) if len(array) else [], np.int64)
    return flat.reshape(-1, column_count)


def to_java(rows: Rows) -> list[int]:
    flat: list[int] = rows.ravel().tolist()
    return flat


def read_entities(queries: Any) -> tuple[list[Entity], list[Entity]]:
    classes, properties = json.loads(str(queries.listEntities()))
    return list(map(Entity._make, classes)), list(map(Entity._make, properties))


def read_normal_forms(queries: Any) -> NormalForms:
    concepts, properties, axioms, left_out = json.loads(str(queries.normalise()))
    tables = {
        form: np.unique(from_java(queries.getTable(form.upper()), column_count), axis=0)
        for form, column_count in COLUMN_COUNTS.items()
    }
    forms = NormalForms(*read_entities(queries), concepts, properties, axioms, left_out, tables)
    if not forms.classes or not any(len(tables[form]) for form in ("nf1", "nf2", "nf3", "nf4")):
        raise BadInputError("nothing to learn from: the ontology has no subclass axioms in EL++")
    return forms


def without_holdout(forms: NormalForms) -> Split:
    empty = forms.tables["nf1"][:0]
    return Split(forms, empty, empty)


def split_pairs(forms: NormalForms, seed: int) -> Split:
    """Hold out 20% and 10% of the pairs, but no equivalences, whose converse would leak them."""
    pairs, rows = forms.get_class_pairs(), forms.tables["nf1"]
    pairs = np.random.default_rng(seed).permutation(pairs[~contains_pairs(pairs, pairs[:, ::-1])])
    test_count = int(len(pairs) * _TEST_FRACTION)
    held_out = pairs[: test_count + int(len(pairs) * _VALIDATION_FRACTION)]
    tables = {**forms.tables, "nf1": rows[~contains_pairs(rows, held_out)]}
    return Split(replace(forms, tables=tables), held_out[test_count:], held_out[:test_count])


def contains_pairs(pairs: Rows, others: Rows) -> NDArray[np.bool_]:
    return np.isin(pairs[:, 0] << 32 | pairs[:, 1], others[:, 0] << 32 | others[:, 1])
