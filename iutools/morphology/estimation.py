"""Re-estimating a morphology from its own analyses of raw text (expectation-maximisation)."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from iutools.morphology.arcs import START, Arcs, Array
from iutools.morphology.guesser import learn_letter_costs
from iutools.morphology.model import Morphology
from iutools.morphology.morpheme import Morpheme
from iutools.morphology.search import Paths
from iutools.morphology.transitions import Morphotactics

# How much evidence it takes to move a rate away from what the level above expects.
_RATE_SMOOTHING = 2.0
# Without these, slips, guesses and rare affixes would take over words that need none of them.
_SLIP_COST = 1.5
_RARE_COST = 2.0
_GUESS_COST = 7.0
_ROOT_SMOOTHING = 0.1


class Counts(NamedTuple):
    """Expected counts: of each arc, and of pairs of morphemes."""

    arcs: Array
    first: Array
    second: Array
    pairs: Array


def count(arcs: Arcs, paths: Paths, weights: Array) -> Counts:
    weights = np.repeat(weights, paths.length)
    morphemes = arcs.morpheme[paths.arc]
    inner = np.flatnonzero(morphemes[:-1])
    by_arc = np.bincount(paths.arc, weights, len(arcs))
    return Counts(by_arc, morphemes[inner], morphemes[inner + 1], weights[inner])


def no_counts(arcs: Arcs) -> Counts:
    return Counts(np.zeros(len(arcs)), np.zeros(0, int), np.zeros(0, int), np.zeros(0))


def estimate(morphemes: Sequence[Morpheme], arcs: Arcs, counts: Counts) -> Morphology:
    costs = _spelling_costs(arcs, counts.arcs) + _SLIP_COST * arcs.slips
    costs += _RARE_COST * np.array(["rare" in m.tags for m in morphemes])[arcs.morpheme]
    roots = arcs.entry == START
    uses = np.bincount(arcs.morpheme[roots], counts.arcs[roots], len(morphemes))
    uses += [m.is_root * _ROOT_SMOOTHING * np.exp(-m.rarity) for m in morphemes]
    root_costs = np.log(uses.sum()) - np.log(np.maximum(uses, 1e-9))
    root_costs[["guessed" in morpheme.tags for morpheme in morphemes]] = _GUESS_COST
    root_costs[["name" in morpheme.tags for morpheme in morphemes]] = 0
    costs[roots] += root_costs[arcs.morpheme[roots]]
    forms = [m.forms[0] for m in morphemes if m.is_root and not m.tags & {"guessed", "name"}]
    return Morphology(
        morphemes,
        replace(arcs, cost=costs.astype(np.float32)),
        Morphotactics(morphemes).estimate(counts.first, counts.second, counts.pairs),
        learn_letter_costs(forms),
    )


def _spelling_costs(arcs: Arcs, counts: Array) -> Array:
    """Correct the tables' odds by observed over expected counts, from general to particular."""
    group = arcs.group
    totals = np.bincount(group, counts)[group]
    odds = np.exp(-arcs.prior.astype(np.float64))
    for shared in (arcs.rules, arcs.seam, arcs.spelling, np.arange(len(arcs))):
        level = np.unique(shared, return_inverse=True)[1]
        expected = np.bincount(level, totals * odds / np.bincount(group, odds)[group])
        odds *= ((np.bincount(level, counts) + _RATE_SMOOTHING) / (expected + _RATE_SMOOTHING))[
            level
        ]
    costs: Array = np.log(np.bincount(group, odds)[group] / odds)
    return costs
