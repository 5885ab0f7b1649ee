"""Finding the words that a model should cut, among punctuation, numbers, addresses and names."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, Self

from iutools.text.addresses import find_address
from iutools.text.words import has_letter

if TYPE_CHECKING:
    import regex

MAX_WORD_LETTERS = 500
# In raw text, a pair of letters that fewer of the words have is a foreigner's.
_NATIVE_SHARE = 1 / 2000
# A few hundred words miss some native pairs, so one strange pair does not make a name.
_STRANGE_PAIRS = 2
_APOSTROPHES = "'’ʼ"


@dataclass(frozen=True)
class Letters:
    extra: str
    """Characters that are letters here, though not in Unicode: `+`, `'`, digits."""
    pairs: Sequence[str]
    """The letters that follow each other in the language. A space is the word's edge."""

    @classmethod
    def learn(cls, tokens: Mapping[str, int], annotated: Sequence[str]) -> Self:
        extra = "".join(sorted(c for c in set("".join(annotated)) if not c.isalpha()))
        found = cls(extra, ())._word.findall(" ".join(tokens))
        # Capitalised words may be names, unless the text has no others.
        plain = {word for word in found if word == word.lower()} or set(map(lower_case, found))
        counts = Counter(pair for word in plain for pair in set(_pairs(word)))
        pairs = {pair for pair, count in counts.items() if count >= _NATIVE_SHARE * len(plain)}
        return cls(extra, sorted(pairs.union(*map(_pairs, annotated))))

    @cached_property
    def _word(self) -> "regex.Pattern[str]":
        import regex

        letter = rf"[\p{{L}}\p{{M}}\p{{N}}\p{{Cf}}{regex.escape(self.extra)}]"
        return regex.compile(rf"{letter}+(?:[{_APOSTROPHES}]{letter}+)*")

    @cached_property
    def _native(self) -> frozenset[str]:
        return frozenset(self.pairs)

    def divide(self, token: str) -> list[str]:
        """The text before the first word to cut, that word, the text after it, and so on."""
        if token.isalpha() and token.islower() and len(token) <= MAX_WORD_LETTERS:
            return ["", token, ""]
        if not is_cuttable(token):
            return [token]
        words = (match for match in self._word.finditer(token) if self._is_word(match[0]))
        edges = [0, *(edge for match in words for edge in match.span()), len(token)]
        return [token[start:end] for start, end in pairwise(edges)]

    def _is_word(self, text: str) -> bool:
        if not has_letter(text) or any(c.isdigit() and c not in self.extra for c in text):
            return False
        lower = lower_case(text)
        if text == lower:
            return True
        # McLean has a capital that neither a sentence's start nor a heading would give it.
        if any(one.islower() and other.isupper() for one, other in pairwise(text)):
            return False
        strange = sum(pair not in self._native for pair in _pairs(lower))
        return strange < _STRANGE_PAIRS


def _pairs(word: str) -> Iterable[str]:
    return map("".join, pairwise(f" {word} "))


def is_cuttable(token: str) -> bool:
    if len(token) > MAX_WORD_LETTERS:
        return False
    return token.isalpha() or bool(re.search(r"[^\W\d]", token) and not find_address(token))


def lower_case(word: str) -> str:
    """`str.lower`, but letter for letter: İ would become two characters."""
    return word.replace("İ", "i").lower()


def recut(word: str, pieces: list[str]) -> list[str]:
    """Cut `word` where its lower-case form was cut, but never before a combining mark."""
    if word.isalpha() and word.islower():
        return pieces
    ends = accumulate(map(len, pieces[:-1]))
    return cut_at(word, [end for end in ends if unicodedata.category(word[end])[0] != "M"])


def cut_at(word: str, cuts: Iterable[int]) -> list[str]:
    return [word[start:end] for start, end in pairwise([0, *cuts, len(word)])]


def cuts_of(pieces: Iterable[str]) -> list[int]:
    """The inverse of `cut_at`. Empty pieces add no cut."""
    return list(accumulate(filter(None, map(len, pieces))))[:-1]
