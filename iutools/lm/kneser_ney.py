"""Interpolated, modified Kneser-Ney estimation (Chen and Goodman 1998)."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from iutools.lm.ngrams import END, ROOT, SPECIALS, START, UNKNOWN, Array, NGramModel

# KenLM's, for counts of 0, 1, 2 and more, where a text is too small or too regular to give any.
_FALLBACK_DISCOUNTS = np.array([0, 0.5, 1, 1.5])
_NEVER = 1e-99


class _Level(NamedTuple):
    """The n-grams of one order."""

    keys: Array
    counts: Array
    suffixes: Array


def estimate(lines: Iterable[Sequence[str]], order: int) -> NGramModel:
    """What is discounted from the unigrams all goes to <unk>, as the chance of a new token."""
    numbers, ids = dict(zip(SPECIALS, range(len(SPECIALS)), strict=True)), array("i")
    for line in lines:
        numbered = (numbers.setdefault(token, len(numbers)) for token in line)
        ids.extend([START, *[n if n > END else UNKNOWN for n in numbered], END])
    size = len(numbers)
    levels = [_Level(np.array([-1]), np.zeros(1), np.array([ROOT]))]
    levels += _count(np.frombuffer(ids, np.int32), size, order)
    keys, counts, suffixes = map(np.concatenate, zip(*levels, strict=True))
    # An n-gram that others end in counts the different tokens that it has followed.
    extensions = np.bincount(suffixes, minlength=len(keys))
    counts = np.where(extensions > 0, extensions, counts)
    counts[START + 1] = 0

    probabilities, leftovers, start = np.ones(len(keys)), np.ones(len(keys)), 1
    for level in levels[1:]:
        nodes = slice(start, start := start + len(level.keys))
        own, (contexts, context_of) = counts[nodes], np.unique(level.keys // size, False, True)
        discounts = _discounts(own)[own.clip(max=3).astype(int)]
        totals = np.bincount(context_of, own)
        leftovers[contexts] = np.bincount(context_of, discounts) / totals
        lower = probabilities[level.suffixes] if nodes.start > 1 else level.keys == UNKNOWN
        shared = leftovers[contexts][context_of] * lower
        probabilities[nodes] = (own - discounts) / totals[context_of] + shared
    scores, backoffs = np.log10([probabilities.clip(_NEVER, 1), leftovers]).astype(np.float32)
    return NGramModel(list(numbers), order, keys, scores, backoffs, suffixes.astype(np.int32))


def _count(ids: Array, size: int, order: int) -> Iterator[_Level]:
    yield _Level(np.arange(size), np.bincount(ids, minlength=size), np.full(size, ROOT))
    # The node of the longest n-gram so far that ends at each place.
    nodes, places, first = ids.astype(np.int64) + 1, np.arange(len(ids)), size + 1
    for _ in range(order - 1):
        places = places[ids[places] != END] + 1
        keys, example, number, counts = np.unique(
            nodes[places - 1] * size + ids[places], True, True, True
        )
        yield _Level(keys, counts, nodes[places[example]])
        nodes[places] = first + number
        first += len(keys)


def _discounts(counts: Array) -> Array:
    how_many = np.bincount(counts.clip(max=5).astype(int), minlength=5)[1:5]
    if not how_many.all():
        return _FALLBACK_DISCOUNTS
    sizes, share = np.arange(1, 4), how_many[0] / (how_many[0] + 2 * how_many[1])
    discounts = sizes - (sizes + 1) * share * how_many[1:] / how_many[:-1]
    return np.append(0, discounts) if (discounts > 0).all() else _FALLBACK_DISCOUNTS
