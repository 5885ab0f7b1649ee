"""Dropping the pairs that would teach a translator the wrong thing."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from iutools.corpus.identity import digest, sentence_key
from iutools.text.languages import Language, get_language
from iutools.text.roman import Verdict, roman_words
from iutools.text.syllabics import SYLLABICS

MAX_WORDS = 100
MAX_RATIO = 2.0
REASONS = (
    "empty side",
    "page furniture",
    "too long",
    "length ratio",
    "wrong language",
    "duplicate",
)

_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_FURNITURE = re.compile(
    rf"""(?: \. \s? ){{6}} | …\s?…\s?… | _{{6}}                            # leaders and rules
       | ^ \W*+ page \s+ \d+ (?: \s+ of \s+ \d+ )? \W*+ $                  # a page number
       | day \s?,? \s {_MONTH} \s \d\d? \s?,? \s \d{{4}} \s nunavut \s hansard  # a running head
       | nunavut \s hansard \s \w{{3,6}}day \b
    """,
    re.IGNORECASE | re.VERBOSE,
)
_LETTER = re.compile(r"[^\W\d_]")
_WORD = re.compile(r"[^\W\d_]+")
_SYLLABIC_WORD = re.compile(f"[{SYLLABICS}]+")
# Short lines differ by chance: "ii" is "Yes, I do."
_RATIO_SLACK = 15


class Cleaner:
    """Filters pairs, and counts each dropped pair under the first reason that applies."""

    def __init__(
        self,
        languages: Sequence[str],
        max_words: int = MAX_WORDS,
        max_ratio: float = MAX_RATIO,
        *,
        keep_duplicates: bool = False,
    ) -> None:
        """`max_ratio` compares the sides' letters and digits, with Inuktitut counted in roman."""
        self.counts = Counter(dict.fromkeys(("kept", *REASONS), 0))
        self._languages = [get_language(code) for code in languages]
        self._keys = [sentence_key(code) for code in languages]
        self._max_words, self._max_ratio = max_words, max_ratio
        self._keep_duplicates = keep_duplicates
        self._seen: set[bytes] = set()

    def clean(self, pairs: Iterable[tuple[str, ...]]) -> Iterator[tuple[str, ...]]:
        """Kept pairs come out unchanged, and in order."""
        for pair in pairs:
            outcome = self._judge(pair)
            self.counts[outcome] += 1
            if outcome == "kept":
                yield pair

    def _judge(self, pair: tuple[str, ...]) -> str:
        if not all(side.strip() for side in pair):
            return "empty side"
        if any(_FURNITURE.search(side) or not _LETTER.search(side) for side in pair):
            return "page furniture"
        if any(len(side.split()) > self._max_words for side in pair):
            return "too long"
        keys = [key(side) for key, side in zip(self._keys, pair, strict=True)]
        shorter, longer = sorted(len(key) + _RATIO_SLACK for key in keys)
        if longer > self._max_ratio * shorter:
            return "length ratio"
        if (identity := digest("\n".join(keys))) in self._seen:
            return "kept" if self._keep_duplicates else "duplicate"
        if keys[0] == keys[1] or any(map(_is_wrong_language, pair, self._languages)):
            return "wrong language"
        self._seen.add(identity)
        return "kept"


def _is_wrong_language(line: str, language: Language) -> bool:
    votes = [vote for token in line.split() for vote in _votes(token)]
    inuktitut, foreign = votes.count(Verdict.INUKTITUT), votes.count(Verdict.FOREIGN)
    if language.syllabary:
        # An Inuktitut word says as much as several English ones, and names are often left in Latin.
        return foreign > 3 * inuktitut + 1
    if language.common_words:
        common = set(language.common_words.split()) & set(_WORD.findall(line.lower()))
        return not common and (inuktitut > 2 * foreign + 1 or bool(_SYLLABIC_WORD.search(line)))
    return False


@lru_cache(1 << 18)
def _votes(token: str) -> list[Verdict]:
    syllabic = [Verdict.INUKTITUT for _ in _SYLLABIC_WORD.finditer(token)]
    return syllabic + [word.verdict for word in roman_words(token)]
