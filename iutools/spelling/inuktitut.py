"""The morphology as the judge of Inuktitut spelling."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property
from itertools import product

import numpy as np

from iutools.morphology.compiler import NO_RULES
from iutools.morphology.display import in_script, script_of
from iutools.morphology.generator import Generator, Morph
from iutools.morphology.model import Morphology
from iutools.morphology.spelling import RUN, VOWELS, respell_run, to_letters, to_sounds
from iutools.spelling.edits import STOP, Changes, Letters, short_spans
from iutools.spelling.judge import MAX_LETTERS, Judge, Verdict, Word
from iutools.text import roman
from iutools.text.addresses import ADDRESS
from iutools.text.roman import HYPHENS, VARIANT, roman_words
from iutools.text.syllabics import SYLLABICS, syllabary

_CONSONANTS = "ptkqgmnŋsljvrł"
_SYLLABLES = [onset + vowel for onset in _CONSONANTS for vowel in VOWELS] + ["aa", "ii", "uu"]
# One syllabic letter is two or three roman ones.
_LOST_SYLLABLE, _EXTRA_SYLLABLE = 9.0, 11.0
_SYLLABLE = re.compile(rf"[{_CONSONANTS}]?([{VOWELS}])\1?")
_SYLLABIC_WORD = re.compile(rf"{ADDRESS}|(?P<word>(?<![\w’'−-])[{SYLLABICS}]++(?![\w’'−-]))")
# A long word with one letter that ICI lacks.
_MISTYPED = re.compile(r"(?=.{7})[aiuptkqgmnsljvr]*[a-z][aiuptkqgmnsljvr]*")
# Shorter words are mostly initials and abbreviations.
_LEAST_LETTERS = 4


class GrammarJudge(Judge):
    """Its keys are strings of sounds, in which ng is one letter."""

    def __init__(self, morphology: Morphology, letters: Letters) -> None:
        self.letters, self._morphology = letters, morphology
        self._correct = replace(morphology, arcs=morphology.arcs.select(morphology.arcs.slips == 0))

    def words(self, token: str) -> list[Word]:
        """A word with a hyphen or a number holds a name or its ending, and is not checked."""
        if script_of(token) == "syllabics":
            found = (match for match in _SYLLABIC_WORD.finditer(token) if match["word"])
            words = [Word(*m.span(), to_sounds(syllabary().to_roman(m[0]))) for m in found]
        else:
            words = list(_roman_words(token))
        return [
            word for word in words if _LEAST_LETTERS <= len(to_letters(word.key)) <= MAX_LETTERS
        ]

    def judge(self, keys: Sequence[str]) -> list[Verdict]:
        searcher = self._correct.searcher
        paths = searcher.best(list(map(to_letters, keys)))
        best = np.unique(paths.word, return_index=True)[1]
        known = ~np.isin(paths.arc[paths.starts[best]], searcher.guesses)
        verdicts = [Verdict(math.inf, False)] * len(keys)
        columns = paths.word[best], paths.cost[best], known
        for word, cost, is_word in zip(*(column.tolist() for column in columns), strict=True):
            verdicts[word] = Verdict(cost, is_word)
        return verdicts

    def write(self, key: str, typed: str) -> str:
        lateral = next((way for way in ("&", "lh", "ɬ") if way in VARIANT.findall(typed)), "ł")
        return in_script(to_letters(key), script_of(typed)).replace("ł", lateral)

    def standard_spellings(self, keys: Sequence[str]) -> dict[str, str]:
        model = self._correct
        paths = model.searcher.best(list(map(to_letters, keys)))
        respelled = np.add.reduceat(model.arcs.rules[paths.arc] != NO_RULES, paths.starts)
        guessed = np.isin(paths.arc[paths.starts], model.searcher.guesses)
        best = np.unique(paths.word, return_index=True)[1]
        paths = paths.select(best[(respelled[best] > 0) & ~guessed[best]])
        numbers = np.split(model.arcs.morpheme[paths.arc], paths.starts)[1:]
        words = [[Morph(n, model.morphemes[n].forms[0]) for n in row[:-1]] for row in numbers]
        usual = zip(
            paths.word.tolist(), map(to_sounds, self._generator.generate(words)), strict=True
        )
        return {keys[word]: spelling for word, spelling in usual if spelling != keys[word]}

    @cached_property
    def _generator(self) -> Generator:
        return Generator(self._correct, careful=True)

    def habit_spans(self, key: str) -> Iterator[tuple[int, str]]:
        return ((run.start(), run[0]) for run in RUN.finditer(key))

    def habits(self, span: str) -> Changes:
        return _meanings().get(span, {})

    def typo_spans(self, key: str) -> Iterator[tuple[int, str]]:
        return short_spans(key, 3)

    def typos(self, span: str) -> Changes:
        changes = super().typos(span) if len(span) < 3 else {}
        if len(span) > 1 and _SYLLABLE.fullmatch(span):
            changes[""] = _EXTRA_SYLLABLE
        if span in _CONSONANTS + STOP and len(span) == 1:
            changes |= {syllable + span: _LOST_SYLLABLE for syllable in _SYLLABLES}
        return changes


def _roman_words(token: str) -> Iterator[Word]:
    for start, end, verdict, spelling, is_suffix in roman_words(token[: 10 * MAX_LETTERS]):
        if (
            is_suffix
            or token.startswith(HYPHENS, end)
            or not token[start:end].replace("&", "").isalpha()
        ):
            continue
        key = to_sounds(spelling)
        if verdict != roman.Verdict.FOREIGN:
            yield Word(start, end, key, verdict == roman.Verdict.UNSURE)
        elif _MISTYPED.fullmatch(token[start:end]):
            yield Word(start, end, key, not roman.UNLIKE_ENGLISH.search(spelling))


@cache
def _meanings() -> dict[str, Changes]:
    """The grammar's slips, backwards: from a cluster as typed to those that it may be for."""
    clusters = map("".join, product(["", *_CONSONANTS], _CONSONANTS))
    vowels = (vowel * size for vowel in VOWELS for size in (1, 2))
    meanings: dict[str, Changes] = defaultdict(dict)
    for meant in (*clusters, *vowels, *(final + STOP for final in "tkqp")):
        for way in respell_run(meant):
            if way.slips:
                meanings[way.sounds][meant] = way.cost
    return meanings
