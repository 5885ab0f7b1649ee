"""The grammar as a table of arcs: every way of writing every morpheme after every kind of stem.

A morpheme's last consonant is shaped by the morpheme after it, so it is left off its own arc and
begins the next one, as that arc's tail: inuk+mut is `inu`, `ngmu`, `t$`.
"""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

FINALS = ("V", "t", "k", "q", "p", "clipped")
"""How a stem can end. An arc's `exit` is an index into this."""
FINAL_LETTERS = ("", "t", "k", "q", "p", "")
"""The consonant that each of `FINALS` leaves to the next arc."""
VOWEL, CLIPPED = 0, 5
START = 2 * len(FINALS)
"""The `entry` of a root. An affix's is `entry_of` the stem before it."""

UNUSUAL = 3.5
"""The prior of an unusual seam. Standard and common dialect spellings cost less."""

# Conditions on an arc, as bits
ECHOES = 1
"""Its first letter must repeat the vowel before it."""
NO_TAIL = 2
"""It cannot follow an empty arc, whose morpheme would then have no letter at all."""
MOVES_I = 4
"""It adds or drops an i, so it cannot follow a morpheme that has forms both with and without one:
-uti-mik and -ut-it, never -ut-imik or -uti-t."""
RESPELLS_SEAM = 8
"""It cannot follow a guessed root, whose spelling is taken as it stands."""

ALPHABET = "_$#aiuptkqgmnsljvrłhb'"
"""Arcs and words are stored as bytes, one for each letter. `$` ends a word, and `#` is a name."""
_ENCODING = "iso8859_2"

Array = NDArray[Any]


def entry_of(final: Any, two_vowels: Any) -> Any:
    return 2 * final + two_vowels


def encode(texts: Iterable[str]) -> Array:
    """Fixed-width byte strings. Any character outside the encoding matches nothing."""
    return np.array("\n".join(texts).encode(_ENCODING, "replace").split(b"\n"))


def decode(text: bytes) -> str:
    return text.decode(_ENCODING)


_CODES = np.zeros(256, np.uint8)
_CODES[list(ALPHABET.encode(_ENCODING))] = range(len(ALPHABET))


def letter_codes(texts: Array) -> Array:
    """[len(texts), width]: indexes into `ALPHABET`, padded with 0."""
    return _CODES[texts.view(np.uint8).reshape(len(texts), texts.itemsize)]


@dataclass(frozen=True)
class Arcs:
    """Parallel arrays, one row an arc."""

    text: Array
    morpheme: Array
    entry: Array
    exit: Array
    tail: Array
    """How many letters of `text` belong to the morpheme before."""
    needs: Array
    forbids: Array
    """Conditions on this arc, and those that the next arc cannot meet after it."""
    slips: Array
    prior: Array
    """The cost that the grammar's tables give it."""
    rules: Array
    seam: Array
    spelling: Array
    """Hashes of the spelling rules used, of the seam and of the rest: arcs share statistics so."""
    cost: Array
    """The negative log probability of this spelling; for a root, and of the root."""

    def columns(self) -> dict[str, Array]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def select(self, rows: Array) -> Self:
        return type(self)(**{name: column[rows] for name, column in self.columns().items()})

    def extend(self, other: Self) -> Self:
        both = zip(self.columns().items(), other.columns().values(), strict=True)
        return type(self)(**{name: np.concatenate([a, b]) for (name, a), b in both})

    @property
    def group(self) -> Array:
        """Arcs with the same number are the choices for one morpheme after one kind of stem."""
        return self.morpheme.astype(np.int64) * (START + 1) + self.entry

    def __len__(self) -> int:
        return len(self.morpheme)


def ranges(starts: Array, counts: Array) -> tuple[Array, Array]:
    """Flatten ranges: for each item, which range it is from, and its own number."""
    owners = np.repeat(np.arange(len(counts)), counts)
    return owners, np.arange(len(owners)) + (starts - np.cumsum(counts) + counts)[owners]
