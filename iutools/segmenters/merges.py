"""Learning BPE's merges, in subword-nmt's order, with all the words in one linked array."""

import heapq
from collections import Counter
from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

_GAP = 0
"""The symbol between words, and of a place that has been merged away."""
_LEAST_COUNT = 2
_PLACES_AT_ONCE = 1 << 20

Places = NDArray[np.int32]


def learn_merges(counts: Mapping[str, int], size: int, word_end: str) -> list[tuple[str, str]]:
    """`word_end` is written onto each word's last letter."""
    text, merges = _Text(counts, word_end), list[tuple[str, str]]()
    for _ in tqdm(range(size), unit=" merges", delay=2, disable=None):
        if not (pair := text.commonest_pair()):
            break
        merges.append((text.names[pair[0]], text.names[pair[1]]))
        text.merge(*pair)
    return merges


class _Text:
    def __init__(self, counts: Mapping[str, int], word_end: str) -> None:
        # Twice the code point, and one more at the end of a word.
        codes = 2 * np.frombuffer(f" {' '.join(counts)} ".encode("utf-32-le"), np.int32)
        is_gap = codes == 2 * ord(" ")
        codes[:-1] += is_gap[1:]
        codes[is_gap] = _GAP
        used = np.flatnonzero(np.bincount(codes))
        self.names = [chr(code // 2) + word_end * (code % 2) for code in used.tolist()]
        self._numbers = {name: number for number, name in enumerate(self.names) if number}
        self._symbols = np.searchsorted(used, codes).astype(np.int32)
        self._weights = np.repeat(
            np.array([*counts.values(), 0], np.float32), [*(len(word) + 1 for word in counts), 1]
        )
        everywhere = np.arange(len(codes), dtype=np.int32)
        self._before, self._after = everywhere - 1, everywhere + 1
        order = np.argsort(self._symbols, kind="stable").astype(np.int32)
        self._places = np.split(order, np.cumsum(np.bincount(self._symbols))[:-1])
        self._counts: Counter[tuple[int, int]] = Counter()
        self._queue: list[tuple[int, tuple[int, ...], tuple[int, ...], tuple[int, int]]] = []
        # Of pairs that are equally common, the last in alphabetical order goes first.
        self._backwards = list(map(_backwards, self.names))
        for part in np.array_split(everywhere[:-1], len(codes) // _PLACES_AT_ONCE + 1):
            self._count(part, 1)

    def commonest_pair(self) -> tuple[int, int] | None:
        while self._queue:
            queued, *_, pair = heapq.heappop(self._queue)
            if self._counts[pair] == -queued:
                return pair
            self._enqueue(pair)
        return None

    def merge(self, left: int, right: int) -> None:
        firsts = self._occurrences(left, right)
        seconds = self._after[firsts]
        self._count(np.concatenate([self._befores(firsts, seconds), firsts, seconds]), -1)
        name = self.names[left] + self.names[right]
        if (symbol := self._numbers.setdefault(name, len(self.names))) == len(self.names):
            self.names.append(name)
            self._backwards.append(_backwards(name))
            self._places.append(firsts)
        else:
            self._places[symbol] = np.union1d(self._places[symbol], firsts)
        self._symbols[firsts], self._symbols[seconds] = symbol, _GAP
        self._after[firsts] = self._after[seconds]
        self._before[self._after[firsts]] = firsts
        self._count(np.concatenate([self._befores(firsts, firsts), firsts]), 1)

    def _befores(self, firsts: Places, lasts: Places) -> Places:
        """The place before each occurrence, unless the occurrence before ends there."""
        before = self._before[firsts]
        return np.asarray(before[before != np.roll(lasts, 1)])

    def _occurrences(self, left: int, right: int) -> Places:
        """Where the pair begins. In `aaa`, the pair `aa` does so once."""
        rarer = min(left, right, key=lambda symbol: len(self._places[symbol]))
        places = self._places[rarer]
        places = self._places[rarer] = places[self._symbols[places] == rarer]
        firsts = places if rarer == left else self._before[places]
        firsts = firsts[
            (self._symbols[firsts] == left) & (self._symbols[self._after[firsts]] == right)
        ]
        if left == right:
            steps = np.arange(len(firsts))
            continues = self._before[firsts] == np.roll(firsts, 1)
            firsts = firsts[(steps - np.maximum.accumulate(np.where(continues, 0, steps))) % 2 == 0]
        return np.asarray(firsts)

    def _count(self, firsts: Places, sign: int) -> None:
        """Add or take away the pairs that begin at these places."""
        left, right = self._symbols[firsts], self._symbols[self._after[firsts]]
        real, size = (left != _GAP) & (right != _GAP), len(self.names)
        codes, groups = np.unique(
            left[real].astype(np.int64) * size + right[real], return_inverse=True
        )
        totals = np.bincount(groups, self._weights[firsts[real]]).astype(np.int64)
        for code, total in zip(codes.tolist(), totals.tolist(), strict=True):
            self._counts[pair := divmod(code, size)] += sign * total
            # An entry whose count has fallen is corrected when it comes up.
            if sign > 0:
                self._enqueue(pair)

    def _enqueue(self, pair: tuple[int, int]) -> None:
        if (count := self._counts[pair]) >= _LEAST_COUNT:
            left, right = self._backwards[pair[0]], self._backwards[pair[1]]
            heapq.heappush(self._queue, (-count, left, right, pair))


def _backwards(name: str) -> tuple[int, ...]:
    return (*(-ord(letter) for letter in name), 1)
