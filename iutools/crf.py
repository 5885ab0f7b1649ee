"""Linear-chain conditional random fields, by python-crfsuite."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import pycrfsuite

from iutools.errors import UserError

_HEADER_BYTES = 48

Features = Sequence[Mapping[str, float]]
"""For each position."""


def train_crf(
    examples: Iterable[tuple[Features, Sequence[str]]], path: Path, *, l2: float, steps: int = 100
) -> None:
    options = {"c2": l2, "max_iterations": steps, "feature.possible_transitions": True}
    trainer = pycrfsuite.Trainer("lbfgs", options, verbose=False)
    for features, labels in examples:
        trainer.append(features, labels)
    trainer.train(str(path))
    # crfsuite ignores failures to write, but its header says how long the file should be.
    written = path.read_bytes()
    if len(written) < _HEADER_BYTES or int.from_bytes(written[4:8], "little") != len(written):
        raise UserError(f"{path.name} could not be written whole: is the disk full?")


class Tagger:
    def __init__(self, path: Path) -> None:
        self._tagger = pycrfsuite.Tagger()
        # crfsuite reads from these bytes, and keeps no reference to them.
        self._bytes = path.read_bytes()
        self._tagger.open_inmemory(self._bytes)
        self.labels = frozenset(self._tagger.labels())

    def tag(self, features: Features) -> list[str]:
        return list(self._tagger.tag(features))

    def likeliest(self, labels: Iterable[str], at: int) -> str:
        """Of these labels, at one position of what was last tagged."""
        return max(labels, key=lambda label: self._tagger.marginal(label, at))

    def probabilities(self, features: Features, labels: Iterable[str]) -> list[float]:
        """That each position has one of these labels."""
        self._tagger.set(features)
        known, marginal = (
            [label for label in labels if label in self.labels],
            self._tagger.marginal,
        )
        return [sum([marginal(label, at) for label in known]) for at in range(len(features))]
