"""What single tokens' links show: lexical weights, and where the order of a sentence turns."""

from array import array
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from iutools.alignment.links import Links, Numbered
from iutools.lm.ngrams import Array
from iutools.statistical.extraction import MAX_SENTENCE, Corpus

_PAIR_SLOTS = 1_000_003
_PRIOR_COUNT = 3


class Aligned(NamedTuple):
    corpus: Corpus
    source_sums: Array
    target_sums: Array
    """Running totals of each token's log probability, given the tokens that it is linked to."""


def index_corpus(sources: Numbered, targets: Numbered, links: Iterable[Links]) -> Aligned:
    tokens = [np.concatenate(side).astype(np.int32) for side in (sources, targets)]
    starts = [np.cumsum([0, *map(len, side)]) for side in (sources, targets)]
    flat = array("i")
    for sentence, found in enumerate(links):
        flat.extend([number for link in found for number in (sentence, *link)])
    owners, *places = np.frombuffer(flat, np.int32).reshape(-1, 3).T
    ends = [starts[side][owners] + places[side] for side in (0, 1)]
    reaches, sums = [], []
    for own, other in ((0, 1), (1, 0)):
        reach = np.tile(np.array([MAX_SENTENCE, -1], np.int32), (len(tokens[own]), 1))
        np.minimum.at(reach[:, 0], ends[own], places[other])
        np.maximum.at(reach[:, 1], ends[own], places[other])
        reaches.append(reach)
        weights = _weights(tokens[own], ends[own], tokens[other][ends[other]])
        sums.append(np.append(0, np.cumsum(np.log(weights))))
    return Aligned(Corpus(*tokens, *starts, *reaches), *sums)


def _weights(tokens: Array, linked: Array, partners: Array) -> Array:
    """Each token's mean probability given its partners. One with none is given the empty word."""
    alone = np.flatnonzero(np.bincount(linked, minlength=len(tokens)) == 0)
    places, given = np.append(linked, alone), np.append(partners, np.zeros_like(alone))
    pairs = given.astype(np.int64) << 32 | tokens[places]
    _, pair_of, counts = np.unique(pairs, return_inverse=True, return_counts=True)
    shares = counts[pair_of] / np.bincount(given)[given]
    means: Array = np.bincount(places, shares) / np.bincount(places)
    return means


def count_turns(corpus: Corpus, vocabulary: int) -> Array:
    """[slots, 2]: how often the translation goes straight on, and how often it turns back, after a
    token, before a token, and between two."""
    middles, linked = corpus.source_reach.sum(axis=1), corpus.source_reach[:, 1] >= 0
    places = np.arange(len(linked))
    sentence = np.searchsorted(corpus.source_starts, places, "right")
    # A token with no link has no order, so the nearest linked ones stand for it.
    before = np.maximum.accumulate(np.where(linked, places, 0))[:-1]
    after = np.minimum.accumulate(np.where(linked, places, places[-1])[::-1])[::-1][1:]
    usable = (sentence[before] == sentence[after]) & (middles[before] != middles[after])
    usable &= linked[before] & linked[after]
    turned = (middles[after] < middles[before])[usable].astype(int)
    counts = np.zeros((2 * vocabulary + min(_PAIR_SLOTS, 2 * len(places) + 1), 2), np.float32)
    for slots in _slots(corpus.source, vocabulary, len(counts)):
        np.add.at(counts, (slots[usable], turned), 1)
    return counts


def turn_scores(counts: Array, source: Array, vocabulary: int) -> Array:
    """[tokens, 2]: the log probabilities of going straight on, and of turning, before a token."""
    after, before, between = (counts[slots] for slots in _slots(source, vocabulary, len(counts)))
    odds = (after + 1) * (before + 1)
    shares = between + _PRIOR_COUNT * odds / odds.sum(axis=1, keepdims=True)
    return np.vstack([[0, 0], np.log(shares / shares.sum(axis=1, keepdims=True))])


def _slots(tokens: Array, vocabulary: int, size: int) -> tuple[Array, Array, Array]:
    left, right = tokens[:-1].astype(np.int64), tokens[1:]
    pairs = (left * 1_000_000_007 + right * np.int64(8191)) % (size - 2 * vocabulary)
    return left, vocabulary + right, 2 * vocabulary + pairs
