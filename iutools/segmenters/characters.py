"""Every letter a piece."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Self

from iutools.segmenters.base import Segmenter


class Characters(Segmenter):
    @classmethod
    def train(cls, counts: Mapping[str, int], settings: Mapping[str, Any]) -> Self:
        return cls()

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls()

    def save(self, folder: Path) -> None:
        """There is nothing to learn, so the manifest is the whole model."""

    def cut(self, words: Sequence[str]) -> list[list[str]]:
        return list(map(list, words))
