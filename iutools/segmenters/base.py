"""What a segmentation method provides."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import ClassVar

from iutools.morphology.notation import Piece
from iutools.segmenters.letters import is_cuttable, lower_case, recut
from iutools.segmenters.material import Material
from iutools.segmenters.settings import Settings


class Segmenter(ABC):
    finds_morphs: ClassVar[bool] = True
    """If so, it is given only words: no punctuation and no names. If not, it is given tokens."""

    @classmethod
    @abstractmethod
    def train(cls, material: Material, settings: Settings, folder: Path) -> None:
        """Write the model's files into an empty folder."""

    def __init__(self, folder: Path) -> None:
        """Read what `train` wrote."""
        self.folder = folder

    @abstractmethod
    def cut(self, words: Sequence[str]) -> list[list[str]]:
        """The pieces of each lower-case word, which must join to give it."""

    def split(self, tokens: Sequence[str]) -> list[list[str]]:
        """`cut` for any tokens. Numbers and addresses stay whole, and capitals stay."""
        cuttable = [token for token in tokens if is_cuttable(token)]
        pieces = dict(zip(cuttable, self.cut(list(map(lower_case, cuttable))), strict=True))
        return [recut(token, pieces[token]) if token in pieces else [token] for token in tokens]


class Labeller(Segmenter):
    """A method that also says which morpheme each piece is."""

    @abstractmethod
    def label(self, words: Sequence[str]) -> list[list[Piece]]:
        """A morpheme that leaves no letter in its word has an empty surface."""

    def cut(self, words: Sequence[str]) -> list[list[str]]:
        return list(map(surfaces, self.label(words)))


def surfaces(pieces: Sequence[Piece]) -> list[str]:
    return [piece.surface for piece in pieces if piece.surface]
