"""The Transformer as a language model. It spells rare tokens itself, letter by letter."""

import math
from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice
from pathlib import Path

from iutools.lm.base import LONGEST_SAMPLE, UNSEEN_LETTER_BITS, Cost, Lines, Settings, TokenModel
from iutools.lm.vectors import load_vectors
from iutools.neural.decoder import Decoder
from iutools.neural.examples import SPECIALS
from iutools.neural.sequences import NETWORK, train_network
from iutools.neural.settings import Architecture, Budget, TrainingSettings
from iutools.neural.stored import read_vocabulary

_TRAINING = TrainingSettings(Architecture(128, 1, 2, 4), Budget(), 1500, 0.006, 0.05, 0.001)
_EPOCHS = 10
_VOCABULARY = 4000
_LEAST_COUNT = 4
# A longer line is read in parts, each of which pays for an end.
_PART_TOKENS = 300
# A token has no space, so this marks a letter, and by itself it ends a spelling.
_SPELLED = " "
# There is nothing to translate, so the encoder is always given this.
_SOURCE = [_SPELLED]


class NetworkModel(TokenModel):
    @classmethod
    def train(cls, lines: Lines, settings: Settings, folder: Path) -> None:
        counts = Counter(token for line in lines for token in line if token not in SPECIALS)
        kept = {token for token, n in counts.most_common(_VOCABULARY) if n >= _LEAST_COUNT}
        pairs = [(_SOURCE, part) for line in lines for part in _parts(line, kept)]
        letters = [_SPELLED + letter for letter in ["", *sorted(set("".join(counts)))]]
        epochs = settings.epochs or (None if settings.core_minutes else _EPOCHS)
        budget = Budget(epochs=epochs, core_minutes=settings.core_minutes)
        training = replace(_TRAINING, budget=budget, seed=settings.seed)
        encode = load_vectors(settings.vectors).encode if settings.vectors else None
        train_network(pairs, training, folder, outputs=letters, vectors=encode)

    def __init__(self, folder: Path) -> None:
        self._folder = folder / NETWORK
        self._known = frozenset(read_vocabulary(self._folder, "target")) - set(SPECIALS)

    @cached_property
    def _decoder(self) -> Decoder:
        """Made on first use, since its thread would not survive the fork of -j."""
        return Decoder(self._folder, 1)

    def costs(self, lines: Lines) -> list[Cost]:
        plans = [_parts(line, self._known) for line in lines]
        targets = [part for parts in plans for part in parts]
        scores = iter(self._decoder.log_probabilities([_SOURCE] * len(targets), targets))
        return [
            Cost(
                sum(islice(scores, len(parts))) / math.log(10),
                UNSEEN_LETTER_BITS * sum(t not in self._known for part in parts for t in part),
            )
            for parts in plans
        ]

    def sample(self, count: int, seed: int) -> list[list[str]]:
        return [
            "".join(t.strip() or " " if t[0] == _SPELLED else f" {t} " for t in tokens).split()
            for tokens in self._decoder.sample([_SOURCE] * count, LONGEST_SAMPLE, seed)
        ]


def _parts(line: Sequence[str], known: Container[str]) -> list[list[str]]:
    tokens: list[str] = []
    for token in line:
        tokens += [token] if token in known else [*(_SPELLED + c for c in token), _SPELLED]
    return [tokens[at : at + _PART_TOKENS] for at in range(0, len(tokens) or 1, _PART_TOKENS)]
