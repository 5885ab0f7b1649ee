"""The Transformer, with morphemes or characters going in, and either coming out."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from iutools.generation.base import Example, Learner, Settings
from iutools.morphology.morpheme import citation_form, kind_of
from iutools.neural.decoder import Decoder
from iutools.neural.sequences import NETWORK, train_network
from iutools.neural.settings import Architecture, Budget, TrainingSettings
from iutools.neural.stored import read_vocabulary

_USUAL = TrainingSettings(Architecture(128, 2, 1, 4), Budget(), 1500, 0.005, patience=40)
_EPOCHS, _LEAST_STEPS = 8, 150
_BEAM = 2
_LETTERS_A_MORPHEME = 5
_MOST_TOKENS = 200
# A spelling that is shorter than this share of its deep form has lost a morpheme.
_LEAST_LENGTH = 0.6


class Sequences(Learner):
    """The method's name is `IN-OUT`, each `morpheme` or `character`."""

    @classmethod
    def train(cls, examples: Sequence[Example], settings: Settings, folder: Path) -> None:
        def target(pieces: Example) -> list[str]:
            surfaces = [piece.surface for piece in pieces if piece.surface]
            return surfaces if settings.method.endswith("morpheme") else list("".join(surfaces))

        pairs = [(_source((p.id for p in e), settings.method), target(e)) for e in examples]
        enough = _LEAST_STEPS / math.ceil(sum(len(out) for _, out in pairs) / _USUAL.batch_tokens)
        budget = Budget(epochs=settings.epochs or max(_EPOCHS, enough))
        train_network(pairs, replace(_USUAL, budget=budget, seed=settings.seed), folder)

    def __init__(self, folder: Path, method: str) -> None:
        self._folder, self._method = folder / NETWORK, method
        self._vocabulary = frozenset(read_vocabulary(self._folder))

    @cached_property
    def _decoder(self) -> Decoder:
        """Made on first use, since its thread would not survive the fork of -j."""
        return Decoder(self._folder, 1, stretch=_LETTERS_A_MORPHEME)

    def spell(self, words: Sequence[Sequence[str]]) -> list[str | None]:
        sources = [_source(word, self._method) for word in words]
        known = [
            n
            for n, s in enumerate(sources)
            if len(s) <= _MOST_TOKENS and self._vocabulary.issuperset(s)
        ]
        spellings: list[str | None] = [None] * len(words)
        for number, beam in zip(
            known, self._decoder.decode([sources[n] for n in known], _BEAM), strict=True
        ):
            spelling, deep = "".join(beam[0].tokens), "".join(map(citation_form, words[number]))
            if _LEAST_LENGTH <= len(spelling) / len(deep) <= 1 / _LEAST_LENGTH:
                spellings[number] = spelling
        return spellings


def _source(ids: Iterable[str], method: str) -> list[str]:
    """As characters, each morpheme ends in its class."""
    if method.startswith("morpheme"):
        return list(ids)
    return [token for name in ids for token in (*citation_form(name), f"/{kind_of(name)}")]
