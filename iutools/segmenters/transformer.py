"""The Transformer as a segmenter: it spells a word again, with its boundaries."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from iutools.models import read_json, write_json
from iutools.morphology.morpheme import citation_form
from iutools.morphology.notation import Piece
from iutools.neural.decoder import Decoder
from iutools.neural.examples import Pair
from iutools.neural.sequences import NETWORK, train_network
from iutools.neural.settings import Architecture, Budget, TrainingSettings
from iutools.segmenters.alignment import align
from iutools.segmenters.annotations import MAX_LETTERS, is_deep
from iutools.segmenters.base import Labeller, surfaces
from iutools.segmenters.material import Material
from iutools.segmenters.settings import Settings

_TABLES = "transformer.json"
_BOUNDARY = "<cut>"
_BEAM = 4
# Fewer words than this do not even teach a network to copy, so more are spliced from them.
_ENOUGH_WORDS = 4000
_FEW = TrainingSettings(Architecture(64, 2, 2, 4), Budget(steps=500), 700, 0.01, patience=40)
_MANY = TrainingSettings(Architecture(128, 2, 2, 4), Budget(epochs=30), 1500, 0.005, patience=40)


class Speller(Labeller):
    @classmethod
    def train(cls, material: Material, settings: Settings, folder: Path) -> None:
        analyses = [pieces for entry in material.annotated for pieces in entry.analyses]
        spliced = _splice(analyses, _ENOUGH_WORDS - len(analyses), random.Random(settings.seed))
        usual = _FEW if len(analyses) < _ENOUGH_WORDS else _MANY
        budget = Budget(epochs=settings.epochs) if settings.epochs else usual.budget
        training = replace(usual, budget=budget, seed=settings.seed)
        pairs = list(map(_pair, analyses))
        train_network(pairs, training, folder, list(map(_pair, spliced)))
        letters = "".join(sorted({letter for word, _ in pairs for letter in word}))
        stretch = sum(len(target) for _, target in pairs) / sum(len(word) for word, _ in pairs)
        tables = {"deep": is_deep(material.annotated), "letters": letters, "stretch": stretch}
        write_json(folder / _TABLES, tables)

    def __init__(self, folder: Path) -> None:
        self._folder, self._tables = folder, read_json(folder / _TABLES)

    @cached_property
    def _decoder(self) -> Decoder:
        """Made on first use, since its thread would not survive the fork of -j."""
        return Decoder(self._folder / NETWORK, 1, stretch=self._tables["stretch"])

    def label(self, words: Sequence[str]) -> list[list[Piece]]:
        beams = self._decoder.decode([list(word[:MAX_LETTERS]) for word in words], _BEAM)
        return [
            self._read(word, ["".join(h.tokens).replace(_BOUNDARY, " ").split() for h in beam])
            for word, beam in zip(words, beams, strict=True)
        ]

    def _read(self, word: str, outputs: list[list[str]]) -> list[Piece]:
        """Where the letters must stay, only the places of the output's boundaries are kept."""
        if len(word) > MAX_LETTERS or not (outputs := list(filter(None, outputs))):
            return [Piece(word, word)]
        if self._tables["deep"] and set(word) <= set(self._tables["letters"]):
            aligned = align(word, [citation_form(name) or name for name in outputs[0]])
            return [Piece(p.surface, name) for p, name in zip(aligned, outputs[0], strict=True)]
        faithful = (morphs for morphs in outputs if "".join(morphs) == word)
        return [Piece(morph, morph) for morph in surfaces(align(word, next(faithful, outputs[0])))]


def _pair(pieces: Sequence[Piece]) -> Pair:
    """A boundary is part of the letter after it, so that copying keeps each letter's position."""
    spelled = [
        _BOUNDARY * (not at) + letter for piece in pieces for at, letter in enumerate(piece.id)
    ]
    return [letter for piece in pieces for letter in piece.surface], spelled


def _splice(
    analyses: Sequence[list[Piece]], count: int, draw: random.Random
) -> Iterator[list[Piece]]:
    """Words that begin as one word does and end as another, some with a stem of mixed letters."""
    for _ in range(count):
        one, other = draw.choice(analyses), draw.choice(analyses)
        pieces = [
            *one[: draw.randint(1, max(len(one) - 1, 1))],
            *other[draw.randint(1, max(len(other) - 1, 1)) :],
        ]
        stem = max(pieces, key=lambda piece: len(piece.surface))
        if stem.id == stem.surface and draw.random() < 0.5:
            donor = max(surfaces(draw.choice(analyses)), key=len)
            mixed = donor[: len(donor) // 2 + 1] + stem.surface[len(stem.surface) // 2 + 1 :]
            pieces[pieces.index(stem)] = Piece(mixed, mixed)
        yield pieces
