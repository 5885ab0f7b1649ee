"""The changes at a word's two ends that lead from one cell to another."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from functools import cache, lru_cache
from heapq import nlargest
from itertools import islice
from os.path import commonprefix

from iutools.inflection.base import Known
from iutools.inflection.tables import features_of

_CONTEXT = 4
_PAIRS = 3000
_KEPT = 5
# A reduplicated letter is written as the private character of its place in the stem.
_COPIES = "\ue000\ue001\ue002\ue003"

Forms = dict[str, float]
Change = tuple[str, str]


@lru_cache(1 << 18)
def _divide(source: str, target: str) -> tuple[Change, str, Change] | None:
    """The change at the beginning, what stays, and the change at the end. None for suppletion."""
    shortest = min(len(source), len(target))
    size = len(commonprefix([source, target]))  # noqa: RUF071 (letters, not paths)
    old = new = 0
    if size < shortest - 1:
        longest = SequenceMatcher(None, source, target, False).find_longest_match()
        if longest.size > size + bool(size):
            old, new, size = longest
    if 4 * size < shortest:
        return None
    ends = source[old + size :], target[new + size :]
    return (source[:old], target[:new]), source[old : old + size], ends


class _Changes:
    """Of a word's end, counted under each length of the letters before it."""

    def __init__(self) -> None:
        self._counts: dict[str, Counter[Change]] = defaultdict(Counter)

    def add(self, kept: str, change: Change) -> None:
        word = "^" + kept + change[0]
        for size in range(len(change[0]), min(len(change[0]) + _CONTEXT, len(word)) + 1):
            self._counts[word[len(word) - size :]][change] += 1

    def apply(self, word: str) -> dict[Change, float]:
        """Witten-Bell: each longer context that was seen takes over part of the probability."""
        shares: dict[Change, float] = {}
        word = "^" + word
        for size in range(len(word) + 1):
            if counts := self._counts.get(word[len(word) - size :]):
                total = counts.total() + len(counts)
                shares = {change: share * len(counts) / total for change, share in shares.items()}
                for change, count in counts.most_common(2 * _KEPT):
                    shares[change] = shares.get(change, 0) + count / total
        return dict(nlargest(_KEPT, shares.items(), key=lambda item: item[1]))


class Rules:
    """What a set of pairs of forms shows."""

    def __init__(self, pairs: Iterable[tuple[str, str]]) -> None:
        self._beginnings, self._ends = _Changes(), _Changes()
        self.pairs = 0
        for pair in islice(pairs, _PAIRS):
            self.pairs += 1
            if parts := _divide(*pair):
                (old, new), kept, end = parts
                self._ends.add(kept, end)
                self._beginnings.add(kept[::-1], (old[::-1], _as_copies(new, kept)[::-1]))
        self.apply = lru_cache(1 << 12)(self._apply)

    def _apply(self, word: str) -> Forms:
        forms: Forms = defaultdict(float)
        ends = self._ends.apply(word).items()
        for (old, new), first in self._beginnings.apply(word[::-1]).items():
            for (lost, added), last in ends:
                if kept := word[len(old) : len(word) - len(lost)]:
                    copies = str.maketrans(_COPIES, (kept * len(_COPIES))[: len(_COPIES)])
                    forms[new[::-1].translate(copies) + kept + added] += first * last
        return dict(nlargest(_KEPT, forms.items(), key=lambda item: item[1]))


def _as_copies(prefix: str, stem: str) -> str:
    """A prefix that begins as its stem does is taken for reduplication."""
    if prefix[:1] != stem[:1] or len(prefix) < 2:
        return prefix
    places = {letter: _COPIES[at] for at, letter in reversed(list(enumerate(stem[: len(_COPIES)])))}
    return "".join([places.get(letter, letter) for letter in prefix])


class RuleBook:
    """The rules between any two cells of some tables, each learned when it is first asked for."""

    def __init__(self, tables: Sequence[Known]) -> None:
        self._forms: dict[str, dict[int, str]] = defaultdict(dict)
        for number, table in enumerate(tables):
            for cell, form in table:
                self._forms[cell].setdefault(number, form)
        self.cells = sorted(self._forms, key=lambda cell: -len(self._forms[cell]))
        self._by_features = {features_of(cell): cell for cell in self.cells}
        self.direct, self.analogous = cache(self._direct), cache(self._analogous)
        self._by_difference, self.bridges = cache(self._of_difference), cache(self._bridges)

    def forms(self, cell: str) -> Iterable[str]:
        return self._forms.get(cell, {}).values()

    def _pairs(self, source: str, target: str) -> Iterator[tuple[str, str]]:
        given, made = self._forms.get(source, {}), self._forms.get(target, {})
        return ((given[n], made[n]) for n in min(given, made, key=len) if n in given and n in made)

    def _direct(self, source: str, target: str) -> Rules:
        return Rules(self._pairs(source, target))

    def _analogous(self, source: str, target: str) -> Rules:
        """From all pairs of cells whose features differ as these do."""
        old, new = features_of(source), features_of(target)
        return self._by_difference(old - new, new - old)

    def _of_difference(self, lost: frozenset[str], gained: frozenset[str]) -> Rules:
        return Rules(
            pair
            for features, cell in self._by_features.items()
            if lost <= features and features.isdisjoint(gained)
            for pair in self._pairs(cell, self._by_features.get(features - lost | gained, ""))
        )

    def _bridges(self, source: str, target: str, count: int = 5) -> list[str]:
        """The cells by way of which most is known."""
        strength = {
            cell: min(self.analogous(source, cell).pairs, self.analogous(cell, target).pairs)
            for cell in self.cells[: 5 * count]
            if cell not in (source, target)
        }
        return [cell for cell in nlargest(count, strength, strength.__getitem__) if strength[cell]]
