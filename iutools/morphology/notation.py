"""Analyses, and the notations that they are read and written in."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from iutools.morphology.morpheme import GUESSED, ROOT_KINDS
from iutools.text.addresses import find_address
from iutools.text.roman import HYPHENS, fold_variants, is_spellable

# The surface of a foreign stem may hold a colon (1:30-mi), but then it is the same as its form.
_PIECE = re.compile(r"\{(?:([^{}\s]{1,100}?):(?=\1/\?)|([^{}:\s]*):)([^{}\s]*/[^{}/\s]+)\}")
_KINDS = "|".join([*sorted(ROOT_KINDS), "[nv]{2}", "q"])
# Only a guessed stem may have digits, or 2018/19a would be a morpheme.
_ID = re.compile(
    rf"(?:[^\W\d]|&)(?:[^\W\d]|[&'-])*/(?:\d+(?:{_KINDS})|(?:t[nv]|[rt]?[ap]d)-[a-z0-9-]+)|.+/\?[nv]"
)
# Punctuation that a person leaves around iglu+mut or iglu/1n+mut/tn-dat-s.
_TYPED = re.compile(r"([^\w&]*+)(.*[\w&])(\W*)")


class Piece(NamedTuple):
    surface: str
    id: str
    gloss: str = ""

    @property
    def is_guessed(self) -> bool:
        return self.id.endswith((f"/{GUESSED}n", f"/{GUESSED}v"))


Reading = list[list[Piece] | str]
"""A token: its words, and the text around them."""


class Analysis(NamedTuple):
    pieces: Sequence[Piece]
    probability: float
    """Among the analyses that the search found for the word."""

    def __str__(self) -> str:
        return format_analysis(self.pieces)


def format_analysis(pieces: Iterable[Piece]) -> str:
    """Uqailaut's notation: `{iglu:iglu/1n}{mut:mut/tn-dat-s}`."""
    return "".join([f"{{{piece.surface}:{piece.id}}}" for piece in pieces])


def parse_analysis(text: str) -> list[Piece] | None:
    """The inverse of `format_analysis`; None if the text is anything else."""
    if not text or _PIECE.sub("", text):
        return None
    return [Piece(name or surface, piece_id) for name, surface, piece_id in _PIECE.findall(text)]


class Literal(str):
    """Text among deep morphemes that is not one, and is copied."""


def split_deep(pieces: Sequence[str]) -> list[str]:
    """The ids, bare forms and `Literal`s in a token's pieces, in any of the deep notations."""
    has_ids = any("/" in piece for piece in pieces)
    # In iglu@@ mut the pieces are forms; beside ids, or alone, such a piece is just text.
    bare_forms = len(pieces) > 1 and not has_ids
    return [item for piece in pieces for item in _split_piece(piece, bare_forms) if item]


@lru_cache(1 << 16)
def _split_piece(piece: str, bare_forms: bool) -> list[str]:
    if len(parts := _PIECE.split(piece)) > 1:
        # The split gives the text before each piece, two kinds of surface, and the id.
        pairs = zip(map(Literal, parts[::4]), [*parts[3::4], ""], strict=True)
        return [item for pair in pairs for item in pair]
    if "+" not in piece and is_id(piece):
        return [piece]
    if typed := _TYPED.fullmatch(piece):
        items = typed[2].split("+")
        is_run = len(items) > 1
        # A foreign stem counts only with its hyphen: Ottawa-+mut.
        native = items[1:] if is_run and items[0].endswith(HYPHENS) else items
        if all(is_id(item) or ((is_run or bare_forms) and _is_form(item)) for item in native):
            return [Literal(typed[1]), *items, Literal(typed[3])]
    return [Literal(piece)]


def is_id(text: str) -> bool:
    return bool(_ID.fullmatch(text)) and not find_address(text)


def _is_form(text: str) -> bool:
    return is_spellable(fold_variants(text.lower()))
