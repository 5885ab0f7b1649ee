"""Every word one piece: the baseline that the others must beat."""

from collections.abc import Sequence
from pathlib import Path

from iutools.segmenters.base import Segmenter
from iutools.segmenters.material import Material
from iutools.segmenters.settings import Settings


class Words(Segmenter):
    finds_morphs = False

    @classmethod
    def train(cls, material: Material, settings: Settings, folder: Path) -> None:
        """There is nothing to learn, so the manifest is the whole model."""

    def cut(self, words: Sequence[str]) -> list[list[str]]:
        return [[word] for word in words]
