"""The instances for training and comparing branching heuristics, and the heuristics."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt

from r2o2 import jvm, reasoning
from r2o2.branching import lwb
from r2o2.errors import BadInputError, NoAnswerError
from r2o2.jvm import load_java_class
from r2o2.measuring.corpus import Entry

Floats = npt.NDArray[np.float64]

HEURISTICS = ("written", "smallest", "moms", "jeroslow_wang")
_UNLIMITED = 2**62


@dataclass(frozen=True)
class Solver:
    """A search that takes a branching policy, with the names of its Java classes."""

    name: str
    policy_class: str
    heuristic_class: str
    exploration_class: str


TABLEAU = Solver(
    "qtableau",
    "org.r2o2.qtableau.BranchingPolicy",
    "org.r2o2.qtableau.LearnedHeuristic",
    "org.r2o2.qtableau.ExplorationHeuristic",
)
ENGINE = Solver(
    "the engine's search",
    "org.r2o2.core.search.SearchPolicy",
    "org.r2o2.core.search.PolicyBrancher",
    "org.r2o2.core.search.ExplorationBrancher",
)


@dataclass(frozen=True)
class Result:
    answer: str | None
    """None if a limit was reached."""
    branch_points: int
    seconds: float


@dataclass(frozen=True)
class TrainingInstance:
    name: str
    family: str
    java: Any
    expected_answer: str | None = None
    solver: Solver = TABLEAU

    def run(self, heuristic: Any, timeout_s: float, max_branch_points: int = _UNLIMITED) -> Result:
        """`heuristic` is stateful, so each run needs a new one."""
        result = self.java.run(heuristic, max_branch_points, timeout_s)
        answer = reasoning.to_optional_str(result.answer)
        return Result(answer, int(result.branchPoints), float(result.seconds))


def encode_formula(formula: lwb.Formula) -> Any:
    instance_class = load_java_class("org.r2o2.qtableau.TrainingInstance")
    codes = {"~": instance_class.NOT, "box": instance_class.BOX, "dia": instance_class.DIAMOND}
    junctions = {"&": instance_class.AND, "v": instance_class.OR}
    reversed_postfix: list[int] = []
    pending = [formula]
    while pending:
        operator, operands = pending.pop()
        if operator in junctions:
            reversed_postfix += (len(operands), junctions[operator])
        else:
            reversed_postfix.append(codes[operator] if operator in codes else int(operator[1:]))
        pending += operands
    return instance_class.fromFormula(np.array(reversed_postfix[::-1], dtype=np.int32))


def load_lwb_series(directory: Path, family: str) -> list[list[TrainingInstance]]:
    """The family's provable and unprovable series, each formula negated to test satisfiability."""
    series = []
    for suffix, answer in (("p", "unsatisfiable"), ("n", "satisfiable")):
        name = f"k_{family}_{suffix}"
        formulas = enumerate(lwb.read(directory / f"{name}.txt"), 1)
        series.append(
            [
                TrainingInstance(f"{name} {n}", family, encode_formula(lwb.negate(f)), answer)
                for n, f in formulas
            ]
        )
    return series


def load_ontologies(
    entries: Iterable[Entry], on_skip: Callable[[str], None], solver: Solver = TABLEAU
) -> Iterator[TrainingInstance]:
    """The classification of each ontology; for the tableau, of its ALCH part."""
    create_instance = (
        load_java_class("org.r2o2.qtableau.TrainingInstance").fromOntology
        if solver is TABLEAU
        else load_java_class("org.r2o2.portfolio.saturation.SearchInstance")
    )
    for entry in entries:
        try:
            with jvm.translate_java_errors():
                instance = create_instance(reasoning.load_ontology(entry.path, offline=True))
        except (BadInputError, NoAnswerError) as error:
            on_skip(f"skipped {entry.name}: {error}")
        else:
            yield TrainingInstance(entry.name, entry.family, instance, solver=solver)


def get_feature_names(solver: Solver = TABLEAU) -> tuple[list[str], list[str]]:
    """The names of the state features and of the choice features."""
    policy = load_java_class(solver.policy_class)
    return [str(name) for name in policy.STATE_FEATURES], [
        str(name) for name in policy.CHOICE_FEATURES
    ]


def create_policy(weights: Floats | None, solver: Solver = TABLEAU) -> Any:
    """`weights` is state features by choice features; None selects the shipped policy."""
    policy_class = load_java_class(solver.policy_class)
    if weights is None:
        return policy_class.shipped()
    return policy_class(weights.astype(np.float32).ravel())


def create_learned_heuristic(weights: Floats | None, solver: Solver = TABLEAU) -> Any:
    return load_java_class(solver.heuristic_class)(create_policy(weights, solver))


def create_default_heuristic() -> Any:
    """The heuristic that the `qtableau` component uses."""
    return load_java_class("org.r2o2.qtableau.LearnedHeuristic").createDefault()


def create_baseline_heuristic(name: str) -> Any:
    kind = load_java_class("org.r2o2.qtableau.BaselineHeuristic$Kind").valueOf(name.upper())
    return load_java_class("org.r2o2.qtableau.BaselineHeuristic")(kind)
