"""What a kind of language model provides."""

import math
import sys
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

LONGEST_SAMPLE = 200
UNSEEN_LETTER_BITS = math.log2(sys.maxunicode + 1)

Lines = Sequence[Sequence[str]]


@dataclass(frozen=True)
class Settings:
    method: str = "ngram"
    order: int = 5
    epochs: float | None = None
    core_minutes: float | None = None
    vectors: Path | None = None
    """A model from `train_vectors`, whose vectors the network is to read."""
    seed: int = 1


class Cost(NamedTuple):
    log10: float
    """The log probability of a line's tokens and its end, with <unk> for what the model lacks."""
    spelling_bits: float
    """What it costs to say what each <unk> was."""


class TokenModel(ABC):
    @classmethod
    @abstractmethod
    def train(cls, lines: Lines, settings: Settings, folder: Path) -> None:
        """Write the model's files into a folder."""

    @abstractmethod
    def __init__(self, folder: Path) -> None: ...

    @abstractmethod
    def costs(self, lines: Lines) -> list[Cost]: ...

    @abstractmethod
    def sample(self, count: int, seed: int) -> list[list[str]]: ...
