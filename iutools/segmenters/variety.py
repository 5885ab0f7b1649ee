"""Letter successor variety (Harris 1955): many letters can follow the end of a morph."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection
from itertools import pairwise
from os.path import commonprefix
from statistics import fmean
from typing import NamedTuple, Self

_SAMPLE_WORDS = 2000


class Variety(NamedTuple):
    branches: dict[str, int]
    """For each beginning that words go on from in several ways, how many more ways than one."""
    usual: list[float]
    """The mean log variety after each number of letters."""

    @classmethod
    def learn(cls, words: Collection[str]) -> Self:
        ordered = sorted(words)
        branches = Counter(map(commonprefix, pairwise(ordered)))
        found = defaultdict(list)
        for word in ordered[:: len(ordered) // _SAMPLE_WORDS + 1]:
            for end in range(len(word)):
                found[end].append(math.log1p(branches[word[:end]]))
        return cls(dict(branches), [round(fmean(values), 3) for values in found.values()])

    def of(self, word: str) -> list[float]:
        """The log variety before each letter, less what is usual there."""
        usual = self.usual + [0] * (len(word) - len(self.usual))
        return [math.log1p(self.branches.get(word[:n], 0)) - usual[n] for n in range(len(word))]
