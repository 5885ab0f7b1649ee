"""Guessing what roots mean from a parallel text, by IBM Model 1."""

import re
from array import array
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice

import numpy as np

from iutools.morphology.analyzer import Analyzer
from iutools.morphology.arcs import ranges
from iutools.morphology.model import Morphology
from iutools.morphology.morpheme import LEARNED_GLOSS
from iutools.text.syllabics import syllabary

_MAX_PAIRS = 200_000
_MAX_WORDS = 40
_SHORT_PAIR_WORDS = 12
_ROUNDS = 5
_LEAST_LINKS = 2.0
_LEAST_SHARE = 0.08
_WORD = re.compile(r"[^\W\d_]{2,}")


def learn_glosses(morphology: Morphology, pairs: Iterable[tuple[str, ...]]) -> Morphology:
    """Give each root without a gloss the word that best translates it, if one stands out."""
    short = (pair for pair in pairs if all(len(side.split()) <= _MAX_WORDS for side in pair))
    distinct = dict.fromkeys(islice(short, _MAX_PAIRS))
    sources = [syllabary().to_roman(source).split() for source, _ in distinct]
    tokens = list(dict.fromkeys(token for line in sources for token in line))
    numbers, morphemes = morphology.numbers, list(morphology.morphemes)
    # Affixes take part too, or the roots would be made to account for "will", "not" and "the".
    parts = {
        token: [
            numbers[p.id]
            for word in reading
            if isinstance(word, list)
            for p in word
            if p.id in numbers
        ]
        for token, reading in zip(tokens, Analyzer(morphology).read(tokens), strict=True)
    }
    vocabulary: dict[str, int] = {}
    units, words, unit_counts, word_counts = array("i"), array("i"), [], []
    for source, (_, target) in zip(sources, distinct, strict=True):
        found = {0, *(number for token in source for number in parts[token])}
        said = [vocabulary.setdefault(w, len(vocabulary)) for w in _WORD.findall(target.lower())]
        units.extend(found)
        words.extend(said)
        unit_counts.append(len(found))
        word_counts.append(len(said))
    if not words:
        return morphology

    sizes = np.repeat(unit_counts, word_counts)
    starts = np.repeat(np.cumsum(unit_counts) - unit_counts, word_counts)
    occurrence, places = ranges(starts, sizes)
    cells = np.array(units, np.int64)[places] * len(vocabulary) + np.array(words)[occurrence]
    cells, cell_of = np.unique(cells, return_inverse=True)
    unit, word = np.divmod(cells, len(vocabulary))
    odds = np.ones(len(cells))
    # A short pair, such as a word list's, says more about its words than a long one does.
    weights = np.repeat(_SHORT_PAIR_WORDS / np.clip(word_counts, 2, _SHORT_PAIR_WORDS), word_counts)
    for _ in range(_ROUNDS):
        shares = odds[cell_of]
        links = np.bincount(
            cell_of, shares * (weights / np.bincount(occurrence, shares))[occurrence]
        )
        # The added count stops a rare root from collecting every word of its few sentences.
        odds = links / (np.bincount(unit, links) + 5)[unit]

    surprise = np.log(odds * len(words) / np.bincount(words)[word] + 1e-12)
    worthy = np.flatnonzero((links >= _LEAST_LINKS) & (odds >= _LEAST_SHARE) & (surprise > 1))
    names = list(vocabulary)
    for cell in worthy[np.argsort(-(odds * surprise)[worthy], kind="stable")]:
        root = morphemes[unit[cell]]
        if root.is_root and not root.gloss and "name" not in root.tags:
            tags = root.tags | {LEARNED_GLOSS}
            morphemes[unit[cell]] = root._replace(gloss=names[word[cell]], tags=tags)
    return replace(morphology, morphemes=morphemes)
