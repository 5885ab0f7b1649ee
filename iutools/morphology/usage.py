"""Which of a morpheme's spellings people use, given its neighbours: a log-linear model."""

from typing import NamedTuple

import numpy as np

from iutools.morphology.arcs import ALPHABET, ECHOES, START, Array, letter_codes, ranges
from iutools.morphology.model import Morphology
from iutools.morphology.search import Paths, posteriors

_WEIGHTS = 1 << 19
_CHOICES = 12
_EPOCHS = 10
_BATCH = 8000
_RATE = 0.08
_L2 = 0.3
_NEGLIGIBLE = 0.01
_MIX = np.uint64(0x9E3779B97F4A7C15)


class Context(NamedTuple):
    """Places where a morpheme is to be spelled, as parallel arrays."""

    morpheme: Array
    entry: Array
    forbids: Array
    """As the arc before has them."""
    letter: Array
    """The last one written, as an index into `ALPHABET`."""
    root: Array
    earlier: Array
    previous: Array
    following: Array


class Choices:
    """The arcs that can spell each morpheme after each kind of stem, the likeliest first."""

    def __init__(self, model: Morphology, usable: Array | None = None) -> None:
        self.arcs = arcs = model.arcs
        self._classes = model.transitions.history_class[model.transitions.history]
        rows = np.arange(len(arcs)) if usable is None else np.flatnonzero(usable)
        self._order = rows[np.lexsort((arcs.cost[rows], arcs.group[rows]))]
        self._sizes = np.bincount(arcs.group[rows], minlength=len(model.morphemes) * (START + 1))
        self._starts = np.cumsum(self._sizes) - self._sizes
        onsets = letter_codes(arcs.text.astype("S3")).astype(np.int32)
        self._first_letter, self._onset = onsets[:, 0], onsets @ np.array([1, 1 << 8, 1 << 16])

    def of(self, context: Context, limit: int = _CHOICES) -> tuple[Array, Array]:
        """Each possible arc, with the number of its context."""
        groups = context.morpheme * (START + 1) + context.entry
        owners, places = ranges(self._starts[groups], np.minimum(self._sizes[groups], limit))
        arcs = self._order[places]
        lacks = context.forbids[owners] | ECHOES * (
            self._first_letter[arcs] != context.letter[owners]
        )
        # A form is of no use if the next morpheme cannot be joined to it.
        onward = context.following[owners] * (START + 1) + 2 * self.arcs.exit[arcs]
        fits = (self.arcs.needs[arcs] & lacks == 0) & (
            self._sizes[onward] + self._sizes[onward + 1] > 0
        )
        return owners[fits], arcs[fits]

    def features(self, context: Context, owners: Array, arcs: Array) -> Array:
        """[templates, choices]: indexes into the weights."""
        seam, spelling, rules = (
            self.arcs.seam[arcs],
            self.arcs.spelling[arcs],
            self.arcs.rules[arcs],
        )
        morpheme, entry, _, letter, root, earlier, previous, following = (
            a[owners] for a in context
        )
        templates = [
            (rules,),
            (seam,),
            (self._onset[arcs], entry),
            (self._onset[arcs], previous),
            (spelling,),
            (seam, letter, entry),
            (seam, previous),
            (seam, self._classes[previous]),
            (self.arcs.needs[arcs], entry, self._classes[previous]),
            (self.arcs.needs[arcs], entry, previous),
            (spelling, self._classes[following]),
            (spelling, following),
            (spelling, previous),
            (self.arcs.exit[arcs], spelling, following, previous),
            (seam, spelling, morpheme, entry),
            (seam, spelling, morpheme, previous),
            (seam, spelling, previous, following),
            (seam, spelling, earlier, previous, following),
            (seam, spelling, root, previous, following),
        ]
        indexes = np.zeros((len(templates), len(arcs)), np.int64)
        for number, template in enumerate(templates):
            digest = np.full(len(arcs), number + 1, np.uint64)
            for column in template:
                digest = (digest ^ digest >> np.uint64(29)) * _MIX + column.astype(np.uint64)
            indexes[number] = digest * _MIX >> np.uint64(65 - _WEIGHTS.bit_length())
        return indexes

    def costs(self, weights: Array, features: Array, arcs: Array) -> Array:
        costs: Array = self.arcs.cost[arcs] - weights.take(features, mode="wrap").sum(axis=0)
        return costs


def letter_code(letter: str) -> int:
    return max(ALPHABET.find(letter), 0)


def learn_usage(choices: Choices, paths: Paths, words: Array, weights: Array) -> Array:
    """Fit the weights to how these analysed words are spelled. `words` are their letter codes."""
    table = choices.arcs
    morpheme = table.morpheme[paths.arc].astype(np.int64)
    starts = np.repeat(paths.starts, paths.length)
    depth, word = np.arange(len(morpheme)) - starts, np.repeat(paths.word, paths.length)

    def back(values: Array, steps: int) -> Array:
        return np.where(depth >= steps, np.roll(values, steps), 0)

    letter = np.where(depth > 0, words[word, back(paths.end, 1) - 1], 0)
    following = np.where(morpheme > 0, np.roll(morpheme, -1), 0)
    everywhere = Context(
        morpheme,
        table.entry[paths.arc],
        back(table.forbids[paths.arc], 1),
        letter,
        morpheme[starts],
        back(morpheme, 2),
        back(morpheme, 1),
        following,
    )
    usage, squares = np.zeros(_WEIGHTS), np.full(_WEIGHTS, 0.1)
    random, importance = np.random.default_rng(0), weights[word]
    averaged = np.zeros(_WEIGHTS)
    for epoch in range(_EPOCHS):
        # Each epoch draws places in proportion to their weight, so heavy ones need no big steps.
        draws = random.choice(len(word), min(len(word), 400_000), p=importance / importance.sum())
        for batch in np.array_split(draws, len(draws) // _BATCH + 1):
            context = Context(*(column[batch] for column in everywhere))
            owners, arcs = choices.of(context)
            features = choices.features(context, owners, arcs)
            used = arcs == paths.arc[batch][owners]
            reachable = np.bincount(owners, used, len(batch))[owners]
            errors = used - reachable * posteriors(owners, choices.costs(usage, features, arcs))
            gradient = np.bincount(features.ravel(), np.tile(errors, len(features)), _WEIGHTS)
            gradient -= _L2 * usage * (gradient != 0)
            squares += gradient**2
            usage += _RATE * gradient / np.sqrt(squares)
        # Where writers are evenly divided, the last step alone would decide by chance.
        if epoch >= _EPOCHS // 2:
            averaged += usage / (_EPOCHS - _EPOCHS // 2)
    return np.where(np.abs(averaged) > _NEGLIGIBLE, averaged, 0).astype(np.float32)
