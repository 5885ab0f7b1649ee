"""Learning from gold analyses which of a word's analyses to put first."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from iutools.morphology.analyzer import Analyzer
from iutools.morphology.arcs import Array
from iutools.morphology.gold import GoldWord
from iutools.morphology.lexicon import spell_root
from iutools.morphology.model import Morphology
from iutools.morphology.morpheme import ROOT_KINDS, Morpheme, citation_form, kind_of, make_morpheme
from iutools.morphology.ranking import GUESS_SCALE, SHARPNESS, path_features
from iutools.morphology.search import MAX_WORD_LETTERS, posteriors

_CANDIDATES = 40
_BEAM = 26.0
_ROUNDS = 2
_STEPS = 200
_RATE = 0.1
_L2 = 0.1
# A tag's weight reaches morphemes that the gold never shows, so it has to be better supported.
_TAG_L2 = 0.5
_NEGLIGIBLE = 0.01
# Tuning makes slips and long analyses dearer, and a guess must not gain by that.
_GUESS_WEIGHT = {"tag guessed": -4.5, GUESS_SCALE: 1.25}


def tune(base: Morphology, gold: Sequence[GoldWord]) -> Morphology:
    """Add the roots that only the gold has, and fit a log-linear ranking to it."""
    base = base.with_roots(_missing_roots(base, gold))
    gold = [entry for entry in gold if len(entry.word) <= MAX_WORD_LETTERS]
    words = [spell_root(entry.word) for entry in gold]
    right = [[[(spell_root(p.surface), p.id) for p in a] for a in e.analyses] for e in gold]
    candidates: list[dict[tuple[int, ...], bool]] = [{} for _ in gold]
    tuned = base
    # The tuned model reaches analyses that the first search did not.
    for _ in range(_ROUNDS):
        paths = tuned.searcher.search(words, _CANDIDATES, _BEAM)
        arcs = np.split(paths.arc, np.cumsum(paths.length))
        readings = Analyzer(tuned).pieces(paths, words)
        for word, path, pieces in zip(paths.word.tolist(), arcs, readings, strict=False):
            # Gold words have no guessed roots, so they would teach the model never to guess.
            if pieces[0].is_guessed:
                continue
            candidates[word][tuple(path.tolist())] = [piece[:2] for piece in pieces] in right[word]
        useful = [found for found in candidates if any(found.values())]
        if useful:
            tuned = replace(base, ranking=_fit(base, useful) | _GUESS_WEIGHT)
    return tuned


def _missing_roots(base: Morphology, gold: Sequence[GoldWord]) -> Iterator[Morpheme]:
    for root_id in sorted({pieces[0].id for entry in gold for pieces in entry.analyses}):
        if root_id not in base.numbers and kind_of(root_id) in ROOT_KINDS:
            yield make_morpheme(root_id, [spell_root(citation_form(root_id))], ["gold"])


def _fit(base: Morphology, candidates: Sequence[dict[tuple[int, ...], bool]]) -> dict[str, float]:
    arc_costs, pair_costs = base.costs
    numbers: dict[str, int] = {SHARPNESS: 0}
    word_of: list[int] = []
    rows, columns, values, is_right = [], [], [], []
    for word, paths in enumerate(candidates):
        for path, right in paths.items():
            arcs = np.array(path)
            morphemes = base.arcs.morpheme[arcs]
            pairs = pair_costs[base.transitions.history[morphemes[:-1]], morphemes[1:]]
            features: Counter[str] = path_features(
                [base.morphemes[number] for number in morphemes], int(base.arcs.slips[arcs].sum())
            )
            for name, value in [
                *features.items(),
                (SHARPNESS, -arc_costs[arcs].sum() - pairs.sum()),
            ]:
                rows.append(len(word_of))
                columns.append(numbers.setdefault(name, len(numbers)))
                values.append(value)
            word_of.append(word)
            is_right.append(right)
    penalties = [_TAG_L2 if name.startswith(("tag ", "kind ")) else _L2 for name in numbers]
    table = rows, columns, values, word_of, is_right, penalties
    weights = _maximize_likelihood(*map(np.array, table))
    # Dividing keeps costs in their own units, which the search's beam is set in.
    scaled = zip(numbers, [weights[0], *weights[1:] / weights[0]], strict=True)
    return {name: round(float(weight), 3) for name, weight in scaled if abs(weight) > _NEGLIGIBLE}


def _maximize_likelihood(
    rows: Array, columns: Array, values: Array, word_of: Array, is_right: Array, penalties: Array
) -> Array:
    """Adam on a softmax over each word's candidates. Feature 0 is the model's own score."""
    start = np.zeros(columns.max() + 1)
    start[0] = 1
    weights, mean, variance = start.copy(), np.zeros_like(start), np.zeros_like(start)
    for step in range(_STEPS):
        scores = np.bincount(rows, values * weights[columns])
        expected = posteriors(word_of, -scores)
        observed = posteriors(word_of, np.where(is_right, -scores, np.inf))
        gradient = np.bincount(columns, values * (observed - expected)[rows]) - penalties * (
            weights - start
        )
        mean += 0.1 * (gradient - mean)
        variance += 0.01 * (gradient**2 - variance)
        weights += _RATE * (1 - step / _STEPS) * mean / (np.sqrt(variance) + 1e-3)
        weights[0] = max(weights[0], 0.3)
    return weights
