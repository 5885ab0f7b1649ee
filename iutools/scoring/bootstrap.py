"""Bootstrap resampling of sentences (Koehn 2004)."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

RESAMPLES = 1000
SEED = 12345

Scores = NDArray[np.float64]


def resample(statistics: Sequence[Sequence[int]], score: Callable[[list[int]], float]) -> Scores:
    """The corpus score of each resample. The seed is fixed, so two systems' resamples pair up."""
    table, random = np.array(statistics, dtype=np.float64), np.random.default_rng(SEED)
    size = len(table)
    draws = (
        np.bincount(random.integers(size, size=size), minlength=size) for _ in range(RESAMPLES)
    )
    return np.array([score((weights @ table).astype(int).tolist()) for weights in draws])


def interval(scores: Scores) -> tuple[float, float]:
    """The central 95%."""
    low, high = np.percentile(scores, [2.5, 97.5])
    return float(low), float(high)


def p_value(scores: Scores, others: Scores, difference: float) -> float:
    """How often chance alone gives a difference this large, in either direction."""
    differences = scores - others
    as_large = np.abs(differences - differences.mean()) >= abs(difference)
    return float(as_large.sum() + 1) / (RESAMPLES + 1)
