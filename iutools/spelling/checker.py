"""Checking and correcting running text."""

import re
from collections.abc import Container, Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from iutools.lm.ngrams import NGramModel
from iutools.models import BUNDLED, open_model, read_json
from iutools.morphology.model import load_morphology
from iutools.segmenters.material import count_tokens
from iutools.spelling.edits import Letters
from iutools.spelling.inuktitut import GrammarJudge
from iutools.spelling.judge import Judge
from iutools.spelling.speller import Opinion, Speller
from iutools.text.languages import get_language

LETTERS, ESTABLISHED = "letters", "established.json"
ERROR, VARIANT = "error", "variant"
_BUNDLED_SPELLER = BUNDLED / "speller-iu"
_TOKEN = re.compile(r"\S+")
_BATCH_WORDS = 10_000
_CACHED_WORDS = 300_000


class Finding(NamedTuple):
    column: int
    """Counted in characters, from 1."""
    word: str
    kind: str
    """`ERROR`, or `VARIANT` for a spelling that some dialect or custom has."""
    suggestions: list[str]
    sure: bool
    """`fix` would put in the first suggestion."""


class Checker:
    def __init__(
        self, judge: Judge, accepted: Container[str] = (), established: Container[str] = ()
    ) -> None:
        """`accepted` words are right. `established` ones are variants, however wrong they look."""
        self._judge, self._speller = judge, Speller(judge, accepted)
        self._accepted, self._established = accepted, established
        self._words = lru_cache(1 << 17)(judge.words)
        self._odd_letters = lru_cache(1 << 17)(judge.odd_letters)
        self._opinions: dict[str, tuple[str, Opinion] | None] = {}

    def check(self, lines: Sequence[str]) -> list[list[Finding]]:
        """What is amiss in each line."""
        if len(self._opinions) > _CACHED_WORDS:
            self._opinions = {}
        keys = {w.key: None for line in lines for token in line.split() for w in self._words(token)}
        unseen = [key for key in keys if key not in self._opinions]
        for start in range(0, len(unseen), _BATCH_WORDS):
            self._consider(unseen[start : start + _BATCH_WORDS])
        return [list(self._findings(line)) for line in lines]

    def fix(self, lines: Sequence[str]) -> list[str]:
        """The lines with every sure correction made, and nothing else changed."""
        fixed = []
        for line, findings in zip(lines, self.check(lines), strict=True):
            parts, position = [], 0
            for column, word, _, suggestions, sure in findings:
                if sure:
                    parts += [line[position : column - 1], suggestions[0]]
                    position = column - 1 + len(word)
            fixed.append("".join(parts) + line[position:])
        return fixed

    def _consider(self, keys: Sequence[str]) -> None:
        self._opinions |= dict.fromkeys(keys)
        errors, variants = self._speller.review([key for key in keys if key not in self._accepted])
        self._opinions |= {key: (VARIANT, Opinion([usual])) for key, usual in variants.items()}
        for key, opinion in errors.items():
            established = key in self._established
            if opinion.is_sure and self._judge.is_regional(key, opinion.suggestions[0]):
                opinion = Opinion(opinion.suggestions)
            self._opinions[key] = (
                (VARIANT, Opinion(opinion.suggestions)) if established else (ERROR, opinion)
            )

    def _findings(self, line: str) -> Iterator[Finding]:
        opens_sentence = True
        for token in _TOKEN.finditer(line):
            for word in self._words(token[0]):
                typed, column = token[0][word.start : word.end], token.start() + word.start + 1
                may_be_name = word.may_be_foreign or (typed[0].isupper() and not opens_sentence)
                if found := self._opinions[word.key]:
                    kind, opinion = found
                    if opinion.is_sure or not may_be_name:
                        suggestions = self._as_typed(typed, opinion)
                        yield Finding(column, typed, kind, suggestions, opinion.is_sure)
                elif not may_be_name and (usual := self._odd_letters(typed)):
                    yield Finding(column, typed, VARIANT, [usual], sure=False)
            opens_sentence = token[0].rstrip("\"'”’)»").endswith((".", "!", "?"))

    def _as_typed(self, typed: str, opinion: Opinion) -> list[str]:
        case = str.upper if typed.isupper() else str.capitalize if typed[0].isupper() else str
        return [case(self._judge.write(key, typed)) for key in opinion.suggestions]


def open_checker(
    language: str = "iu",
    words: Sequence[Path] = (),
    model: Path | None = None,
    lexicons: Sequence[Path] = (),
) -> Checker:
    """
    Args:
        words: Lists or texts of words that are right.
        model: For Inuktitut, a speller or a morphology to use in place of the bundled one. For
            another language, a segmenter or a language model.
    """
    tokens = count_tokens(words)
    if not get_language(language).syllabary:
        from iutools.spelling.wordlist import ListJudge

        listed = ListJudge(language, tokens, model)
        return Checker(listed, _keys(listed, list(tokens)))
    own = {open_model(model, "speller", "morphology").kind: model} if model else {}
    folder = open_model(own.get("speller", _BUNDLED_SPELLER), "speller").folder
    letters = Letters(NGramModel.load(folder, LETTERS))
    judge = GrammarJudge(load_morphology(own.get("morphology"), lexicons), letters)
    return Checker(judge, _keys(judge, list(tokens)), set(read_json(folder / ESTABLISHED)))


def _keys(judge: Judge, tokens: Sequence[str]) -> set[str]:
    return {word.key for token in tokens for word in judge.words(token)}
