"""Random words of the grammar, with their morphemes."""

import numpy as np

from iutools.morphology.arcs import START, Array
from iutools.morphology.generator import Generator, Morph
from iutools.morphology.model import Morphology

_MOST_MORPHEMES = 12
# Below 1, rare morphemes come up more often than in text, as a learner needs them to.
_SHARPNESS = 0.7


def sample_words(morphology: Morphology, count: int, seed: int = 1) -> list[tuple[str, list[str]]]:
    """Each word in today's careful spelling, and its morphemes' ids. Words may repeat."""
    random, morphemes, arcs = np.random.default_rng(seed), morphology.morphemes, morphology.arcs
    root_costs = np.full(len(morphemes), np.inf)
    np.minimum.at(root_costs, arcs.morpheme, np.where(arcs.entry == START, arcs.cost, np.inf))
    root_costs[["/?" in morpheme.id for morpheme in morphemes]] = np.inf
    roots, following = _cumulative(root_costs), _cumulative(morphology.costs[1])
    sequences: list[list[Morph]] = []
    while len(sequences) < count:
        odds, word = roots, list[Morph]()
        for draw in random.random(_MOST_MORPHEMES):
            if not (number := int(odds.searchsorted(draw * odds[-1], "right"))):
                sequences.append(word)
            if not 0 < number < len(odds):
                break
            word.append(Morph(number, morphemes[number].forms[0]))
            odds = following[morphology.transitions.history[number]]
    words = Generator(morphology, careful=True).generate(sequences)
    ids = ([morphemes[morph.number].id for morph in word] for word in sequences)
    return list(zip(words, ids, strict=True))


def _cumulative(costs: Array) -> Array:
    return np.cumsum(np.exp(-_SHARPNESS * costs), axis=-1)
