"""Tensor product representations of morphemes (Smolensky 1990)."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from iutools.lm.ngrams import Array

MAX_LETTERS = 40
MAX_FEATURES = 10
# The features of mut/tn-dat-s are /tn, -dat and -s; those of [Abs][Pl] and of iglu@@ are plain.
_FEATURES = re.compile(r"(?:/\w[^/]*|(?:\[[^\[\]]*\])+|@@)$")
_FEATURE = re.compile(r"\[[^\]]*\]|.[^-]*")
_EMPTY = 0


def decompose(morpheme: str) -> tuple[str, list[str]]:
    """Its letters and its features, which join to give it."""
    start = match.start() if (match := _FEATURES.search(morpheme)) else len(morpheme)
    return morpheme[:start], _FEATURE.findall(morpheme, start)


def fits(morpheme: str) -> bool:
    if len(morpheme) > 10 * MAX_LETTERS:
        return False
    letters, features = decompose(morpheme)
    return len(letters) <= MAX_LETTERS and len(features) <= MAX_FEATURES


@dataclass(frozen=True)
class Binder:
    """The roles are the places of the letters, then the places of the features.

    Roles and fillers are the unit vectors of two spaces. Being orthonormal, they unbind exactly:
    the product of a tensor with a role is that role's row.
    """

    fillers: Sequence[str]
    """The first is empty, and fills the roles that a morpheme does not use."""
    letter_roles: int
    feature_roles: int

    @classmethod
    def covering(cls, morphemes: Iterable[str]) -> Self:
        letters, features = zip(*map(decompose, morphemes), strict=True)
        fillers = sorted({"", *(filler for part in (*letters, *features) for filler in part)})
        return cls(fillers, max(map(len, letters)), max(map(len, features)))

    @property
    def shape(self) -> tuple[int, int]:
        return self.letter_roles + self.feature_roles, len(self.fillers)

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {filler: number for number, filler in enumerate(self.fillers)}

    def assign(self, morphemes: Sequence[str]) -> Array:
        """[morphemes, roles]: each role's filler. What has no role or no filler is left out."""
        table = np.full((len(morphemes), self.shape[0]), _EMPTY, np.int32)
        for row, morpheme in zip(table, morphemes, strict=True):
            letters, features = decompose(morpheme) if fits(morpheme) else (morpheme, [])
            places = row[: self.letter_roles], row[self.letter_roles :]
            for roles, fillers in zip(places, (letters, features), strict=True):
                numbers = [self._numbers.get(filler, _EMPTY) for filler in fillers[: len(roles)]]
                roles[: len(numbers)] = numbers
        return table

    def bind(self, assigned: Array) -> Array:
        """[morphemes, roles, fillers]: the sum of each role's outer product with its filler."""
        return np.equal.outer(assigned, np.arange(len(self.fillers))).astype(np.float32)

    def unbind(self, tensors: Array) -> list[str]:
        """The morphemes that these tensors are nearest to."""
        return ["".join([self.fillers[n] for n in row]) for row in tensors.argmax(axis=2).tolist()]
