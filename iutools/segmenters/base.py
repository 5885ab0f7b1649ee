"""What every segmentation method provides, and what all of them share."""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any, Self

from iutools.segmenters.pieces import JOINER, escape
from iutools.text.addresses import find_address
from iutools.text.words import WordMapper

MAX_WORD_LETTERS = 500


class Segmenter(ABC):
    """A method cuts lower-case words; this class applies that to text as people write it."""

    @classmethod
    @abstractmethod
    def train(cls, counts: Mapping[str, int], settings: Mapping[str, Any]) -> Self:
        """Learn from the counts of lower-case words."""

    @classmethod
    @abstractmethod
    def load(cls, folder: Path) -> Self: ...

    @abstractmethod
    def save(self, folder: Path) -> None: ...

    @abstractmethod
    def cut(self, words: Sequence[str]) -> list[list[str]]:
        """The pieces of each lower-case word, which must join to give it."""

    def split(self, words: Sequence[str]) -> list[list[str]]:
        """The pieces of any words. Numbers and addresses stay whole, and capitals stay."""
        cuttable = [word for word in words if is_cuttable(word)]
        pieces = dict(zip(cuttable, self.cut(list(map(lower_case, cuttable))), strict=True))
        return [recut(word, pieces[word]) if word in pieces else [word] for word in words]

    def text_filter(self) -> Callable[[str], str]:
        """A function from text to text in pieces, which keeps white space as it is."""
        return WordMapper(lambda words: map(JOINER.join, self.split(list(map(escape, words)))))


def is_cuttable(word: str) -> bool:
    if len(word) > MAX_WORD_LETTERS:
        return False
    return word.isalpha() or bool(re.search(r"[^\W\d]", word) and not find_address(word))


def lower_case(word: str) -> str:
    """`str.lower`, but letter for letter: İ would become two characters."""
    return word.replace("İ", "i").lower()


def recut(word: str, pieces: list[str]) -> list[str]:
    """Cut `word` where its lower-case form was cut, but never before a combining mark."""
    if word.isalpha() and word.islower():
        return pieces
    ends = accumulate(map(len, pieces[:-1]))
    cuts = [end for end in ends if not unicodedata.category(word[end]).startswith("M")]
    return [word[start:end] for start, end in pairwise([0, *cuts, len(word)])]
