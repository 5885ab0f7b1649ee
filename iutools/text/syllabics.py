"""Letter-by-letter conversion between ICI syllabics and roman, built from the chart."""

import re
from collections.abc import Callable
from functools import cache, lru_cache, partial

from iutools.text.languages import get_language

SYLLABICS = "\u1401-\u166c\u166f-\u167f\u18b0-\u18f5\U00011ab0-\U00011abf"
"""Every syllabic letter, as the inside of a regular expression's character class."""

_VOWELS = ("i", "ii", "u", "uu", "a", "aa")
_FINAL = ""


class Syllabary:
    def __init__(self) -> None:
        language = get_language("iu")
        cells = {
            (consonant, vowel): letter
            for consonant, row in language.syllabary.items()
            for vowel, letter in zip((*_VOWELS, _FINAL, "ai"), row.split(), strict=True)
            if letter != "-"
        }
        romans = {letter: consonant + vowel for (consonant, vowel), letter in cells.items()}
        # str.translate indexes a list faster than a dictionary.
        self._romans = [romans.get(chr(code), code) for code in range(ord(max(romans)) + 1)]

        self._syllables = {c + v: letter for (c, v), letter in cells.items() if v != "ai"}
        self._syllables |= {"qq" + v: cells["q", _FINAL] + cells["k", v] for v in _VOWELS}
        # Classes of letters match several times faster than a list of every syllable does.
        onsets = "".join(c for c, v in cells if len(c) == 1 and v == "a")
        self._syllable = re.compile(f"(?s)(?:nng|ng|qq|[{onsets}])?(?:aa?|ii?|uu?)|nng|ng|.")

        ai_series = {letter: c + v for (c, v), letter in cells.items() if v == "ai"}
        self._joined_ai = {self.from_roman(roman): letter for letter, roman in ai_series.items()}
        respelled = ai_series | language.syllabics["read_as"]
        self._respellings = {letter: self.from_roman(text) for letter, text in respelled.items()}
        self._long = {letter: cells[c, v * 2] for (c, v), letter in cells.items() if len(v) == 1}
        self._dots: str = language.syllabics["length_dots"]
        self.unknown_letter = re.compile(f"[{SYLLABICS}](?<![{''.join([*romans, *respelled])}])")
        self._unusual = re.compile(f"[{''.join(respelled)}{self._dots}]")

        merges = {
            cells[final, _FINAL] + cells[row, v]: cells[merged, v]
            for final, row, merged in language.syllabics["merges"]
            for v in (*_VOWELS, _FINAL)
        }
        # qq is written with the k row, and has to be read with the q row.
        written = {cells["q", _FINAL] + cells["q", v]: self._syllables["qq" + v] for v in _VOWELS}
        self._merge_as_written = _merger(merges | written)
        self._merge_as_read = _merger(merges | {k: q for q, k in written.items()})

    def normalize(self, text: str) -> str:
        """One spelling for each look-alike."""
        return self._merge_as_written(self._respell(text))

    def to_roman(self, text: str) -> str:
        return self._merge_as_read(self._respell(text)).translate(self._romans)

    def from_roman(self, word: str) -> str:
        """Convert a lower-case word in ICI spelling, whether or not it is Inuktitut."""
        parts = self._syllable.findall(word)
        return "".join(map(self._syllables.get, parts, parts))

    def join_ai(self, text: str) -> str:
        """Write `ai` as one letter, as Nunavik does."""
        return re.sub("|".join(self._joined_ai), lambda match: self._joined_ai[match[0]], text)

    def _respell(self, text: str) -> str:
        if self._unusual.search(text):
            text = self._unusual.sub(lambda match: self._respellings.get(match[0], match[0]), text)
            short, dot = f"([{''.join(self._long)}])", f"[{self._dots}]+"
            # Keyboards put the dot after its letter, and legacy fonts before it.
            for pattern in (short + dot, f"(?<![^\\W{SYLLABICS}])(?<![{self._dots}]){dot}{short}"):
                text = re.sub(pattern, lambda match: self._long[match[1]], text)
        if "H" in text:
            text = re.sub(f"H(?<![A-Za-z]H)(?=[{SYLLABICS}])", "ᕼ", text)
        if "ᕼ" in text:
            text = re.sub(f"ᕼ(?<![{SYLLABICS}]ᕼ)(?=[A-Za-z])", "H", text)
        return text


def _merger(merges: dict[str, str]) -> Callable[[str], str]:
    """Rewrite pairs of letters until no pair is left, in one pass over the text."""

    @lru_cache(maxsize=4096)
    def merge(cluster: str) -> str:
        letters: list[str] = []
        for letter in cluster:
            while letters and (merged := merges.get(letters[-1] + letter)):
                letters.pop()
                letter = merged
            letters += letter
        return "".join(letters)

    firsts = "".join({pair[0] for pair in merges})
    members = "".join({letter for pair in merges for letter in pair})
    cluster = re.compile(f"[{firsts}][{members}]+")
    return partial(cluster.sub, lambda match: merge(match[0]))


@cache
def syllabary() -> Syllabary:
    return Syllabary()
