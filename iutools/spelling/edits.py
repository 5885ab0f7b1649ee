"""What a writer may have meant: edits of a word, sifted by a model of letters."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from iutools.lm.ngrams import END, START, UNKNOWN, Array, NGramModel
from iutools.morphology.arcs import ranges

STOP = "$"
"""Ends a word, so that an edit can speak of the end."""
_LONGEST_REPLACEMENT = 4
_BATCH_WORDS = 200
# The negative log of the chance of one particular slip of the finger.
_LOST, _EXTRA, _WRONG, _SWAPPED = 8.0, 10.0, 10.5, 9.0

Changes = dict[str, float]
"""What a span of letters may stand for, each with the cost of that slip."""
Spans = Callable[[str], Iterator[tuple[int, str]]]


class Edit(NamedTuple):
    word: str
    cost: float


def finger_slips(span: str, alphabet: Sequence[str]) -> Changes:
    """One letter lost, added or mistyped, or two swapped."""
    if len(span) == 2:
        return {} if STOP in span else {span[::-1]: _SWAPPED}
    lost = {letter + span: _LOST for letter in alphabet}
    return lost if span == STOP else lost | dict.fromkeys(alphabet, _WRONG) | {"": _EXTRA}


def short_spans(word: str, longest: int = 2) -> Iterator[tuple[int, str]]:
    sizes = range(1, longest + 1)
    return ((at, word[at : at + size]) for size in sizes for at in range(len(word) - size + 1))


class Letters:
    """An n-gram model of letters as a dense automaton, in which a step is one look-up."""

    def __init__(self, model: NGramModel) -> None:
        self.alphabet, self.reach = list(model.numbers), model.order - 1
        self.numbers, self._size = model.numbers | {STOP: END}, len(model.tokens)
        levels = list(model.levels())
        shape = levels[-1].start, self._size
        costs, states = np.zeros(shape, np.float32), np.zeros(shape, np.int32)
        for contexts, nodes in zip([slice(0, 1), *levels], levels, strict=False):
            shorter = model.suffixes[contexts]
            costs[contexts] = costs[shorter] - model.backoffs[contexts, None]
            states[contexts] = states[shorter]
            costs.flat[model.keys[nodes]] = -model.scores[nodes]
            if nodes is not levels[-1]:
                states.flat[model.keys[nodes]] = np.arange(nodes.start, nodes.stop)
        # START pads: it is free, and leaves the state as it is.
        costs[:, START], states[:, START] = 0, np.arange(len(states))
        self._costs, self._states = costs.ravel() * math.log(10), states.ravel() * self._size

    def codes(self, texts: Sequence[str], width: int) -> Array:
        rows = [[self.numbers.get(letter, UNKNOWN) for letter in text] for text in texts]
        return np.array([row + [START] * (width - len(row)) for row in rows], np.int32)

    def step(self, states: Array, codes: Array) -> tuple[Array, Array]:
        cells = states + codes
        return self._states.take(cells), self._costs.take(cells)

    def trace(self, words: Sequence[str], spare: int = 0) -> tuple[Array, Array, Array]:
        """[words, places]: each letter's code, and the state and the total cost before it."""
        width = max(map(len, words)) + 2 + spare
        codes = self.codes([word + STOP for word in words], width)
        states = np.full(codes.shape, (START + 1) * self._size, np.int32)
        totals = np.zeros(codes.shape, np.float32)
        for place in range(width - 1):
            states[:, place + 1], costs = self.step(states[:, place], codes[:, place])
            totals[:, place + 1] = totals[:, place] + costs
        return codes, states, totals

    def costs(self, words: Sequence[str]) -> list[float]:
        """The negative log probability of each word."""
        return list(self.trace(words)[2][:, -1].tolist()) if words else []


class Editor:
    """Tries every edit of a kind on many words at once."""

    def __init__(self, letters: Letters, spans: Spans, changes: Callable[[str], Changes]) -> None:
        self._letters, self._spans, self._changes = letters, spans, changes
        self._rows: dict[str, tuple[int, int, int]] = {}
        self._texts: list[str] = []
        self._prices: list[float] = []
        self._codes = np.zeros((0, _LONGEST_REPLACEMENT), np.int32)

    def edits(self, words: Sequence[str], count: int, slack: float) -> list[list[Edit]]:
        """Each word's best edits, of those that cost at most `slack` more than leaving it."""
        starts = range(0, len(words), _BATCH_WORDS)
        batches = (self._edit(words[at : at + _BATCH_WORDS], count, slack) for at in starts)
        return [found for batch in batches for found in batch]

    def _edit(self, words: Sequence[str], count: int, slack: float) -> list[list[Edit]]:
        letters, known = self._letters, self._rows
        sites = [
            (number, at, *(known.get(span) or self._add(span)))
            for number, word in enumerate(words)
            for at, span in self._spans(word + STOP)
        ]
        if fresh := self._texts[len(self._codes) :]:
            self._codes = np.vstack([self._codes, letters.codes(fresh, _LONGEST_REPLACEMENT)])
        owner, at, size, first, number = np.array(sites, np.int32).reshape(-1, 5).T
        site, change = ranges(first, number)
        codes, states, totals = letters.trace(words, letters.reach)
        starts = (owner * codes.shape[1] + at).take(site)
        ends = starts + size.take(site)
        # Past the model's reach, the edited word costs what the word does.
        state, prices = states.take(starts), np.array(self._prices, np.float32).take(change)
        excess = prices + totals.take(starts) - totals.take(ends + letters.reach)
        after = (codes.take(ends + ahead) for ahead in range(letters.reach))
        for column in (*self._codes.take(change, axis=0).T, *after):
            state, costs = letters.step(state, column)
            excess += costs

        kept = np.flatnonzero(excess < slack)
        kept = kept[np.argsort(excess[kept], kind="stable")]
        found: list[dict[str, float]] = [{} for _ in words]
        columns = owner[site[kept]], at[site[kept]], size[site[kept]], change[kept]
        for word, place, length, row in zip(*(c.tolist() for c in columns), strict=True):
            if len(edits := found[word]) < count:
                old = words[word] + STOP
                new = old[:place] + self._texts[row] + old[place + length :]
                edits.setdefault(new[:-1], self._prices[row])
        return [[Edit(*edit) for edit in edits.items() if edit[0]] for edits in found]

    def _add(self, span: str) -> tuple[int, int, int]:
        changes = self._changes(span).items()
        usable = {
            new: cost for new, cost in changes if new != span and not new[_LONGEST_REPLACEMENT:]
        }
        self._rows[span] = len(span), len(self._texts), len(usable)
        self._texts += usable
        self._prices += usable.values()
        return self._rows[span]
