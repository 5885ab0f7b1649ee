"""The features that gold analyses give weights to, and how those weights change costs.

Every feature belongs to one arc or one pair of morphemes, so the search ranks as it goes.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import pairwise

import numpy as np

from iutools.morphology.arcs import Arcs, Array
from iutools.morphology.morpheme import ENDINGS, Morpheme
from iutools.morphology.transitions import Transitions

SHARPNESS = "sharpness"
"""The weight that turns costs into probabilities; it changes no ranking."""
GUESS_SCALE = "guess scale"
"""What the costs of a guessed root's letters are multiplied by."""
_ORIGINS = frozenset(
    ["composite", "derived", "learned", "guessed", "loan", "plural", "place", "homograph"]
)


def path_features(morphemes: Sequence[Morpheme], slips: int) -> Counter[str]:
    features = Counter({"slip": slips})
    for morpheme in morphemes:
        features.update(
            [morpheme.id, *_class_features(morpheme.kind, morpheme.tags, morpheme.is_root)]
        )
    for first, second in pairwise(morphemes):
        if first.kind not in ENDINGS:
            features.update([f"{first.id} > {second.id}", f"{first.id} > {second.kind}"])
    return features


@cache
def _class_features(kind: str, tags: frozenset[str], is_root: bool) -> list[str]:
    named = tags & _ORIGINS if is_root else tags if kind in ENDINGS else tags & {"rare"}
    # A self- tag only serves a rule about pronouns, and says nothing about nouns.
    shared = (f"tag {tag}" for tag in sorted(named) if not tag.startswith("self-"))
    return ["morpheme", f"kind {kind}", *shared]


def adjusted_costs(
    morphemes: Sequence[Morpheme],
    arcs: Arcs,
    transitions: Transitions,
    weights: Mapping[str, float],
) -> tuple[Array, Array]:
    """The costs of arcs and of pairs, less the weights of their features."""
    pair_costs = transitions.matrix()
    if not weights:
        return arcs.cost, pair_costs

    @cache
    def class_weight(kind: str, tags: frozenset[str], is_root: bool) -> float:
        return sum(weights.get(feature, 0) for feature in _class_features(kind, tags, is_root))

    own = [weights.get(m.id, 0) + class_weight(m.kind, m.tags, m.is_root) for m in morphemes]
    bonus = (
        np.array(own, np.float32)[arcs.morpheme] + np.float32(weights.get("slip", 0)) * arcs.slips
    )

    numbers = {morpheme.id: number for number, morpheme in enumerate(morphemes)}
    kinds = np.array([morpheme.kind for morpheme in morphemes[: pair_costs.shape[1]]])
    of_kind = {kind: np.flatnonzero(kinds == kind) for kind in set(kinds.tolist())}
    for feature, weight in weights.items():
        first, is_pair, second = feature.partition(" > ")
        if is_pair and first in numbers:
            columns = of_kind[second] if second in of_kind else numbers[second]
            pair_costs[transitions.history[numbers[first]], columns] -= weight
    return arcs.cost - bonus, pair_costs
