"""The paper's preprocessing of the metrics. Java's `FeatureTransform` repeats it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from r2o2.training.dataset import Floats, Indices

_LOG_TRANSFORM_THRESHOLD = 10
_MIN_DISTINCT_FRACTION = 0.1
_REDUNDANT_CORRELATION = 0.9


@dataclass(frozen=True)
class Features:
    logarithmic: NDArray[np.bool_]
    offset: Floats
    scale: Floats
    ranker_columns: Indices

    @staticmethod
    def fit(metrics: Floats) -> Features:
        distinct = np.unique(metrics, axis=0)
        logarithmic = distinct.max(axis=0) > _LOG_TRANSFORM_THRESHOLD
        values = _apply_log_transform(distinct, logarithmic)
        value_range = np.ptp(values, axis=0)
        scale = np.divide(1, value_range, out=np.zeros_like(value_range), where=value_range > 0)
        return Features(logarithmic, values.min(axis=0), scale, _select_informative_columns(values))

    def transform_for_regressors(self, features: Floats) -> Floats:
        """Keeps all columns: forests tolerate redundant features, and rare constructs matter.

        Columns after the metrics are not scaled, because only trees read them.
        """
        metrics, probe = np.hsplit(features, [len(self.offset)])
        scaled = (_apply_log_transform(metrics, self.logarithmic) - self.offset) * self.scale
        # The ONNX input is float32, so training must use values that float32 represents exactly.
        return np.hstack([scaled, probe]).astype(np.float32).astype(np.float64)

    def transform_for_rankers(self, metrics: Floats) -> Floats:
        return self.transform_for_regressors(metrics)[:, self.ranker_columns]


def _apply_log_transform(metrics: Floats, logarithmic: NDArray[np.bool_]) -> Floats:
    # The published table has a few negative counts.
    return np.where(logarithmic, np.log1p(np.maximum(metrics, 0)), metrics)


def _select_informative_columns(values: Floats) -> Indices:
    """The columns with many distinct values, and of each correlated group only one."""
    distinct_counts = np.array([len(np.unique(column)) for column in values.T])
    min_distinct_count = min(
        int(distinct_counts.max()), max(2, _MIN_DISTINCT_FRACTION * len(values))
    )
    varying_columns = np.flatnonzero(distinct_counts >= min_distinct_count)
    if len(varying_columns) == 1 or len(values) == 1:
        return varying_columns
    correlation = np.asarray(np.corrcoef(values[:, varying_columns], rowvar=False))
    mean_correlation = correlation.mean(axis=0)
    remaining = list(range(len(varying_columns)))
    selected = []
    while remaining:
        group = [c for c in remaining if correlation[remaining[0], c] > _REDUNDANT_CORRELATION]
        # Rounded, so that ties between equal columns do not depend on the BLAS implementation.
        selected.append(min(group, key=lambda c: round(float(mean_correlation[c]), 9)))
        remaining = [c for c in remaining if c not in group]
    return varying_columns[sorted(selected)]
