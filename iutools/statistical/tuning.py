"""Minimum error rate training (Och 2003): weights for the best BLEU on held-out pairs."""

import logging
from collections.abc import Sequence

import numpy as np
from sacrebleu.metrics.bleu import BLEU

from iutools.lm.ngrams import Array
from iutools.neural.examples import Pair
from iutools.statistical.chart import FEATURES, FLUENCY
from iutools.statistical.decoder import ChartDecoder

FIRST_WEIGHTS = dict.fromkeys(FEATURES, 0.0) | {
    "direct": 0.27,
    "inverse": 0.23,
    "lexical": 0.05,
    "inverse lexical": 0.19,
    "fluency": 0.5,
    "words": 1.05,
    "copies": -1.0,
    "straight": 0.35,
    "inverted": 0.45,
    "distance": -0.03,
}
# Fewer pairs would lead the weights astray.
_LEAST_PAIRS, _MOST_PAIRS = 50, 1000
_ROUNDS, _BEAM, _SAMPLES, _SWEEPS = 6, 36, 40, 2
_STEPS = np.array([0, *(sign * size for size in 0.3 / 2 ** np.arange(7) for sign in (1, -1))])
_LONGEST_MOVE = 0.12
_ORDERS = 4
# A step must earn its length, or it would only follow the noise of these sentences.
_BLEU_A_STEP = 0.5

log = logging.getLogger(__name__)


def tune(decoder: ChartDecoder, pairs: Sequence[Pair], seed: int) -> Array:
    """Each round decodes, adds the translations to a pool, and moves the weights to favour the
    pool's best. The weights that decoded best are kept."""
    if len(pairs) < _LEAST_PAIRS:
        return decoder.weights
    pairs = pairs[:: (len(pairs) - 1) // _MOST_PAIRS + 1]
    sources, references = [source for source, _ in pairs], [" ".join(t) for _, t in pairs]
    pools: list[dict[tuple[str, ...], list[float]]] = [{} for _ in pairs]
    metric, random = BLEU(tokenize="none", effective_order=True), np.random.default_rng(seed)
    results = []
    for number in range(1, _ROUNDS + 1):
        beams = decoder.derive(sources, _BEAM, _SAMPLES)
        for pool, found, reference in zip(pools, beams, references, strict=True):
            for tokens, features in found:
                if tokens not in pool:
                    score = metric.sentence_score(" ".join(tokens), [reference])
                    pool[tokens] = [*features, *score.counts, *score.totals, score.ref_len]
        firsts = np.array([pool[found[0].tokens] for pool, found in zip(pools, beams, strict=True)])
        results.append((float(_bleu(firsts[:, len(FEATURES) :].sum(axis=0))), decoder.weights))
        log.info(f"tuning, round {number} of {_ROUNDS}: {results[-1][0]:.1f} BLEU over pieces")
        better = _improve(decoder.weights, [list(pool.values()) for pool in pools], random)
        # The pool knows only the neighbourhood of the weights so far.
        move = better - decoder.weights
        decoder.weights = decoder.weights + move / max(np.linalg.norm(move) / _LONGEST_MOVE, 1)
    return max(results, key=lambda result: result[0])[1]


def _bleu(statistics: Array) -> Array:
    """From [..., matches and totals of each order, and the references' length]."""
    matches, totals = statistics[..., :_ORDERS], statistics[..., _ORDERS:-1]
    shortness = np.minimum(1 - statistics[..., -1] / np.maximum(totals[..., 0], 1), 0)
    scores: Array = 100 * np.exp(np.log((matches + 0.1) / (totals + 0.1)).mean(axis=-1) + shortness)
    return scores


def _improve(weights: Array, pools: list[list[list[float]]], random: np.random.Generator) -> Array:
    """Search along each feature's axis, and as many random lines."""
    width = max(map(len, pools))
    table = np.array([pool + pool[:1] * (width - len(pool)) for pool in pools], np.float32)
    features, statistics = np.split(table, [len(FEATURES)], axis=2)
    sentences, size = np.arange(len(pools)), len(FEATURES)
    is_used = features.any(axis=(0, 1)) & (np.arange(size) != FLUENCY)
    for _ in range(_SWEEPS):
        lines = np.vstack([np.eye(size), random.normal(0, size**-0.5, (size, size))]) * is_used
        for line in random.permutation(lines):
            scores, slopes = features @ weights, features @ line
            chosen = np.array([(scores + step * slopes).argmax(axis=1) for step in _STEPS])
            gains = _bleu(statistics[sentences, chosen].sum(axis=1)) - _BLEU_A_STEP * abs(_STEPS)
            weights = weights + _STEPS[gains.argmax()] * line
    return weights
