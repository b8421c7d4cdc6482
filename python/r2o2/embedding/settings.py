"""The settings of training and of suggestions, with their defaults."""

import math
from typing import Any, NamedTuple

from r2o2.errors import BadInputError


class Settings(NamedTuple):
    model: str
    dimensions: int
    epochs: int
    batch_size: int
    rate: float
    margin: float
    seed: int = 0
    split: bool = True
    """Whether some subclass axioms are held out for validation and testing."""


DEFAULTS = {
    settings.model: settings
    for settings in (
        Settings("box2el", dimensions=50, epochs=60, batch_size=512, rate=0.015, margin=0.1),
        Settings("emel", dimensions=50, epochs=60, batch_size=512, rate=0.02, margin=-0.1),
        Settings("elem", dimensions=50, epochs=60, batch_size=512, rate=0.02, margin=-0.1),
    )
}
DEFAULT_MODEL = "box2el"
DEFAULT_MIN_SCORE = 0.1
ENCODER_MODEL = "sentence-transformers/all-MiniLM-L6-v2"

_INTEGER_RANGES = {
    "dimensions": range(1, 10_001),
    "epochs": range(1, 10**9 + 1),
    "batch_size": range(1, 10**9 + 1),
    "seed": range(2**32),
}


def resolve_settings(model: str = DEFAULT_MODEL, **overrides: Any) -> Settings:
    """The defaults of `model`, with those `overrides` applied that are not None."""
    if model not in DEFAULTS:
        raise BadInputError(f"there is no model {model!r}; choose from {', '.join(DEFAULTS)}")
    if unknown := overrides.keys() - set(Settings._fields):
        raise TypeError(f"there is no setting {min(unknown)!r}")
    settings = DEFAULTS[model]._replace(**{k: v for k, v in overrides.items() if v is not None})
    for name, allowed in _INTEGER_RANGES.items():
        value = getattr(settings, name)
        if not isinstance(value, int) or value not in allowed:
            raise BadInputError(
                f"{name.replace('_', ' ')} must be an integer "
                f"from {allowed[0]} to {allowed[-1]:,}, not {value!r}"
            )
    if not 0 < settings.rate < math.inf:
        raise BadInputError(f"the rate must be a positive number, not {settings.rate}")
    if not math.isfinite(settings.margin):
        raise BadInputError(f"the margin must be a finite number, not {settings.margin}")
    return settings


def check_min_score(min_score: float) -> None:
    if not 0 <= min_score <= 1:
        raise BadInputError(f"the minimum score must be a number from 0 to 1, not {min_score}")
