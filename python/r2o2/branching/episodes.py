"""One run under the exploration policy, and the returns of its decisions."""

from dataclasses import dataclass

import numpy as np

from r2o2.branching import instances
from r2o2.branching.instances import Floats, TrainingInstance
from r2o2.jvm import load_java_class


@dataclass(frozen=True)
class Rewards:
    decision: float
    step: float
    """For each application of a deterministic rule; in the engine, for each element."""
    clash: float = 0.0
    backtrack: float = 0.0
    completion: float = 0.0
    discount: float = 1.0


REWARDS = {
    "cost": Rewards(decision=-1, step=-0.02),
    "published": Rewards(decision=1, step=1, clash=-10, backtrack=-1, completion=10, discount=0.9),
    "search": Rewards(decision=-1, step=-0.5),
}


def symlog(returns: Floats) -> Floats:
    """Q is learned on a log scale, because search sizes differ by orders of magnitude."""
    return np.sign(returns) * np.log1p(np.abs(returns))


def symexp(values: Floats) -> Floats:
    return np.sign(values) * np.expm1(np.abs(values))


class Episode:
    """Has a row for each decision. A decision's successors are those nested directly in it."""

    def __init__(
        self,
        instance: TrainingInstance,
        weights: Floats,
        temperature: float,
        max_branch_points: int,
        seed: int,
        timeout_s: float = 60.0,
    ) -> None:
        explorer_class = load_java_class(instance.solver.exploration_class)
        policy = instances.create_policy(weights, instance.solver)
        explorer = explorer_class(policy, temperature, seed)
        instance.run(explorer, timeout_s, max_branch_points)
        names = [str(name) for name in explorer_class.COLUMNS]
        state_features, choice_features = instances.get_feature_names(instance.solver)
        records = np.array(explorer.getRecords(), dtype=np.float64)
        records = records.reshape(-1, len(names) + 2 * len(choice_features))
        self._columns = dict(zip(names, records.T, strict=False))
        selected, expected = np.hsplit(records[:, len(names) :], 2)
        self.state = np.column_stack([self._columns[name] for name in state_features])
        self.deviation = selected - expected
        """The selected choice's features minus their expectation under the policy."""
        self.value_features = np.column_stack(
            [records[:, names.index("best") + 1 : len(names)], expected]
        )
        """The features from which the state value is estimated."""
        self.max_advantage = self._columns["best"]
        """The maximum Q value minus the expected Q value."""

    def __len__(self) -> int:
        return len(self.max_advantage)

    def compute_targets(self, rewards: Rewards, max_q_values: Floats, trace: float) -> Floats:
        """The targets of Q(λ): the reward, and for each successor a mix of two estimates.

        The estimates are the successor's maximum Q value and, with weight `trace`, its own target.
        """
        columns = self._columns
        returns: list[float] = (
            rewards.decision
            + rewards.step * columns["steps"]
            + rewards.clash * columns["clashes"]
            + rewards.backtrack * columns.get("backtracks", 0)
            + rewards.completion * columns.get("completions", 0)
        ).tolist()
        estimates = ((1 - trace) * symexp(max_q_values)).tolist()
        parents = columns["parent"].astype(int).tolist()
        for row in reversed(range(len(parents))):
            if parents[row] >= 0:
                returns[parents[row]] += rewards.discount * (estimates[row] + trace * returns[row])
        return symlog(np.array(returns))
