"""The Inuktitut morphology as a segmenter, and as the way back from deep morphemes."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from iutools.models import Model
from iutools.morphology.analyzer import Analyzer
from iutools.morphology.model import Morphology, load_morphology
from iutools.morphology.morpheme import GUESSED, LEARNED
from iutools.morphology.notation import Reading
from iutools.segmenters.pieces import JOINER, JOINT, escape, join_pieces
from iutools.segmenters.readings import NOTATIONS
from iutools.segmenters.trees import flatten_trees, tree_writer
from iutools.text.syllabics import syllabary
from iutools.text.words import WordMapper

if TYPE_CHECKING:
    from iutools.morphology.deep import Speller

# Stands for the joiner inside a token: text has no lone surrogate, since it is read strictly.
_BOND = "\ud800"
_UNLISTED = re.compile(f"/[{GUESSED}{LEARNED}]")


class MorphologySegmenter:
    """It reads either script, and writes roman."""

    def __init__(
        self, model: Model, lexicons: Sequence[Path] = (), *, dictionary_only: bool = False
    ) -> None:
        self.model, self._morphology = model, load_morphology(model, lexicons)
        self._analyzer, self._dictionary_only = Analyzer(self._morphology), dictionary_only

    def _read_roman(self, tokens: Sequence[str]) -> list[Reading]:
        readings = self._analyzer.read(tokens)
        if not self._dictionary_only:
            return readings
        return [
            [token]
            if any(isinstance(p, list) and _UNLISTED.search(p[0].id) for p in reading)
            else reading
            for token, reading in zip(tokens, readings, strict=True)
        ]

    def read(self, tokens: Sequence[str]) -> list[Reading]:
        return self._read_roman(list(map(syllabary().to_roman, tokens)))

    def split(self, tokens: Sequence[str]) -> list[list[str]]:
        return [NOTATIONS["surface"](reading).split(JOINER) for reading in self.read(tokens)]

    def text_filter(self, to: str = "surface") -> Callable[[str], str]:
        write, read = NOTATIONS.get(to) or tree_writer(to, self._morphology), self._read_roman
        segment = WordMapper(lambda tokens: map(write, read(list(map(escape, tokens)))))
        return lambda text: segment(syllabary().to_roman(text))


def surface_filter(
    morphology: Morphology, *, all_spellings: bool = False, speller: "Speller | None" = None
) -> Callable[[str], str]:
    """A function from text in deep morphemes, in any notation, to roman words."""
    from iutools.morphology.deep import DeepToSurface

    generate = DeepToSurface(morphology, all_spellings=all_spellings, speller=speller)

    def write(tokens: Sequence[str]) -> list[str]:
        pieces = [
            syllabary().to_roman(t.rstrip(_BOND)) if "+" in t else t.rstrip(_BOND) for t in tokens
        ]
        return list(map(join_pieces, generate([token.split(_BOND) for token in pieces])))

    words = WordMapper(write)
    return lambda text: words(JOINT.sub(_BOND, flatten_trees(text)))
