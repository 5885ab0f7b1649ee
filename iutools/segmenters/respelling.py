"""The deep forms that a morph may stand for: those seen with it, or got by a seen change."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from os.path import commonprefix

from iutools.morphology.notation import Piece

_OPTIONS = 6
_GUESSES = 2
_LONGEST_CHANGE = 4
_UNKNOWN_FORM = 1e-3


class Respeller:
    def __init__(self, pieces: Iterable[Piece]) -> None:
        self.pairs = Counter((piece.surface, piece.id) for piece in pieces)
        self.forms: Counter[str] = Counter()
        self._seen: dict[str, list[str]] = defaultdict(list)
        # A change is of a morph's end or, written backwards, of its beginning.
        self._changes: dict[tuple[int, str], Counter[str]] = defaultdict(Counter)
        for (surface, deep), count in self.pairs.items():
            self.forms[deep] += count
            self._seen[surface].append(deep)
            for way in (1, -1):
                written, meant = surface[::way], deep[::way]
                kept = len(commonprefix([written, meant]))  # noqa: RUF071 (letters, not paths)
                for start in range(max(len(written) - _LONGEST_CHANGE, 0), kept + 1):
                    self._changes[way, written[start:]][meant[start:]] += 1
        self.options = lru_cache(1 << 16)(self._options)

    def _options(self, surface: str) -> dict[str, float]:
        """The likeliest forms, each with the log probability of its being written so."""
        by_rule: dict[str, float] = defaultdict(float, {surface: _UNKNOWN_FORM})
        for deep, share in self._apply_changes(surface):
            by_rule[deep] += share / (_LONGEST_CHANGE + 1)
        scores = {
            deep: (self.pairs[surface, deep] + min(by_rule[deep], 1) / 4) / (self.forms[deep] + 1)
            for deep in [*self._seen.get(surface, ()), *by_rule]
            if deep.strip()
        }
        ranked = sorted(scores, key=lambda deep: -scores[deep] * (self.forms[deep] + _UNKNOWN_FORM))
        guesses = [deep for deep in ranked if not self.forms[deep]][:_GUESSES]
        kept = [deep for deep in ranked if self.forms[deep] or deep in guesses][:_OPTIONS]
        return {deep: math.log(scores[deep]) for deep in kept}

    def _apply_changes(self, surface: str) -> Iterator[tuple[str, float]]:
        for way in (1, -1):
            written = surface[::way]
            for start in range(max(len(written) - _LONGEST_CHANGE, 0), len(written) + 1):
                if changes := self._changes.get((way, written[start:])):
                    total = changes.total() + 1
                    for meant, count in changes.items():
                        yield (written[:start] + meant)[::way], count / total
