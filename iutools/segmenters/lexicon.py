"""A lexicon of morphs in a hidden Markov model: how every Morfessor model is stored and applied."""

from operator import add
from pathlib import Path
from typing import NamedTuple, Self

from iutools.models import read_json, write_json

_FILE = "lexicon.json"
# Dearer than any path through known morphs, as in Morfessor.
_STRANGE_LETTER_COST = 1000.0


class Costs(NamedTuple):
    """Negative log probabilities. Each list has one for each category."""

    morphs: dict[str, list[float]]
    starts: list[float]
    arrivals: list[list[float]]
    """[to][from]"""
    ends: list[float]

    def save(self, folder: Path) -> None:
        write_json(folder / _FILE, self._asdict())


class Lexicon:
    def __init__(self, costs: Costs) -> None:
        self._costs = costs
        self._strange = [2 * _STRANGE_LETTER_COST] * (len(costs.starts) - 1) + [
            _STRANGE_LETTER_COST
        ]
        # The endings of morphs map to no costs, so that a search knows when to stop.
        self._morphs: dict[str, list[float]] = {
            m[n:]: [] for m in costs.morphs for n in range(len(m))
        }
        self._morphs |= costs.morphs

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(Costs(**read_json(folder / _FILE)))

    def analyze(self, word: str) -> list[tuple[str, int]]:
        """The cheapest morphs, with their categories. A strange letter gets the last category."""
        look_up, arrivals = self._morphs.get, self._costs.arrivals
        entering, reached, origins = [self._costs.starts], [], []
        for end in range(1, len(word) + 1):
            best = list(map(add, entering[-1], look_up(word[end - 1]) or self._strange))
            starts = [end - 1] * len(best)
            for start in range(end - 2, -1, -1):
                if (own := look_up(word[start:end])) is None:
                    break
                for category, cost in enumerate(own):
                    if (cost := cost + entering[start][category]) <= best[category]:
                        best[category], starts[category] = cost, start
            reached.append(best)
            origins.append(starts)
            entering.append([min(map(add, best, costs)) for costs in arrivals])
        pieces, end, onward = [], len(word), self._costs.ends
        while end:
            totals = list(map(add, reached[end - 1], onward))
            start = origins[end - 1][category := totals.index(min(totals))]
            pieces.append((word[start:end], category))
            end, onward = start, arrivals[category]
        return pieces[::-1]
