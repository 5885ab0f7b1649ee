"""Finding the Inuktitut in a token, among punctuation, numbers and foreign words."""

import re
from itertools import accumulate
from typing import NamedTuple

from iutools.morphology.search import MAX_WORD_LETTERS
from iutools.text.roman import (
    VARIANT,
    Verdict,
    fold_variants,
    is_spellable,
    judge,
    lookalikes,
    roman_words,
)

NAME = "#"
"""In a query, stands for the foreign stem that an ending is written onto."""
_APOSTROPHES = str.maketrans("’ʼ", "''")
_LETTER_GROUP = re.compile(f"{VARIANT.pattern}|.", re.IGNORECASE)


class Span(NamedTuple):
    start: int
    end: int
    spelling: str
    """As the search reads it."""
    may_be_ending: bool = False
    looks_foreign: bool = False


def find_spans(token: str) -> list[Span]:
    if len(token) > MAX_WORD_LETTERS or "@" in token:
        return []
    # Most tokens are one plain word.
    if token.isalpha() and token.islower() and judge(token, token) != Verdict.FOREIGN:
        return [Span(0, len(token), token.translate(_APOSTROPHES) if "ʼ" in token else token)]
    return [
        Span(word.start, word.end, word.spelling.translate(_APOSTROPHES), word.is_suffix, foreign)
        for word in roman_words(token)
        if not (foreign := word.verdict == Verdict.FOREIGN)
        or (is_spellable(word.spelling) and word.spelling not in lookalikes())
    ]


def written_offsets(written: str) -> list[int]:
    """Where each letter of the ICI spelling begins in a word written with `lh` or `ngng`."""
    groups = _LETTER_GROUP.findall(written)
    offsets = []
    for group, end in zip(groups, accumulate(map(len, groups)), strict=True):
        letters = len(fold_variants(group))
        offsets += [end - len(group), *range(end - letters + 1, end)]
    return [*offsets, len(written)]
