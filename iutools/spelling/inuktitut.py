"""The morphology as the judge of Inuktitut spelling."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property
from itertools import product

import numpy as np

from iutools.morphology.arcs import UNUSUAL, Array
from iutools.morphology.compiler import NO_RULES
from iutools.morphology.display import in_script, script_of
from iutools.morphology.generator import Generator, Morph
from iutools.morphology.model import Morphology
from iutools.morphology.search import Paths
from iutools.morphology.spelling import RUN, VOWELS, respell_run, to_letters, to_sounds
from iutools.spelling.edits import STOP, Changes, Letters, short_spans
from iutools.spelling.judge import MAX_LETTERS, Judge, Verdict, Word
from iutools.text import roman
from iutools.text.addresses import ADDRESS
from iutools.text.normalize import LATERALS
from iutools.text.roman import HYPHENS, VARIANT, fold_variants, roman_words
from iutools.text.syllabics import SYLLABICS, syllabary

_CONSONANTS = "ptkqgmnŋsljvrł"
_SYLLABLES = [onset + vowel for onset in _CONSONANTS for vowel in VOWELS] + ["aa", "ii", "uu"]
# One syllabic letter is two or three roman ones.
_LOST_SYLLABLE, _EXTRA_SYLLABLE = 9.0, 11.0
# The wrong one of two neighbours is long: uum for umm, or the reverse.
_MISPLACED_LENGTH = re.compile(rf"([{VOWELS}])(?:\1[{_CONSONANTS}]|([{_CONSONANTS}])\2)")
_MISPLACED_LENGTH_COST = 6.0
_SYLLABLE = re.compile(rf"[{_CONSONANTS}]?([{VOWELS}])\1?")
_SYLLABIC_WORD = re.compile(rf"{ADDRESS}|(?P<word>(?<![\w’'−-])[{SYLLABICS}]++(?![\w’'−-]))")
# A long word with one letter that ICI lacks.
_MISTYPED = re.compile(r"(?=.{7})[aiuptkqgmnsljvr]*[a-z][aiuptkqgmnsljvr]*")
# Shorter words are mostly initials and abbreviations.
_LEAST_LETTERS = 4
# Some of the roots that the morphology found in raw text are common misspellings.
_LEARNED_ROOT_COST = np.float32(10)
# Nunavik's standard writes r before any consonant (Mallon 2000).
_NUNAVIK_R = re.compile("r(?=[ptkqsł])")
_HOPELESS = Verdict(math.inf, is_word=False)


class GrammarJudge(Judge):
    """Its keys are strings of sounds, in which ng is one letter."""

    def __init__(self, morphology: Morphology, letters: Letters) -> None:
        self.letters = letters
        arcs = morphology.arcs.select(morphology.arcs.slips == 0)
        doubts = _LEARNED_ROOT_COST * are_learned(morphology)[arcs.morpheme]
        self._correct = replace(morphology, arcs=replace(arcs, cost=arcs.cost + doubts))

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
        paths, arcs = self._best(keys), self._correct.arcs
        known = ~np.isin(paths.arc[paths.starts], self._correct.searcher.guesses)
        departs = (arcs.rules[paths.arc] != NO_RULES) | (arcs.prior[paths.arc] >= UNUSUAL)
        departs[paths.starts] |= arcs.prior[paths.arc[paths.starts]] > 0
        respelled = np.add.reduceat(departs, paths.starts) > 0
        columns = paths.cost, known, known & respelled
        found = map(Verdict, *(column.tolist() for column in columns))
        verdicts = dict(zip(paths.word.tolist(), found, strict=True))
        return [verdicts.get(number, _HOPELESS) for number in range(len(keys))]

    def _best(self, keys: Sequence[str]) -> Paths:
        paths = self._correct.searcher.best(list(map(to_letters, keys)))
        return paths.select(np.unique(paths.word, return_index=True)[1])

    def write(self, key: str, typed: str) -> str:
        lateral = next((way for way in LATERALS if way in VARIANT.findall(typed)), "ł")
        return in_script(to_letters(key), script_of(typed)).replace("ł", lateral)

    def usual_spellings(self, keys: Sequence[str]) -> dict[str, str]:
        model, paths = self._correct, self._best(keys)
        numbers = np.split(model.arcs.morpheme[paths.arc], paths.starts)[1:]
        words = [[Morph(n, model.morphemes[n].forms[0]) for n in row[:-1]] for row in numbers]
        usual = zip(
            paths.word.tolist(), map(to_sounds, self._generator.generate(words)), strict=True
        )
        return {keys[word]: spelling for word, spelling in usual if spelling != keys[word]}

    @cached_property
    def _generator(self) -> Generator:
        return Generator(self._correct, careful=True)

    def is_regional(self, key: str, correction: str) -> bool:
        return _NUNAVIK_R.sub("q", key) == correction

    def odd_letters(self, typed: str) -> str | None:
        if script_of(typed) == "syllabics":
            usual = syllabary().normalize(typed)
        else:
            usual = VARIANT.sub(
                lambda m: m[0] if m[0].lower() in LATERALS else fold_variants(m[0]), typed
            )
        return usual if usual != typed else None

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
        if _MISPLACED_LENGTH.fullmatch(span):
            changes[span[0] + span[-(span[1] == span[0])] + span[2]] = _MISPLACED_LENGTH_COST
        if span in _CONSONANTS + STOP and len(span) == 1:
            changes |= {syllable + span: _LOST_SYLLABLE for syllable in _SYLLABLES}
        return changes


def are_learned(morphology: Morphology) -> Array:
    return np.array(["learned" in morpheme.tags for morpheme in morphology.morphemes])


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
