"""Random modal formulas, which have far more branch points than ontologies."""

import random

from r2o2.branching import instances
from r2o2.branching.instances import TrainingInstance
from r2o2.branching.lwb import Formula, negate

_CLAUSE_WIDTH = 3


def generate_instance(seed: int) -> TrainingInstance:
    """A conjunction of clauses over literals, some of which are boxed clauses."""
    rng = random.Random(seed)
    depth = rng.randrange(3)
    variable_count = rng.randint(20, 60) if depth == 0 else rng.randint(3, 8)
    # Around these ratios, about half are satisfiable.
    ratio = rng.uniform(3.8, 4.8) if depth == 0 else rng.uniform(6, 16)

    def generate_clause(modal_depth: int) -> Formula:
        literals = []
        for variable in rng.sample(range(variable_count), _CLAUSE_WIDTH):
            boxed = modal_depth > 0 and rng.random() < 0.5
            atom = (
                Formula("box", (generate_clause(modal_depth - 1),))
                if boxed
                else Formula(f"p{variable}")
            )
            literals.append(atom if rng.random() < 0.5 else negate(atom))
        return Formula("v", tuple(literals))

    formula = Formula(
        "&", tuple(generate_clause(depth) for _ in range(round(ratio * variable_count)))
    )
    return TrainingInstance(f"random {seed}", "random", instances.encode_formula(formula))
