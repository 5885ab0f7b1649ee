"""Sentence alignment, by length (Gale and Church 1993) and by the words that two sides share."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from iutools.alignment.units import stem_of, units_of
from iutools.errors import UserError
from iutools.lm.ngrams import Array
from iutools.text.syllabics import syllabary

MAX_CELLS = 60_000_000
# How many sentences of each side a bead may hold, and the negative log of how often.
_BEADS = {(1, 1): 0.0, (1, 0): 2.5, (2, 1): 2.5, (1, 2): 2.5, (2, 2): 5.5, (3, 1): 5.0, (1, 3): 5.0}
_OMISSION = _BEADS[1, 0]
_WIDEST = 3
_BAND = 150
_PASSES = 2
# Tuned on WMT20's dev set. The spread of a pair's log ratio of lengths shrinks as they grow.
_SPREAD, _SHORT_SPREAD, _CHANCE_SPREAD = 0.22, 1.8, 0.9
# Shared words are weighed by their rarity, and say more in a longer sentence.
_WORDS_WEIGHT, _CHANCE_OVERLAP, _GROWTH = 2.7, 0.12, 0.5
_LEAST_MEETINGS, _LEAST_DICE = 2, 0.3

Bag = frozenset[str]


class Bead(NamedTuple):
    source: range
    target: range
    """The numbers of its sentences. One side is empty where the other was not translated."""
    score: float
    """From 0 to 1: how much more like a translation it looks than like two chance sentences."""


def align_sentences(
    sides: Sequence[Sequence[str]],
    languages: Sequence[str],
    translate: Callable[[Sequence[str]], list[str]] | None = None,
) -> list[Bead]:
    """Each pass learns a dictionary from the one before.

    `translate` turns the first side into the second's language, for a dictionary to begin with.
    """
    sizes = list(map(len, sides))
    band = min(_BAND + abs(sizes[0] - sizes[1]), sizes[1])
    if sizes[0] * 2 * band > MAX_CELLS:
        raise UserError(
            f"{sizes[0]:,} sentences against {sizes[1]:,} are too many; cut the documents"
        )
    source, target = map(_bags, sides, languages)
    drafts = _bags(translate(sides[0]), languages[1]) if translate else source
    lengths = [np.array([len(syllabary().to_roman(line)) for line in side]) for side in sides]
    ratio = math.log(
        (lengths[1].sum() + 1) * (sizes[0] + 1) / (lengths[0].sum() + 1) / (sizes[1] + 1)
    )
    beads: list[Bead] = []
    for _ in range(_PASSES):
        pairs = [(b.source[0], b.target[0]) for b in beads if len(b.source) == len(b.target) == 1]
        if len(pairs) > 10:
            ratio = float(np.median([math.log(lengths[1][j] / lengths[0][i]) for i, j in pairs]))
        glossed = _gloss(source, target, pairs)
        bags = [
            own | draft | gloss for own, draft, gloss in zip(source, drafts, glossed, strict=True)
        ]
        beads = _Grid(bags, target, lengths[0] * math.exp(ratio), lengths[1], band).best_path()
    return beads


def _bags(lines: Sequence[str], code: str) -> list[Bag]:
    units = units_of(lines, code)
    return [frozenset(stem_of(u) for token in line.split() for u in units[token]) for line in lines]


def _gloss(
    source: Sequence[Bag], target: Sequence[Bag], pairs: Sequence[tuple[int, int]]
) -> list[Bag]:
    """For each source, the words that its units keep company with in the other pairs."""
    partners: dict[str, Counter[str]] = defaultdict(Counter)
    for i, j in pairs:
        for unit in source[i]:
            partners[unit].update(target[j])
    uses = [
        Counter(unit for pair in pairs for unit in side[pair[n]])
        for n, side in enumerate((source, target))
    ]
    best = {}
    for unit, met in partners.items():
        often = ((word, count) for word, count in met.items() if count > _LEAST_MEETINGS)
        dice = sorted((2 * (n - 1) / (uses[0][unit] + uses[1][word]), word) for word, n in often)
        best[unit] = [word for strength, word in dice[-2:] if strength > _LEAST_DICE]
    return [frozenset(word for unit in bag for word in best.get(unit, ())) for bag in source]


class _Grid:
    """Row i and column j mean that so many sentences of each side are used up. Only a band along
    the diagonal is searched."""

    def __init__(
        self, source: Sequence[Bag], target: Sequence[Bag], widths: Array, lengths: Array, band: int
    ) -> None:
        holders: dict[str, list[int]] = defaultdict(list)
        for number, bag in enumerate(target):
            for word in bag:
                holders[word].append(number)
        self._holders = {word: np.array(numbers) for word, numbers in holders.items()}
        self._weights = {w: math.log((len(target) + 5) / len(n)) for w, n in holders.items()}
        self._source = [sorted(bag & holders.keys()) for bag in source]
        masses = (
            [sum(map(self._weights.__getitem__, bag)) for bag in side]
            for side in (self._source, target)
        )
        self._masses = [np.cumsum([0, *side]) for side in masses]
        self._lengths = [np.cumsum([0, *side]) for side in (widths, lengths)]
        middles = np.linspace(0, len(target), len(source) + 1).round().astype(int)
        self._starts, self._ends = (
            (middles - band).clip(0),
            (middles + band).clip(max=len(target)) + 1,
        )

    def _shared(self, row: int, columns: Array) -> Array:
        """[down, right, columns]: the weight of the words that both sides of each bead have."""
        first, recent = columns[0] - _WIDEST, self._source[max(row - _WIDEST, 0) : row][::-1]
        # A word counts from the nearest sentence that has it.
        nearest = {word: down for down, bag in reversed(list(enumerate(recent))) for word in bag}
        held = np.zeros((len(nearest), len(columns) + _WIDEST - 1), bool)
        weights = np.zeros((_WIDEST, len(nearest)))
        for number, (word, down) in enumerate(nearest.items()):
            holders = self._holders[word]
            held[number, holders[slice(*holders.searchsorted([first, columns[-1]]))] - first] = True
            weights[down:, number] = self._weights[word]
        windows = [held[:, back : back + len(columns)] for back in reversed(range(_WIDEST))]
        return np.stack([weights @ window for window in accumulate(windows, np.logical_or)], 1)

    def _odds(self, row: int, columns: Array, bead: tuple[int, int], shared: Array) -> Array:
        """The log odds of a translation, for the beads of one shape that end in these cells."""
        down, right = bead
        one, other = (
            self._lengths[0][row] - self._lengths[0][row - down],
            self._lengths[1][columns] - self._lengths[1][columns - right],
        )
        gap = np.log((other + 5) / (one + 5))
        spread = np.sqrt(_SPREAD**2 + _SHORT_SPREAD**2 / (one + other + 10))
        # A heavy tail allows for the odd free translation.
        fit = (
            np.log(_CHANCE_SPREAD / spread)
            - 3 * np.log1p((gap / spread) ** 2 / 5)
            + (gap / _CHANCE_SPREAD) ** 2 / 8
        )
        ours = self._masses[0][row] - self._masses[0][row - down]
        theirs = self._masses[1][columns] - self._masses[1][columns - right]
        size = np.sqrt((ours + 5) * (theirs + 5))
        odds: Array = fit + _WORDS_WEIGHT * (shared / size - _CHANCE_OVERLAP) * size**_GROWTH
        return odds

    def best_path(self) -> list[Bead]:
        shapes = [*_BEADS, (0, 1)]
        totals = [-_OMISSION * np.arange(self._ends[0])]
        moves, evidence = (
            [np.full(len(totals[0]), len(_BEADS), np.int8)],
            [np.zeros(len(totals[0]))],
        )
        for row in range(1, len(self._starts)):
            columns = np.arange(self._starts[row], self._ends[row])
            shared = self._shared(row, columns)
            scores, odds = (
                np.full((len(_BEADS), len(columns)), -np.inf),
                np.zeros((len(_BEADS), len(columns)), np.float32),
            )
            for number, ((down, right), cost) in enumerate(_BEADS.items()):
                if down <= row:
                    places = columns - right - self._starts[row - down]
                    usable = (places >= 0) & (places < len(totals[-down]))
                    ends = columns[usable]
                    if right:
                        common = shared[down - 1, right - 1, usable]
                        odds[number, usable] = self._odds(row, ends, (down, right), common)
                    scores[number, usable] = (
                        totals[-down][places[usable]] + odds[number, usable] - cost
                    )
            # Omissions from the second side move along the row, so one running maximum finds them.
            ramp, best = _OMISSION * columns, scores.argmax(axis=0)
            raised = scores.max(axis=0) + ramp
            running = np.maximum.accumulate(raised)
            totals = [*totals[-2:], running - ramp]
            moves.append(np.where(running > raised, len(_BEADS), best).astype(np.int8))
            evidence.append(odds[best, columns - columns[0]])

        beads, row, column = [], len(self._starts) - 1, int(self._ends[-1]) - 1
        while row or column:
            down, right = shapes[moves[row][column - self._starts[row]]]
            score = (
                1 / (1 + math.exp(-evidence[row][column - self._starts[row]]))
                if down and right
                else 0
            )
            beads.append(Bead(range(row - down, row), range(column - right, column), score))
            row, column = row - down, column - right
        return beads[::-1]
