"""What the speller needs to know of a language."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from iutools.spelling.edits import Changes, Letters, finger_slips, short_spans

MAX_LETTERS = 80
_DOUBLING = 5.0
_RUN = re.compile(r"(\w)\1*")


class Verdict(NamedTuple):
    cost: float
    """The negative log probability of the word as a correct one; infinite if it cannot be."""
    is_word: bool
    """It is well formed. One that is not, but has a finite cost, may be a name or a loan."""
    is_respelled: bool = False
    """It is well formed by some dialect's rule."""


class Word(NamedTuple):
    start: int
    end: int
    key: str
    """As the judge reads it."""
    may_be_foreign: bool = False


class Judge(ABC):
    letters: Letters

    @abstractmethod
    def words(self, token: str) -> list[Word]:
        """The parts of a token that are to be checked."""

    @abstractmethod
    def judge(self, keys: Sequence[str]) -> list[Verdict]: ...

    def write(self, key: str, typed: str) -> str:
        """A correction, in the script of the word that it is for."""
        return key

    def usual_spellings(self, keys: Sequence[str]) -> dict[str, str]:
        """Of respelled words, today's usual spelling, where that is another."""
        return {}

    def is_regional(self, key: str, correction: str) -> bool:
        """Whether what is an error here is another region's standard, and so is not to be fixed."""
        return False

    def odd_letters(self, typed: str) -> str | None:
        """The word in the usual letters, if it has others that are read as those."""
        return None

    def habit_spans(self, key: str) -> Iterator[tuple[int, str]]:
        return ((run.start(), run[0]) for run in _RUN.finditer(key))

    def habits(self, span: str) -> Changes:
        """The mistakes that writers of the language often make."""
        return {span[0] * size: _DOUBLING for size in (1, 2)}

    def typo_spans(self, key: str) -> Iterator[tuple[int, str]]:
        return short_spans(key)

    def typos(self, span: str) -> Changes:
        return finger_slips(span, self.letters.alphabet)
