"""Fitting a log-linear ranking of each word's candidate analyses."""

from collections.abc import Callable, Iterable

import numpy as np

from iutools.morphology.arcs import Array
from iutools.morphology.search import posteriors

_STEPS = 200
_RATE = 0.1
_LEAST_OWN_WEIGHT = 0.3


Candidate = tuple[Iterable[tuple[str, float]], bool]
"""Its features, and whether it is right."""


def fit_choices(
    words: Iterable[Iterable[Candidate]], own_score: str, penalty: Callable[[str], float]
) -> dict[str, float]:
    """Weights, pulled by their L2 `penalty` to 0 or, for the feature `own_score`, to 1.

    Each word must have a right candidate.
    """
    numbers = {own_score: 0}
    word_of: list[int] = []
    rows, columns, values, is_right = [], [], [], []
    for word, candidates in enumerate(words):
        for features, right in candidates:
            for name, value in features:
                rows.append(len(word_of))
                columns.append(numbers.setdefault(name, len(numbers)))
                values.append(value)
            word_of.append(word)
            is_right.append(right)
    table = rows, columns, values, word_of, is_right, list(map(penalty, numbers))
    return dict(zip(numbers, _maximize_likelihood(*map(np.array, table)).tolist(), strict=True))


def _maximize_likelihood(
    rows: Array, columns: Array, values: Array, word_of: Array, is_right: Array, penalties: Array
) -> Array:
    """Adam on a softmax over each word's candidates. Feature 0 is the model's own score."""
    start = np.zeros(columns.max() + 1)
    start[0] = 1
    weights, mean, variance = start.copy(), np.zeros_like(start), np.zeros_like(start)
    for step in range(_STEPS):
        scores = np.bincount(rows, values * weights[columns])
        expected = posteriors(word_of, -scores)
        observed = posteriors(word_of, np.where(is_right, -scores, np.inf))
        gradient = np.bincount(columns, values * (observed - expected)[rows]) - penalties * (
            weights - start
        )
        mean += 0.1 * (gradient - mean)
        variance += 0.01 * (gradient**2 - variance)
        weights += _RATE * (1 - step / _STEPS) * mean / (np.sqrt(variance) + 1e-3)
        weights[0] = max(weights[0], _LEAST_OWN_WEIGHT)
    return weights
