"""What a way of filling cells provides."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from iutools.inflection.tables import features_of

MOST_VOTERS = 8

Known = Sequence[tuple[str, str]]
"""A table's attested forms, each after its cell."""


@dataclass(frozen=True)
class Settings:
    method: str = "rules"
    epochs: float | None = None
    seed: int = 1


class Query(NamedTuple):
    known: Known
    cell: str

    @property
    def voters(self) -> Known:
        """Of a large table, only the forms with the nearest features."""
        wanted = features_of(self.cell)
        return sorted(self.known, key=lambda k: len(features_of(k[0]) ^ wanted))[:MOST_VOTERS]


class Prediction(NamedTuple):
    form: str
    """Empty if nothing leads to the cell."""
    votes: int
    voters: int


class Filler(ABC):
    @classmethod
    @abstractmethod
    def train(cls, tables: Sequence[Known], settings: Settings, folder: Path) -> None:
        """Write the model's own files into a folder."""

    @abstractmethod
    def __init__(self, tables: Sequence[Known], folder: Path) -> None: ...

    @abstractmethod
    def predict(self, queries: Sequence[Query]) -> list[Prediction]: ...
