"""How likely each affix is after each morpheme: a bigram model within the morphotactics."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np

from iutools.morphology.arcs import Array, ranges
from iutools.morphology.morpheme import ENDINGS, Morpheme

VERB_STEM, NOUN_STEM, CLOSED = CATEGORIES = range(3)
_UNUSUAL = 0.02
# Tags that say something about what follows, though no rule names them.
_INFORMATIVE = frozenset(["guessed", "name", "plural", "place", "loan", "learned", "noun-ending"])
_CLASS_SMOOTHING = 30.0
_FIRST_GUESS_COUNT = 12.0
_PAIR_SMOOTHING = 4.0
# A pair that one word alone supports may well be that word's misanalysis.
_DISCOUNT = 0.9
_LEAST_COUNT = 0.2


@dataclass(frozen=True)
class Transitions:
    """Costs are negative logs, and infinite where the morphotactics forbids the pair.

    Morphemes that follow the same rules form a class. An ending's history is its class, so that
    endings which are spelled alike merge in the search; any other morpheme is its own history.
    """

    history: Array
    """[morphemes]"""
    history_class: Array
    backoff: Array
    """[histories]"""
    class_category: Array
    """[classes]"""
    class_costs: Array
    """[classes, affixes]"""
    pair_cell: Array
    pair_cost: Array
    """The cells of `matrix` that were seen in training."""

    def matrix(self) -> Array:
        """[histories, affixes]"""
        costs: Array = self.class_costs.astype(np.float32)[self.history_class]
        costs += self.backoff[:, None]
        costs.flat[self.pair_cell] = self.pair_cost
        return costs


class Morphotactics:
    """Which affixes may follow which morphemes."""

    def __init__(self, morphemes: Sequence[Morpheme]) -> None:
        self.affixes = [morpheme for morpheme in morphemes if not morpheme.is_root]
        named = {tag.lstrip("~") for affix in self.affixes for tag in affix.after.split()}
        keys = [
            (frozenset({morpheme.id, *morpheme.tags} & (named | _INFORMATIVE)), morpheme.before)
            for morpheme in morphemes
        ]
        classes, self.morpheme_class = dict.fromkeys(keys), _number(keys)
        labels = [affix.tags | {affix.id} for affix in self.affixes]
        conditions = [affix.after for affix in self.affixes]
        rows = []
        for tags, before in classes:
            fits = {condition: _fit(condition, tags) for condition in set(conditions)}
            pairs = zip(conditions, labels, strict=True)
            rows.append([fits[after] and fits[after] * _fit(before, own) for after, own in pairs])
        self.allowed = np.array(rows)
        self.category = np.array([_category(tags) for tags, _ in classes], np.int8)
        names = [
            key if morpheme.kind in ENDINGS else morpheme.id
            for morpheme, key in zip(morphemes, keys, strict=True)
        ]
        self.history = _number(names)

    def estimate(self, before: Array, after: Array, counts: Array) -> Transitions:
        """From counts of pairs of morphemes; with none, the grammar's own first guess.

        Raw text cannot tell apart endings that are spelled alike, so each such group is counted
        as one, and shares its probability as the first guess does.
        """
        classes, affixes = self.allowed.shape
        keys = [(a.forms, a.join, a.kind) if a.kind in ENDINGS else a.id for a in self.affixes]
        group = _number(keys)
        groups = int(group.max()) + 1
        share = self.allowed * np.exp([-affix.rarity for affix in self.affixes])
        guess = np.array([np.bincount(group, row) for row in share])
        share /= np.maximum(guess[:, group], 1e-30)
        fit = np.array([np.bincount(group, row) for row in share * self.allowed])

        history_class = self.morpheme_class[np.unique(self.history, return_index=True)[1]]
        cells, inverse = np.unique(
            self.history[before] * groups + group[after], return_inverse=True
        )
        largest = np.zeros(len(cells))
        np.maximum.at(largest, inverse, counts)
        counts = np.bincount(inverse, counts, len(cells))
        history, after = np.divmod(cells, groups)

        # Backing off, what matters is how many different morphemes an affix was seen after.
        cells = history_class[history] * groups + after
        by_class = np.bincount(cells, np.log1p(counts), classes * groups).reshape(classes, groups)
        base = _normalized(fit * by_class.sum(axis=0) + _FIRST_GUESS_COUNT * guess)
        class_odds = _normalized(by_class + _CLASS_SMOOTHING * base)

        kept = np.maximum(counts - _DISCOUNT * largest - _LEAST_COUNT, 0)
        totals = np.bincount(history, counts, len(history_class)) + _PAIR_SMOOTHING
        backoff = 1 - np.bincount(history, kept, len(history_class)) / totals
        odds = kept / totals[history] + backoff[history] * class_odds.flat[cells]
        sizes = np.bincount(group)
        pairs, places = ranges((np.cumsum(sizes) - sizes)[after], sizes[after] * (kept > 0))
        history, after = history[pairs], np.argsort(group, kind="stable")[places]
        with np.errstate(divide="ignore"):
            return Transitions(
                self.history,
                history_class,
                -np.log(backoff).astype(np.float32),
                self.category,
                -np.log(class_odds[:, group] * share).astype(np.float16),
                (history * affixes + after).astype(np.int32),
                -np.log(odds[pairs] * share[history_class[history], after]).astype(np.float16),
            )


def _number(keys: Sequence[Hashable]) -> Array:
    """Number the distinct keys in order of appearance."""
    numbers = {key: number for number, key in enumerate(dict.fromkeys(keys))}
    return np.array([numbers[key] for key in keys], np.int32)


def _normalized(rows: Array) -> Array:
    shares: Array = rows / np.maximum(rows.sum(axis=1, keepdims=True), 1e-30)
    return shares


def _fit(condition: str, tags: frozenset[str]) -> float:
    wanted = condition.split()
    if not wanted or not tags.isdisjoint(wanted):
        return 1
    return _UNUSUAL * any(tag[1:] in tags for tag in wanted if tag[0] == "~")


def _category(tags: frozenset[str]) -> int:
    if "verb" in tags:
        return VERB_STEM
    return NOUN_STEM if tags & {"noun", "adverb", "pronoun", "bound-pronoun"} else CLOSED
