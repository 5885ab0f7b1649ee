"""The preprocessing that a translator is trained with, and that its folder records."""

from collections.abc import Container, Iterable, Sequence
from functools import lru_cache

from iutools.segmenters.bpe import BytePairs
from iutools.segmenters.pieces import MARKER, mark
from iutools.text.languages import get_language
from iutools.text.normalize import normalizer
from iutools.text.tokenize import tokenizer
from iutools.translation.carry import PLACEHOLDERS

STEPS = ["normalize", "tokenize", "carry", "lowercase", "bpe"]
NETWORK = "ctranslate2"
CASE_FORMS = "case-forms.txt"


class Side:
    """One language of a pair: plain text to tokens."""

    def __init__(self, code: str) -> None:
        self.language = get_language(code)
        self.tokenizer = tokenizer(code)
        self._normalize = normalizer(code)

    def tokens(self, line: str) -> list[str]:
        return self.tokenizer.split(self._normalize(line))


class PieceEncoder:
    """Tokens to the pieces that a network reads."""

    def __init__(self, bpe: BytePairs, vocabulary: Container[str] | None = None) -> None:
        self._bpe, self._vocabulary = bpe, vocabulary
        self.pieces = lru_cache(1 << 17)(self._pieces)

    def encode(self, tokens: Iterable[str]) -> list[str]:
        return [piece for token in tokens for piece in self.pieces(token)]

    def _pieces(self, token: str) -> Sequence[str]:
        if token in PLACEHOLDERS:
            return [token]
        pieces = mark(self._bpe.cut([token.lower()])[0])
        return [part for piece in pieces for part in self._known_parts(piece)]

    def _known_parts(self, piece: str) -> list[str]:
        """BPE can give a piece that was merged away everywhere in training; cut that further."""
        letters = piece.removesuffix(MARKER)
        if self._vocabulary is None or piece in self._vocabulary or len(letters) == 1:
            return [piece]
        sizes = range(len(letters) - 1, 0, -1)
        size = next((size for size in sizes if letters[:size] + MARKER in self._vocabulary), 1)
        return [letters[:size] + MARKER, *self._known_parts(piece[size:])]
