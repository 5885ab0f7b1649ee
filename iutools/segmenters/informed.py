"""Linguistically informed BPE: no merge crosses a boundary that another segmenter finds."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

from iutools.segmenters.bpe import BytePairSegmenter
from iutools.segmenters.material import Material
from iutools.segmenters.methods import load_segmenter
from iutools.segmenters.settings import Settings
from iutools.segmenters.stages import FIRST, first_stage


class InformedBytePairs(BytePairSegmenter):
    @classmethod
    def train(cls, material: Material, settings: Settings, folder: Path) -> None:
        morphs: Counter[str] = Counter()
        for pieces, count in first_stage(material, settings, folder):
            for piece in pieces:
                morphs[piece] += count
        super().train(Material(morphs), settings, folder)

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self._first = load_segmenter(folder / FIRST)

    def split(self, tokens: Sequence[str]) -> list[list[str]]:
        words = self._first.split(tokens)
        morphs = list(set(chain.from_iterable(words)))
        pieces = dict(zip(morphs, super().split(morphs), strict=True))
        return [[piece for morph in word for piece in pieces[morph]] for word in words]
