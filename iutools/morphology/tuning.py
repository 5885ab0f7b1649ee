"""Learning from gold analyses which of a word's analyses to put first."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from iutools.morphology.analyzer import Analyzer
from iutools.morphology.gold import GoldWord
from iutools.morphology.lexicon import spell_root
from iutools.morphology.loglinear import fit_choices
from iutools.morphology.model import Morphology
from iutools.morphology.morpheme import ROOT_KINDS, Morpheme, citation_form, kind_of, make_morpheme
from iutools.morphology.ranking import GUESS_SCALE, SHARPNESS, path_features
from iutools.morphology.search import MAX_WORD_LETTERS

_CANDIDATES = 40
_BEAM = 26.0
_ROUNDS = 2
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

    def features(path: tuple[int, ...]) -> list[tuple[str, float]]:
        arcs = np.array(path)
        morphemes = base.arcs.morpheme[arcs]
        pairs = pair_costs[base.transitions.history[morphemes[:-1]], morphemes[1:]]
        counts = path_features(
            [base.morphemes[number] for number in morphemes], int(base.arcs.slips[arcs].sum())
        )
        return [*counts.items(), (SHARPNESS, -arc_costs[arcs].sum() - pairs.sum())]

    weights = fit_choices(
        (zip(map(features, paths), paths.values(), strict=True) for paths in candidates),
        SHARPNESS,
        lambda name: _TAG_L2 if name.startswith(("tag ", "kind ")) else _L2,
    )
    # Dividing keeps costs in their own units, which the search's beam is set in.
    scaled = {name: weight / weights[SHARPNESS] for name, weight in weights.items()}
    scaled[SHARPNESS] = weights[SHARPNESS]
    return {name: round(weight, 3) for name, weight in scaled.items() if abs(weight) > _NEGLIGIBLE}
