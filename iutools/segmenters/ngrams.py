"""Interpolated Kneser-Ney n-gram models, over letters or morphs."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

EDGE = ""
"""Comes before a sequence and ends it."""
_DISCOUNT = 0.8


class NGrams:
    def __init__(
        self,
        sequences: Iterable[Sequence[str]],
        order: int,
        base: Callable[[str], float] | None = None,
    ) -> None:
        """`base` is the probability of a symbol that has never been seen; by default, uniform."""
        self._order = order
        counts = Counter(gram for sequence in sequences for gram in self._grams(sequence))
        self._counts: dict[tuple[str, ...], int] = {}
        for _ in range(order):
            self._counts |= counts
            size, counts = len(counts), Counter(gram[1:] for gram in counts)
        self._histories: dict[tuple[str, ...], list[int]] = defaultdict(lambda: [0, 0])
        for gram, count in self._counts.items():
            self._histories[gram[:-1]][0] += count
            self._histories[gram[:-1]][1] += 1
        self._base = base or (lambda _: 1 / (size + 1))
        self._probability = lru_cache(1 << 17)(self._probability_of)

    def _grams(self, sequence: Sequence[str]) -> Iterable[tuple[str, ...]]:
        padded = [*[EDGE] * (self._order - 1), *sequence, EDGE]
        return zip(*[padded[start:] for start in range(self._order)], strict=False)

    def _probability_of(self, gram: tuple[str, ...]) -> float:
        lower = self._probability(gram[1:]) if gram[1:] else self._base(gram[0])
        if not (history := self._histories.get(gram[:-1])):
            return lower
        own = max(self._counts.get(gram, 0) - _DISCOUNT, 0)
        return max((own + _DISCOUNT * history[1] * lower) / history[0], 1e-300)

    def log_probability(self, sequence: Sequence[str]) -> float:
        return sum(map(math.log, map(self._probability, self._grams(sequence))))

    def step(self, *gram: str) -> float:
        """The log probability of the last symbol after the others."""
        return math.log(self._probability(gram))
