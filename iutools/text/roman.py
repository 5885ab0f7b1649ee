"""Which words in Latin letters are Inuktitut, and their ICI spelling."""

import re
from collections.abc import Iterator
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from iutools.text.addresses import ADDRESS
from iutools.text.languages import FOLDER, get_language
from iutools.text.syllabics import SYLLABICS


class Verdict(IntEnum):
    """Summed over a line, these say whether it is Inuktitut, which settles its unsure words."""

    FOREIGN = -1
    UNSURE = 0
    INUKTITUT = 1


class RomanWord(NamedTuple):
    start: int
    end: int
    verdict: Verdict
    spelling: str
    """In lower case, with variants such as `&` and `lh` folded."""
    is_suffix: bool
    """It is written onto a number or a hyphen, so it may be an ending."""


HYPHENS = ("-", "‐", "‑", "−")
VARIANTS: dict[str, str] = get_language("iu").roman["variants"]
VARIANT = re.compile("|".join(VARIANTS), re.IGNORECASE)
_LOWER_CASE_VARIANT = re.compile(VARIANT.pattern)

_LETTER = rf"(?:[^\W\d_ʼ{SYLLABICS}]|[\u0300-\u036f])"
# Digits between letters mark a code (H1N1) or text in a legacy font (wk4tg5).
_WORD = re.compile(
    rf"{ADDRESS}|(?P<word>(?:(?<=[0-9]-)&)?{_LETTER}+(?:(?:[&'’ʼ]+|\d+){_LETTER}+)*\d*)"
)
_CONSONANT = "(?:nng|ng|[ptkqgmnsljvrłh'’ʼ])"
_ALPHABET = re.compile("(?:[aiuptkqgmnsljvrł'’ʼ]++|h(?=[aiu])|b(?=[ljvr]))+")
_SYLLABLES = f"[aiu]++(?:(?:b|{_CONSONANT})?{_CONSONANT}[aiu]++)*+"
_SHAPE = re.compile(f"(?P<onset>{_CONSONANT}{{0,2}}){_SYLLABLES}(?P<final>{_CONSONANT}?)")
UNLIKE_ENGLISH = re.compile("aa|ii|uu|q(?!u)|qq|[łɬ]|jj|kk|nng")
_LIKE_ENGLISH = re.compile("(?<!l)h|b|rk")
_PLAIN_WORD = re.compile(f"(?!.*(?:{VARIANT.pattern}))[aiuptkqgmnsljvrł]{{11,}}(?<=[aiutkq])")


@cache
def lookalikes() -> frozenset[str]:
    lines = (FOLDER / "iu-lookalikes.txt").read_text("utf-8").split("\n")
    return frozenset(word for line in lines for word in line.partition("#")[0].split())


def fold_variants(word: str) -> str:
    """Write the ICI spelling, keeping capitals."""

    def fold(match: re.Match[str]) -> str:
        letters = VARIANTS.get(match[0].lower(), match[0])
        if word.isupper():
            return letters.upper()
        return letters.capitalize() if match[0][0].isupper() else letters

    return VARIANT.sub(fold, word)


def roman_words(text: str) -> Iterator[RomanWord]:
    """Every word in letters other than syllabics, outside addresses. A hyphen divides words."""
    for match in _WORD.finditer(text):
        if word := match["word"]:
            before = text[max(match.start() - 2, 0) : match.start()]
            hyphenated = before.endswith(HYPHENS)
            after_number = before[: len(before) - hyphenated][-1:].isdigit()
            is_suffix = word.islower() and (after_number or hyphenated)
            spelling = fold_variants(word.lower())
            verdict = judge(word, spelling, is_suffix, after_number and hyphenated)
            yield RomanWord(*match.span(), verdict, spelling, is_suffix)


def is_spellable(spelling: str) -> bool:
    """Whether ICI roman has all of a lower-case word's letters."""
    return bool(_ALPHABET.fullmatch(spelling))


def is_plainly_inuktitut(token: str) -> bool:
    """A quick way to `judge`'s verdict on most tokens: one long word in small ICI letters."""
    return bool(_PLAIN_WORD.fullmatch(token)) and token not in lookalikes()


def judge(
    word: str, spelling: str, is_suffix: bool = False, inflects_number: bool = False
) -> Verdict:
    if not _ALPHABET.fullmatch(spelling) or _LOWER_CASE_VARIANT.search(spelling):
        return Verdict.FOREIGN
    lowered = word.lower()
    if len(word) == 1 or lowered in lookalikes():
        return Verdict.UNSURE if inflects_number and word.islower() else Verdict.FOREIGN
    # Some write the letter ᕼ as a capital anywhere in a word.
    plain_case = word == lowered or word[1:].replace("H", "h").islower()
    if not (plain_case or (word.isupper() and len(word) > 4)):
        return Verdict.FOREIGN
    unlike_english = (len(word) > 10 and lowered[-1] in "aiutkq") or UNLIKE_ENGLISH.search(lowered)
    if unlike_english and (len(word) > 4 or _SHAPE.fullmatch(spelling)):
        return Verdict.INUKTITUT
    shape = _SHAPE.fullmatch(spelling)
    if not shape or shape["final"] == "ng":
        return Verdict.FOREIGN
    onset = shape["onset"].replace("ng", "n")
    if len(onset) > 1 and not (is_suffix and onset[0] == onset[1]):
        return Verdict.FOREIGN
    if shape["final"] in ("", "p", "t", "k", "q") and not _LIKE_ENGLISH.search(lowered):
        return Verdict.INUKTITUT
    # Loans and dialects end in other consonants, and so do English words and names.
    return Verdict.UNSURE if word[0].islower() else Verdict.FOREIGN
