"""A noun's or a verb's paradigm."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import inf
from typing import NamedTuple

from iutools.errors import UserError
from iutools.morphology.analyzer import Analyzer
from iutools.morphology.deep import DeepReader, Word
from iutools.morphology.endings import CASES, NUMBERS
from iutools.morphology.generator import Generator, Morph
from iutools.morphology.model import Morphology
from iutools.morphology.morpheme import ENDINGS, GUESSED, kind_of
from iutools.text.syllabics import syllabary

PERSONS = [person + number for number in NUMBERS for person in "1234"]
_TRIAL_ENDINGS = {"noun": "mut/tn-dat-s", "verb": "vuq/tv-dec-3s"}


class Paradigm(NamedTuple):
    stem: list[str]
    """Its morphemes' ids."""
    is_guessed: bool
    columns: list[str]
    rows: dict[str, list[str]]
    """Each form in roman; empty where the language has none."""


class Inflector:
    def __init__(self, morphology: Morphology) -> None:
        self._model, self._reader = morphology, DeepReader(morphology)
        self._generator = Generator(morphology, careful=True)

    def paradigms(
        self, stem: str, *, possessor: str | None = None, target: str | None = None
    ) -> list[Paradigm]:
        """The tables of a stem: two if it is both a noun and a verb.

        Args:
            stem: A root (`iglu`, `taku/1v`), a sequence (`ilinniaq+vik`), or any form of the word.
            possessor: One of `PERSONS`, for nouns.
            target: One of `PERSONS`: the object, for verbs.
        """
        text = syllabary().to_roman(stem).strip().rstrip("-")
        wanted = ["verb"] if target else ["noun"] if possessor else ["noun", "verb"]
        # Adding an ending makes a form with several readings take the one that is asked for.
        trials = [self._reader.read([f"{text}+{_TRIAL_ENDINGS[kind]}"])[0] for kind in wanted]
        stems = [trial[:-1] for trial in trials if isinstance(trial, list)]
        usable = [word for word in stems if self._kind(word) in wanted]
        known = [word for word in usable if all(morph.is_known for morph in word)]
        if not known and (analysed := self._analysed_stem(text)) and self._kind(analysed) in wanted:
            known = [analysed]
        by_kind = {self._kind(word): word for word in reversed(known or usable)}
        if not by_kind:
            raise UserError(f"{stem!r} is not an Inuktitut {' or '.join(wanted)} stem")
        return [
            self._noun(by_kind[kind], possessor)
            if kind == "noun"
            else self._verb(by_kind[kind], target)
            for kind in wanted
            if kind in by_kind
        ]

    def _analysed_stem(self, text: str) -> Word:
        analyses = Analyzer(self._model).analyze(text) if text.replace("&", "").isalpha() else []
        pieces = analyses[0].pieces if analyses and not analyses[0].pieces[0].is_guessed else []
        ids = [piece.id for piece in pieces]
        while ids and kind_of(ids[-1]) in (*ENDINGS, "q"):
            ids.pop()
        return self._reader.resolve(ids)

    def _kind(self, word: Word) -> str:
        """`noun` or `verb`, if the word is well formed and takes those endings."""
        history, pair_costs = self._model.transitions.history, self._model.costs[1]
        morphemes = [self._model.morphemes[morph.number] for morph in word]
        if not morphemes or [m.is_root for m in morphemes] != [True, *[False] * (len(word) - 1)]:
            return ""
        if any(pair_costs[history[a.number], b.number] == inf for a, b in pairwise(word)):
            return ""
        return "verb" if "verb" in morphemes[-1].tags else "noun" * ("noun" in morphemes[-1].tags)

    def _noun(self, stem: Word, possessor: str | None) -> Paradigm:
        cells = {
            (case, NUMBERS[number]): [morph]
            for morph, (case, number, *owner) in self._endings("tn", stem)
            if owner == ([possessor] if possessor else [])
        }
        cells.setdefault(("nom", NUMBERS["s"]), [])
        return self._table(stem, CASES, list(NUMBERS.values()), cells)

    def _verb(self, stem: Word, target: str | None) -> Paradigm:
        cells: dict[tuple[str, str], Word] = {}
        for morph, (_, subject, *rest) in self._endings("tv", stem):
            if [person for person in rest if person in PERSONS] == ([target] if target else []):
                tags = self._model.morphemes[morph.number].tags
                mood = next(tag for tag in tags if tag.startswith("mood-")).removeprefix("mood-")
                # After a negative, the endings in -la- come later, and replace the usual ones.
                if (mood, subject) not in cells or "negative" in tags:
                    cells[mood, subject] = [morph]
        moods = list(dict.fromkeys(mood for mood, _ in cells))
        subjects = [person for person in PERSONS if any(cell[1] == person for cell in cells)]
        return self._table(stem, moods, subjects, cells)

    def _endings(self, kind: str, stem: Word) -> Iterator[tuple[Morph, list[str]]]:
        """The endings that may follow the stem, each with the features in its id."""
        costs = self._model.costs[1][self._model.transitions.history[stem[-1].number]]
        for number, ending in enumerate(self._model.morphemes):
            if ending.kind == kind and costs[number] < inf:
                yield Morph(number, ending.forms[0]), ending.id.split("-")[1:]

    def _table(
        self,
        stem: Word,
        rows: Sequence[str],
        columns: list[str],
        cells: dict[tuple[str, str], Word],
    ) -> Paradigm:
        words = self._generator.generate([[*stem, *ending] for ending in cells.values()])
        forms = dict(zip(cells, words, strict=True))
        morphemes = [self._model.morphemes[morph.number] for morph in stem]
        pairs = list(zip(stem, morphemes, strict=True))
        return Paradigm(
            [m.id if morph.is_known else f"{morph.text}/{GUESSED}{m.kind}" for morph, m in pairs],
            not all(morph.is_known for morph in stem),
            columns,
            {row: [forms.get((row, column), "") for column in columns] for row in rows},
        )
