"""Morfessor Categories-MAP (Creutz and Lagus 2005), in which a morph may consist of two others.

Common sequences get entries of their own, and are taken apart again in the output.
The lexicon's structure and the output are the paper's; the search for morphs is FlatCat's.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path

from iutools.models import read_json, write_json
from iutools.segmenters.flatcat import (
    CATEGORIES,
    NON_MORPHEME,
    FlatCat,
    costs_of,
    fit_flatcat,
    join_fragments,
)
from iutools.segmenters.lexicon import Costs, Tagged
from iutools.segmenters.material import Material
from iutools.segmenters.settings import Settings

_PARTS = "parts.json"


class CategoriesMap(FlatCat):
    @classmethod
    def train(cls, material: Material, settings: Settings, folder: Path) -> None:
        costs = costs_of(fit_flatcat(material.only("text"), settings, by_token=True))
        costs.save(folder)
        write_json(folder / _PARTS, dict(_substructures(costs)))

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self._parts: dict[str, list[Tagged]] = read_json(folder / _PARTS)

    def cut(self, words: Sequence[str]) -> list[list[str]]:
        return [join_fragments(list(self._expand(found))) for found in self._lexicon.analyze(words)]

    def _expand(self, pieces: Sequence[Tagged]) -> Iterator[Tagged]:
        for morph, category in pieces:
            yield from (
                self._expand(self._parts[morph]) if morph in self._parts else [(morph, category)]
            )


def _substructures(costs: Costs) -> Iterator[tuple[str, list[Tagged]]]:
    """The morphs that cost less as two morphemes than as letters. Output stops above a split that
    has a non-morpheme, so such splits are not kept."""
    letters = Counter(" ".join(costs.morphs) + " ")
    letter_costs = {letter: math.log(letters.total() / count) for letter, count in letters.items()}
    categories = range(len(CATEGORIES))
    for morph in costs.morphs:
        options: list[tuple[float, list[Tagged]]] = [
            (sum(map(letter_costs.__getitem__, morph + " ")), [])
        ]
        for left, right in ((morph[:at], morph[at:]) for at in range(1, len(morph))):
            if left in costs.morphs and right in costs.morphs:
                for one, other in product(categories, categories):
                    cost = (
                        costs.morphs[left][one]
                        + costs.arrivals[other][one]
                        + costs.morphs[right][other]
                    )
                    options.append(
                        (cost + math.log(len(categories)), [(left, one), (right, other)])
                    )
        if (parts := min(options)[1]) and all(category != NON_MORPHEME for _, category in parts):
            yield morph, parts
