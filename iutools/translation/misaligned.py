"""Finding pairs whose sides do not translate each other, by IBM Model 1 (Brown et al. 1993)."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from iutools.neural.examples import END, PAD, Examples, Ids, Sequences

# Fewer pairs say too little about which words go together.
LEAST_PAIRS = 5000
_ITERATIONS = 4
_COMMONEST_TOKENS = 5000
_BATCH_TOKENS = 20_000
_TRANSLATED_SHARE = 0.6
_PRIOR_COUNT = 10.0

Scores = NDArray[np.float64]


def translation_odds(examples: Examples) -> Scores:
    """For each pair, the log of how much likelier each side is, given the other, than alone.

    A pair's own counts are left out of its score: they would explain any rare word in it.
    """
    batches = examples.batches(_BATCH_TOKENS)
    source, target = (list(_bags(side, batches)) for side in (examples.source, examples.target))
    odds = np.zeros(len(examples.source.lengths))
    odds[np.concatenate(batches)] = (_one_way(source, target) + _one_way(target, source)) / 2
    return odds


def _bags(side: Sequences, batches: list[Ids]) -> Iterator[NDArray[np.int16]]:
    """Each sentence's distinct common tokens, numbered from 1 and padded with 0."""
    counts = np.bincount(side.ids)
    counts[[PAD, END]] = 0
    common = np.argsort(-counts, kind="stable")[: min(_COMMONEST_TOKENS, np.count_nonzero(counts))]
    number = np.zeros(len(counts), np.int16)
    number[common] = np.arange(1, len(common) + 1)
    for rows in batches:
        bags = np.sort(number[side.padded(rows)])
        bags[:, 1:][bags[:, 1:] == bags[:, :-1]] = 0
        yield bags


def _one_way(given: list[NDArray[np.int16]], made: list[NDArray[np.int16]]) -> Scores:
    size = _COMMONEST_TOKENS + 1
    alone = sum(np.bincount(bags.ravel(), minlength=size) for bags in made) + np.zeros(size)
    alone = ((alone + 1e-3) / alone[1:].sum()).astype(np.float32)

    def links(table: NDArray[np.float32]) -> Iterator[tuple[Ids, NDArray[np.float32]]]:
        """Cells of the table [pair, given, made], and the share of each made token in them."""
        for source, target in zip(given, made, strict=True):
            cells = source.astype(np.int64)[:, :, None] * size + target[:, None, :]
            weights = table.take(cells) * (source > 0)[:, :, None]
            untranslated = alone[target] * (1 - _TRANSLATED_SHARE) * source.shape[1]
            total = weights.sum(axis=1) + untranslated / _TRANSLATED_SHARE
            yield cells, weights * ((target > 0) / total)[:, None, :].astype(np.float32)

    table = np.tile(alone, (size, 1))
    for iteration in range(_ITERATIONS):
        counts = np.zeros_like(table)
        for cells, shares in links(table):
            np.add.at(counts.ravel(), cells.ravel(), shares.ravel())
        totals = counts.sum(axis=1) + _PRIOR_COUNT
        if iteration + 1 < _ITERATIONS:
            table = (counts + _PRIOR_COUNT * alone) / totals[:, None]

    odds = []
    for source, target, (cells, own) in zip(given, made, links(table), strict=True):
        others = (counts.take(cells) - own).clip(0) / alone[target][:, None, :] + _PRIOR_COUNT
        ratios = others / (totals[source] - own.sum(axis=2))[:, :, None]
        real = (source > 0)[:, :, None]
        mean = ((ratios * real).sum(axis=1) + 1) / (real.sum(axis=1) + 1)
        evidence = np.log(1 - _TRANSLATED_SHARE + _TRANSLATED_SHARE * mean)
        odds.append((evidence * (target > 0)).sum(axis=1))
    return np.concatenate(odds)
