"""A stored segmenter, applied to text as people write it."""

from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from typing import Protocol

from iutools.errors import UserError
from iutools.models import Model, read_json
from iutools.morphology.notation import Piece, Reading
from iutools.segmenters.base import Labeller, Segmenter
from iutools.segmenters.letters import Letters, lower_case
from iutools.segmenters.pieces import JOINER, escape
from iutools.segmenters.readings import NOTATIONS
from iutools.text.words import WordMapper

LETTERS = "letters.json"


class TextSegmenter(Protocol):
    model: Model

    def split(self, tokens: Sequence[str]) -> list[list[str]]:
        """The pieces of each token."""

    def read(self, tokens: Sequence[str]) -> list[Reading]:
        """Each token's words, as morphemes, and the text around them."""

    def text_filter(self, to: str = "surface") -> Callable[[str], str]:
        """A function from text to text in pieces, which keeps white space as it is."""


class StoredSegmenter:
    def __init__(self, model: Model, kind: type[Segmenter]) -> None:
        self.model, self.method = model, kind(model.folder)
        self._letters = Letters(**read_json(model.folder / LETTERS)) if kind.finds_morphs else None

    def split(self, tokens: Sequence[str]) -> list[list[str]]:
        if not self._letters:
            return self.method.split(tokens)
        divided, words = self._divide(self._letters, tokens)
        found = dict(zip(words, self.method.split(words), strict=True))
        return [
            [
                piece
                for n, part in enumerate(parts)
                if part
                for piece in (found[part] if n % 2 else [part])
            ]
            for parts in divided
        ]

    def read(self, tokens: Sequence[str]) -> list[Reading]:
        if not (self._letters and isinstance(self.method, Labeller)):
            return [[[Piece(piece, piece) for piece in pieces]] for pieces in self.split(tokens)]
        divided, words = self._divide(self._letters, tokens)
        labelled = self.method.label(list(map(lower_case, words)))
        found = dict(zip(words, map(_as_written, words, labelled), strict=True))
        return [
            [found[part] if n % 2 else part for n, part in enumerate(parts) if part]
            for parts in divided
        ]

    @staticmethod
    def _divide(letters: Letters, tokens: Sequence[str]) -> tuple[list[list[str]], list[str]]:
        divided = list(map(letters.divide, tokens))
        return divided, list(dict.fromkeys(word for parts in divided for word in parts[1::2]))

    def text_filter(self, to: str = "surface") -> Callable[[str], str]:
        if to == "surface":
            return WordMapper(
                lambda tokens: map(JOINER.join, self.split(list(map(escape, tokens))))
            )
        if not isinstance(self.method, Labeller) or to not in NOTATIONS:
            name = self.model.settings["method"]
            given = "no trees" if isinstance(self.method, Labeller) else "surface pieces"
            raise UserError(f"{self.model.folder} is a {name} model: it gives {given}")
        return WordMapper(lambda tokens: map(NOTATIONS[to], self.read(list(map(escape, tokens)))))


def _as_written(word: str, pieces: Sequence[Piece]) -> list[Piece]:
    edges = pairwise(accumulate((len(piece.surface) for piece in pieces), initial=0))
    return [Piece(word[start:end], p.id) for (start, end), p in zip(edges, pieces, strict=True)]
