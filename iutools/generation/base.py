"""What a learned deep-to-surface method provides."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from iutools.morphology.notation import Piece

Example = Sequence[Piece]


@dataclass(frozen=True)
class Settings:
    method: str
    epochs: float | None = None
    seed: int = 1


class Learner(ABC):
    @classmethod
    @abstractmethod
    def train(cls, examples: Sequence[Example], settings: Settings, folder: Path) -> None:
        """Common words are among the examples more than once."""

    @abstractmethod
    def __init__(self, folder: Path, method: str) -> None: ...

    @abstractmethod
    def spell(self, words: Sequence[Sequence[str]]) -> Sequence[str | None]:
        """The spelling of each list of ids; None where it would lose a morpheme."""
