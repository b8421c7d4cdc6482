"""The models fitted to one training set: preprocessing, regressors and rankers."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.ensemble import RandomForestRegressor

from r2o2.table import Task
from r2o2.training.dataset import Dataset, Floats
from r2o2.training.features import Features
from r2o2.training.rankers import fit_rankers

_TREE_COUNT = 50
# Bounds file size and load time independently of the table size.
_MAX_LEAVES = 96
_MEMORY_TREE_COUNT = 15
_MEMORY_MAX_LEAVES = 32
# With fewer rows, some may be in every tree's sample and so have no out-of-bag prediction.
MIN_OUT_OF_BAG_ROWS = 5


@dataclass(frozen=True)
class Selector:
    components: tuple[str, ...]
    features: Features
    regressors: dict[str, Any]
    """By component. A component without trusted rows, which occurs only in a fold, has none."""
    memory_regressors: dict[str, Any]
    """The same for peak memory; none for a table of format 1."""
    rankers: dict[str, Any]
    out_of_bag: Floats
    """Out-of-bag predictions of the log times of the training rows."""

    @staticmethod
    def fit(data: Dataset, seed: int) -> Selector:
        features = Features.fit(data.metrics)
        inputs = features.transform_for_regressors(data.features)
        regressors, memory_regressors = {}, {}
        predicted = np.full(data.seconds.shape, np.inf)
        trusted_mask = ~np.isnan(data.seconds)
        for column, name in enumerate(data.components):
            trusted = trusted_mask[:, column]
            if not trusted.any():
                continue
            forest = _create_forest(int(trusted.sum()), seed)
            regressors[name] = forest.fit(
                inputs[trusted], to_log_time(data.seconds[trusted, column])
            )
            if data.probe_names:
                memory_regressors[name] = _create_memory_forest(seed).fit(
                    inputs[trusted], np.log1p(data.megabytes[trusted, column])
                )
            # The paper trains the rankers on predictions for held-out rows. Out-of-bag predictions
            # are held out too, and let both kinds of model train on every row.
            predicted[:, column] = forest.predict(inputs)
            if forest.oob_score:
                predicted[trusted, column] = forest.oob_prediction_
        # The rankers see only the metrics, which cannot tell the tasks of one ontology apart.
        rows = data.find_rows(Task.CLASSIFICATION)
        rows = rows if len(rows) else np.arange(len(data.rows))
        rankers = fit_rankers(
            features.transform_for_rankers(data.metrics[rows]),
            predicted[rows],
            trusted_mask[rows],
            seed,
        )
        return Selector(
            data.components, features, regressors, memory_regressors, rankers, predicted
        )

    def predict_log_times(self, features: Floats) -> Floats:
        """Predicted log times, ontologies by components; infinite without a regressor."""
        return self._predict(self.regressors, features, np.inf)

    def predict_megabytes(self, features: Floats) -> Floats:
        """Predicted peak memory, ontologies by components; NaN without a regressor."""
        return np.expm1(self._predict(self.memory_regressors, features, np.nan))

    def _predict(self, forests: dict[str, Any], features: Floats, default: float) -> Floats:
        inputs = self.features.transform_for_regressors(features)
        predicted = np.full((len(features), len(self.components)), default)
        for name, forest in forests.items():
            predicted[:, self.components.index(name)] = forest.predict(inputs)
        return predicted

    def predict_ranker_outputs(self, metrics: Floats) -> dict[str, Floats]:
        """By ranker, a row of output per ontology."""
        inputs = self.features.transform_for_rankers(metrics)
        return {name: ranker.predict(inputs) for name, ranker in self.rankers.items()}


def to_log_time(seconds: Floats) -> Floats:
    """ln(1 + milliseconds), unrounded, so that short times stay distinguishable."""
    return np.log1p(1000 * seconds)


def _create_forest(row_count: int, seed: int) -> Any:
    return RandomForestRegressor(
        _TREE_COUNT,
        max_features=1 / 3,
        max_leaf_nodes=_MAX_LEAVES,
        oob_score=row_count >= MIN_OUT_OF_BAG_ROWS,
        random_state=seed,
    )


def _create_memory_forest(seed: int) -> Any:
    return RandomForestRegressor(
        _MEMORY_TREE_COUNT, max_features=1 / 3, max_leaf_nodes=_MEMORY_MAX_LEAVES, random_state=seed
    )
