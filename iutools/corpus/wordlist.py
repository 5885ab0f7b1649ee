"""A list of a language's own words from noisy text, by the steps of de Mol (2020)."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence

import regex

from iutools.text.addresses import find_address
from iutools.text.languages import get_language
from iutools.text.normalize import normalizer
from iutools.text.tokenize import tokenizer
from iutools.text.words import has_letter

MIN_LETTERS, MAX_LETTERS = 3, 30
_LINK = re.compile(r"https?:|www\b|\bhtml?\b|href=|\.php|\.aspx?\b")


class WordFilter:
    """Counts each line, and each distinct word, under the first step that drops it."""

    def __init__(
        self,
        language: str,
        foreign: Sequence[str] = (),
        *,
        min_letters: int = MIN_LETTERS,
        max_letters: int = MAX_LETTERS,
        keep_single_words: bool = False,
    ) -> None:
        """`foreign` are the languages to look out for; by default, those in the language's file."""
        entry, self._keep_single_words = get_language(language), keep_single_words
        self._normalize, self._tokenizer = normalizer(language), tokenizer(language)
        others = map(get_language, foreign or entry.neighbours)
        self._foreign_words = {word for other in others for word in other.common_words.split()}
        rules = entry.phonotactics
        alphabet = rules.get("alphabet", r"\p{L}\p{M}")
        spelled = regex.compile(f"[{alphabet}{entry.letters}{entry.inner_letters}]+")
        self._word_steps: dict[str, Callable[[str], object]] = {
            "words with other characters": lambda word: not spelled.fullmatch(word),
            "words too short": lambda word: len(word) < min_letters,
            "words too long": lambda word: len(word) > max_letters,
            "words against phonotactics": lambda word: (
                rules
                and (
                    word[0] not in rules["first"]
                    or word[-1] not in rules["last"]
                    or re.search(rules["never"], word)
                )
            ),
        }
        lines = "lines with links", "foreign lines", "lines of one word", "lines kept"
        self.counts = Counter(dict.fromkeys([*lines, *self._word_steps, "words kept"], 0))

    def words(self, lines: Iterable[str]) -> list[tuple[str, int]]:
        """Lower-case words with their counts, the commonest first."""
        found: Counter[str] = Counter()
        for line in filter(str.strip, lines):
            text = self._normalize(line).lower()
            words = list(filter(has_letter, self._tokenizer.split(text)))
            self.counts[step := self._judge_line(text, words)] += 1
            if step == "lines kept":
                found.update(words)
        kept = []
        for word, count in found.items():
            step = next((name for name, drops in self._word_steps.items() if drops(word)), "")
            self.counts[step or "words kept"] += 1
            kept += [(word, count)] * (not step)
        return sorted(kept, key=lambda entry: (-entry[1], entry[0]))

    def _judge_line(self, text: str, words: Sequence[str]) -> str:
        if _LINK.search(text) or any(find_address(word) for word in words if not word.isalpha()):
            return "lines with links"
        if not self._foreign_words.isdisjoint(words):
            return "foreign lines"
        return (
            "lines of one word" if len(words) < 2 and not self._keep_single_words else "lines kept"
        )
