"""Q-learning with a linear Q function, fitted once per round to that round's episodes.

Q(s, a) is the value of the state plus the advantage of the choice. Only the advantage orders the
choices, so only its weights make up the policy.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean, geometric_mean

import numpy as np

from r2o2.branching import instances
from r2o2.branching.episodes import REWARDS, Episode
from r2o2.branching.instances import TABLEAU, Floats, Solver, TrainingInstance

_RIDGE = 3e-3
_EPISODE_LENGTH_OFFSET = 100
"""Added to an episode's length when weighting it, so that very short episodes count less."""


@dataclass(frozen=True)
class Settings:
    rewards: str = "cost"
    trace: float = 0.9
    """λ. With 0 the update is the one-step rule."""
    learning_rate: float = 0.12
    """The fraction by which each round moves Q towards its least-squares fit."""
    rounds: int = 24
    temperatures: tuple[float, float] = (0.04, 0.008)
    """The softmax temperatures of the first and the last round."""
    max_branch_points: int = 3000
    """The number of branch points after which an episode is truncated."""
    timeout_s: float = 60.0
    seed: int = 0


def train_policy(
    groups: Sequence[Sequence[TrainingInstance]],
    settings: Settings,
    on_round: Callable[[int, list[float]], None] = lambda *_: None,
) -> Floats:
    """The weights of the best round. All groups of instances have equal weight.

    `on_round` gets each group's geometric mean of branch points.
    """
    state_features, choice_features = instances.get_feature_names(groups[0][0].solver)
    weights = np.zeros((len(state_features), len(choice_features)))
    rng = np.random.default_rng(settings.seed)
    best_weights, best_score = weights, np.inf
    for round_number, temperature in enumerate(
        np.geomspace(*settings.temperatures, settings.rounds), 1
    ):
        batch = []
        for group in groups:
            for instance in group:
                seed = int(rng.integers(2**31))
                episode = Episode(
                    instance,
                    weights,
                    temperature,
                    settings.max_branch_points,
                    seed,
                    settings.timeout_s,
                )
                if len(episode) > 1:
                    batch.append(
                        (episode, 1 / len(group) / (len(episode) + _EPISODE_LENGTH_OFFSET))
                    )
        if not batch:
            raise ValueError("cannot train: no instance needs at least two decisions")
        weights = weights + settings.learning_rate * (_fit_advantage(batch, settings) - weights)
        means = [
            measure_branch_points(
                group, weights, 5 * settings.max_branch_points, settings.timeout_s
            )
            for group in groups
        ]
        on_round(round_number, means)
        if (score := fmean(np.log(means))) < best_score:
            best_weights, best_score = weights, score
    return best_weights


def measure_branch_points(
    group: Sequence[TrainingInstance], weights: Floats, max_branch_points: int, timeout_s: float
) -> float:
    """The geometric mean of 1 + branch points over the group."""
    runs = (
        instance.run(
            instances.create_learned_heuristic(weights, instance.solver),
            timeout_s,
            max_branch_points,
        )
        for instance in group
    )
    return geometric_mean(1 + run.branch_points for run in runs)


def format_properties(weights: Floats, solver: Solver = TABLEAU) -> str:
    state_features, choice_features = instances.get_feature_names(solver)
    lines = [
        f"# The policy of {solver.name}: a weight for each feature of the state and of the choice"
    ]
    for state, row in zip(state_features, weights, strict=True):
        lines += (f"{state}.{name}={w:.6g}" for name, w in zip(choice_features, row, strict=True))
    return "\n".join(lines) + "\n"


def parse_properties(text: str, solver: Solver = TABLEAU) -> Floats:
    state_features, choice_features = instances.get_feature_names(solver)
    entries = dict(line.split("=") for line in text.splitlines() if not line.startswith("#"))
    return np.array([[float(entries[f"{s}.{c}"]) for c in choice_features] for s in state_features])


def _fit_advantage(batch: list[tuple[Episode, float]], settings: Settings) -> Floats:
    """Ridge regression of the advantage weights on the residuals of the state values."""
    rewards = REWARDS[settings.rewards]
    state_feature_count = batch[0][0].state.shape[1]
    size = state_feature_count * batch[0][0].deviation.shape[1]
    gram, moments, total = np.zeros((size, size)), np.zeros(size), 0.0
    for episode, weight in batch:
        targets = episode.compute_targets(rewards, np.zeros(len(episode)), 1.0)
        if settings.trace < 1:
            max_q_values = _fit_state_values(episode, targets) + episode.max_advantage
            targets = episode.compute_targets(rewards, max_q_values, settings.trace)
        products = episode.state[:, :, None] * episode.deviation[:, None, :]
        products = products.reshape(len(episode), size)
        gram += weight * products.T @ products
        moments += weight * products.T @ (targets - _fit_state_values(episode, targets))
        total += weight * len(episode)
    solution = np.linalg.solve(gram / total + _RIDGE * np.eye(size), moments / total)
    return np.asarray(solution, dtype=np.float64).reshape(state_feature_count, -1)


def _fit_state_values(episode: Episode, targets: Floats) -> Floats:
    """Fitted per episode, because the scale of the returns differs between instances."""
    features = episode.value_features - episode.value_features.mean(axis=0)
    gram = features.T @ features + 10 * np.eye(features.shape[1])
    values: Floats = targets.mean() + features @ np.linalg.solve(gram, features.T @ targets)
    return values
