"""Evaluates reasoner selection strategies on a measurement table, under two protocols."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from r2o2 import table
from r2o2.evaluation import paper, strict
from r2o2.evaluation.scores import Score, score_components, score_virtual_best
from r2o2.training.dataset import Dataset, check_seed, to_dataset


@dataclass(frozen=True)
class Evaluation:
    data: Dataset
    components: list[Score]
    virtual_best: Score
    paper: paper.Results | str | None
    """A string is the reason why the protocol was skipped; None means it was not requested."""
    strict: strict.Results | None


def evaluate(
    path: Path,
    *,
    components: Sequence[str] | None = None,
    protocols: Sequence[str] = ("paper", "strict"),
    repeats: int = 10,
    seed: int = 0,
    jobs: int = 1,
    on_progress: Callable[[str], None] = lambda text: None,
) -> Evaluation:
    """Raises ValueError if the table is unsuitable for training. `jobs` affects no result."""
    for boundary_seed in (seed, seed + repeats - 1):
        check_seed(boundary_seed)
    source_table = table.read(path)
    try:
        data = to_dataset(_select_components(source_table, components))
    except ValueError as error:
        raise ValueError(f"cannot evaluate {path}: {error}") from error
    return Evaluation(
        data,
        score_components(data),
        score_virtual_best(data),
        paper.run_protocol(data, seed, on_progress) if "paper" in protocols else None,
        strict.run_protocol(data, repeats, seed, jobs, on_progress)
        if "strict" in protocols
        else None,
    )


def _select_components(source_table: table.Table, names: Sequence[str] | None) -> table.Table:
    if names is None:
        selected = [name for name in source_table.components if name not in source_table.extras]
    else:
        by_lower_case = {name.lower(): name for name in source_table.components}
        for name in names:
            if name.lower() not in by_lower_case:
                raise ValueError(f"it has no {name}, only {', '.join(source_table.components)}")
        selected = [by_lower_case[name.lower()] for name in names]
    return replace(source_table, components=tuple(selected))
