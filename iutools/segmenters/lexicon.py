"""A lexicon of morphs in a hidden Markov model: how every Morfessor model is stored and applied."""

from collections.abc import Sequence
from itertools import groupby, islice
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from iutools.models import read_json, write_json
from iutools.morphology.arcs import Array

_FILE = "lexicon.json"
# Dearer than any path through known morphs, as in Morfessor.
_STRANGE_LETTER_COST = 1000.0
_CODE_POINTS = 0x110000
_BATCH_LETTERS = 30_000

Tagged = tuple[str, int]
"""A morph and its category."""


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
        self._starts, self._arrivals, self._ends = map(np.array, costs[1:])
        # A trie of the morphs, read backwards. Node 0 is a dead end, and node 1 the root.
        endings = dict.fromkeys(morph[n:] for morph in costs.morphs for n in range(len(morph)))
        nodes = {"": 1} | {ending: number for number, ending in enumerate(endings, 2)}
        edges = np.array([nodes[ending[1:]] * _CODE_POINTS + ord(ending[0]) for ending in endings])
        self._edges, self._children = np.sort(edges), np.argsort(edges) + 2
        self._costs = np.full((len(nodes) + 1, len(costs.starts)), np.inf)
        self._costs[[nodes[morph] for morph in costs.morphs]] = list(costs.morphs.values())
        self._strange = np.full(len(costs.starts), 2 * _STRANGE_LETTER_COST)
        self._strange[-1] = _STRANGE_LETTER_COST

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(Costs(**read_json(folder / _FILE)))

    def analyze(self, words: Sequence[str]) -> list[list[Tagged]]:
        """The cheapest morphs, with their categories. A strange letter gets the last category."""
        found: dict[str, list[Tagged]] = {}
        for size, group in groupby(sorted(words, key=len), len):
            while batch := list(islice(group, _BATCH_LETTERS // size + 1)):
                found.update(zip(batch, self._search(batch), strict=True))
        return [found[word] for word in words]

    def _nodes(self, letters: Array) -> Array:
        """[end - 1, length - 1, word]: the trie's node for each span."""
        layers, nodes = list[Array](), np.ones(letters.shape, np.int64)
        for length in range(len(letters)):
            ends, words = np.nonzero(nodes[length:])
            if layers and not len(ends):
                break
            edges = nodes[ends + length, words] * _CODE_POINTS + letters[ends, words]
            places = np.searchsorted(self._edges, edges) % len(self._edges)
            layers.append(nodes := np.zeros_like(nodes))
            nodes[ends + length, words] = self._children[places] * (self._edges[places] == edges)
        return np.stack(layers, axis=1)

    def _search(self, words: list[str]) -> list[list[Tagged]]:
        """Viterbi's algorithm, on words of one length together."""
        letters = (
            np.frombuffer("".join(words).encode("utf-32-le"), np.int32).reshape(len(words), -1).T
        )
        # Each is [position, word, category].
        entering, reached = np.zeros((2, len(letters) + 1, len(words), len(self._starts)))
        origins, entering[0] = np.zeros(reached.shape, int), self._starts
        for end, nodes in enumerate(self._nodes(letters), 1):
            own = self._costs[nodes[:end]]
            own[0] = np.where(own[0] < np.inf, own[0], self._strange)
            totals = own[::-1] + entering[end - len(own) : end]
            reached[end], origins[end] = totals.min(axis=0), totals.argmin(axis=0) + end - len(own)
            entering[end] = (reached[end][:, None] + self._arrivals).min(axis=2)
        pieces: list[list[Tagged]] = [[] for _ in words]
        rows, ends, onward = np.arange(len(words)), np.full(len(words), len(letters)), self._ends
        while len(rows):
            categories = (reached[ends, rows] + onward).argmin(axis=1)
            starts = origins[ends, rows, categories]
            for row, start, end, category in np.stack([rows, starts, ends, categories], 1).tolist():
                pieces[row].append((words[row][start:end], category))
            rows, ends, onward = (a[starts > 0] for a in (rows, starts, self._arrivals[categories]))
        return [found[::-1] for found in pieces]
