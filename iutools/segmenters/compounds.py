"""Splitting compounds where their parts are commoner than the whole (Koehn and Knight 2003)."""

import math
from collections.abc import Sequence
from pathlib import Path

from iutools.models import read_json, write_json
from iutools.segmenters.base import Segmenter
from iutools.segmenters.material import Material
from iutools.segmenters.settings import Settings

_COUNTS = "counts.json"
_SHORTEST_PART, _LONGEST_PART, _MOST_PARTS = 4, 40, 5
# German's, which Danish and Dutch share. One stays with the part before it: arbeits@@ markt.
_FILLERS = ("", "s", "es")


class Compounds(Segmenter):
    @classmethod
    def train(cls, material: Material, settings: Settings, folder: Path) -> None:
        words = material.commonest_words(len(material.words))
        write_json(folder / _COUNTS, {w: n for w, n in words.items() if len(w) >= _SHORTEST_PART})

    def __init__(self, folder: Path) -> None:
        self._logs = {word: math.log(count) for word, count in read_json(folder / _COUNTS).items()}

    def cut(self, words: Sequence[str]) -> list[list[str]]:
        return list(map(self._cut, words))

    def _cut(self, word: str) -> list[str]:
        """The parts whose counts have the highest geometric mean."""
        # For each place, the best way to reach it with each number of parts.
        best: list[dict[int, tuple[float, list[str]]]] = [{0: (0, [])}, *({} for _ in word)]
        for start in (start for start in range(len(word)) if best[start]):
            for end in range(start + _SHORTEST_PART, min(start + _LONGEST_PART, len(word)) + 1):
                part, fillers = word[start:end], _FILLERS if end < len(word) else [""]
                score = max(self._logs.get(part.removesuffix(f), -math.inf) for f in fillers)
                for count, (total, parts) in best[start].items():
                    if score >= 0 and count < _MOST_PARTS:
                        longer = total + score, [*parts, part]
                        best[end][count + 1] = max(longer, best[end].get(count + 1, longer))
        ranked = ((total / count, -count, parts) for count, (total, parts) in best[-1].items())
        return max(ranked, default=(0, 0, [word]))[2]
