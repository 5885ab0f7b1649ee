"""Carrying numbers, addresses and foreign names across a translation exactly.

Each is swapped for a placeholder, which the model learns to copy, and is put back afterwards.
"""

import re
from collections.abc import Callable, Container, Iterable, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from iutools.text.addresses import find_address
from iutools.text.languages import Language
from iutools.text.roman import Verdict, roman_words

PLACEHOLDERS = tuple(f"⟦{number}⟧" for number in range(1, 9))
GLUE = "￭"
"""Begins a token that is written onto the one before, as the ending of `2019-mi` is."""

LETTERS = re.compile(r"[^\W\d_]+")

_MAX_LETTERS = 100
_RESERVED = re.compile(f"[⟦⟧{GLUE}<>@]")
_LEADER = re.compile(r"[\W_]{4,}")
_NUMBER_AND_ENDING = re.compile(r"(.*\d)([-‐‑−]?[^\W\d]+(?:-[^\W\d]+)*)")


class Masked(NamedTuple):
    tokens: list[str]
    carried: dict[str, str]
    """The text that each placeholder stands for."""


class Carrier:
    """Decides what is carried out of one language."""

    def __init__(self, language: Language, alphabet: Container[str] | None = None) -> None:
        """A token with a character outside `alphabet` is one that the model cannot read."""
        self._language, self._alphabet = language, alphabet
        self._divide: Callable[[str], tuple[str, str]] = lru_cache(1 << 16)(self._divide_token)

    def units(self, tokens: Iterable[str], names: Container[str] = ()) -> list[tuple[str, bool]]:
        """Tokens, each with whether to carry it, as `names` are. Words in a row become one unit."""
        units: list[tuple[str, bool]] = []
        for token in tokens:
            head, rest = (token, "") if token in names else self._divide(token)
            if head:
                units.append((head, True))
            if rest:
                units.append((GLUE + rest if head else rest, False))
        merged: list[tuple[str, bool]] = []
        for is_name, group in groupby(units, lambda unit: unit[1] and unit[0][0].isalpha()):
            run = list(group)
            merged += [(" ".join(text for text, _ in run), True)] if is_name else run
        return merged

    def _divide_token(self, token: str) -> tuple[str, str]:
        """The part to carry, and the part to translate."""
        if len(token) > _MAX_LETTERS or _RESERVED.search(token) or find_address(token):
            return token, ""
        head = self._head(token)
        rest = token[len(head) :]
        if self._alphabet is not None and not all(c in self._alphabet for c in rest.lower()):
            return token, ""
        return head, rest

    def _head(self, token: str) -> str:
        if number := _NUMBER_AND_ENDING.fullmatch(token):
            return number[1]
        if any(map(str.isdigit, token)) or _LEADER.fullmatch(token):
            return token
        if self._language.syllabary:
            foreign = [word.end for word in roman_words(token) if word.verdict == Verdict.FOREIGN]
            return token[: max(foreign, default=0)]
        return ""


def mask(units: Sequence[tuple[str, bool]]) -> Masked:
    """Swap each carried unit, of which there may be as many as `PLACEHOLDERS`, for one of them."""
    masked, free = Masked([], {}), iter(PLACEHOLDERS)
    for text, carried in units:
        if carried:
            masked.carried[placeholder := next(free)] = text
        masked.tokens.append(placeholder if carried else text)
    return masked


def mask_pair(
    source: Sequence[tuple[str, bool]], target: Sequence[tuple[str, bool]], first: int
) -> tuple[list[str], list[str]] | None:
    """Mask what both sides of a training pair share; None if that leaves a reserved character.

    Numbering from `first` rather than from 1 gives every placeholder the same practice.
    """
    free = [*PLACEHOLDERS[first:], *PLACEHOLDERS[:first]]
    source_tokens: list[str] = []
    target_tokens = [word for text, _ in target for word in text.lower().split(" ")]
    for text, carried in source:
        words = text.lower().split(" ")
        starts = range(len(target_tokens)) if carried and free else ()
        start = next((at for at in starts if target_tokens[at : at + len(words)] == words), None)
        if start is not None:
            target_tokens[start : start + len(words)] = words = [free.pop(0)]
        source_tokens += words
    plain = (t.lstrip(GLUE) for t in source_tokens + target_tokens if t not in PLACEHOLDERS)
    return None if _RESERVED.search("".join(plain)) else (source_tokens, target_tokens)


def has_words(tokens: Sequence[str]) -> bool:
    return any(map(LETTERS.search, tokens))


def faults(tokens: Sequence[str], carried: Container[str]) -> int:
    """How many placeholders a translation has lost, repeated or invented."""
    return sum(abs(tokens.count(name) - (name in carried)) for name in PLACEHOLDERS)


def complete(tokens: Sequence[str], carried: dict[str, str]) -> list[str]:
    """Make each placeholder occur once: one that was lost goes before the closing punctuation."""
    lost, kept, dropped = dict(carried), [], False
    for token in tokens:
        if token in PLACEHOLDERS:
            dropped = lost.pop(token, None) is None
        elif not token.startswith(GLUE):
            dropped = False
        if not dropped:
            kept.append(token)
    end = len(kept) - (kept[-1:] in (["."], ["?"], ["!"]))
    return [*kept[:end], *lost, *kept[end:]]
