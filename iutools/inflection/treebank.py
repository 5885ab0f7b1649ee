"""Sentences of lemmas: from CoNLL-U, or from lines such as `le chat|Number=Plur dormir`."""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from iutools.errors import UserError
from iutools.files import display_name, read_rows

AGREEMENT = ("Gender", "Number", "Person", "Case")
"""What a word may get from its context. Any other feature is a lexical mark."""
MAX_WORDS = 2000
_OWN = {"NOUN": ("Gender", "Number"), "PROPN": ("Gender", "Number"), "PRON": AGREEMENT}
_ROW = re.compile(r"\d+(?:[-.]\d+)?\t")
_MARKED = re.compile(r"(.+?)(?:\|([A-Z]+))?((?:\|[\w\[\]]+=[\w,]+)*)")
_COLUMNS = 10
_LONGEST_MARKED = 300


class Token(NamedTuple):
    lemma: str
    kind: str = ""
    """Its part of speech."""
    features: Mapping[str, str] = {}
    form: str = ""
    joins_next: bool = False
    """No space follows it."""
    contraction: str = ""
    """The word that it and the next are written as."""

    def lemmatised(self) -> "Token":
        """With only what the first step of translation would give: the lemma and its marks."""
        own = _OWN.get(self.kind, ())
        marks = {k: v for k, v in self.features.items() if k in own or k not in AGREEMENT}
        return Token(self.lemma, self.kind, marks)


Sentence = list[Token]


def is_conllu(lines: Iterable[str]) -> bool:
    return any(_ROW.match(line) and line.count("\t") >= _COLUMNS - 1 for line in lines)


def read_treebank(paths: Iterable[Path]) -> list[Sentence]:
    return [sentence for path in paths for sentence in read_conllu(path)]


def read_conllu(path: Path) -> Iterator[Sentence]:
    return parse_conllu(display_name(path), (line for _, line in read_rows(path)))


def parse_conllu(name: str, lines: Iterable[str]) -> Iterator[Sentence]:
    """A sentence begins at word 1, so blank lines do not matter."""
    sentence: Sentence = []
    contractions: dict[str, str] = {}
    last = 0
    for number, line in enumerate(lines, 1):
        if not _ROW.match(line):
            continue
        if len(cells := line.split("\t")) < _COLUMNS:
            raise UserError(f"{name}, line {number}: CoNLL-U has {_COLUMNS} columns, between tabs")
        if "." in cells[0]:
            continue
        place, _, end = cells[0].partition("-")
        if int(place) <= last and sentence:
            yield sentence
            sentence, contractions, last = [], {}, 0
        if end:
            contractions[place] = cells[1] * (int(end) == int(place) + 1)
            continue
        last, (form, lemma, kind) = int(place), cells[1:4]
        if len(sentence) == MAX_WORDS:
            raise UserError(f"{name}, line {number}: a sentence of over {MAX_WORDS} words")
        features, joins = _features(cells[5]), "SpaceAfter=No" in cells[9]
        lemma = form if lemma == "_" else lemma
        sentence.append(
            Token(lemma, kind.strip("_"), features, form, joins, contractions.get(place, ""))
        )
    if sentence:
        yield sentence


def parse_line(line: str) -> Sentence:
    """Each token is a lemma, then perhaps `|UPOS`, then any `|Feature=Value`."""
    matches = ((token, _MARKED.fullmatch(token[:_LONGEST_MARKED])) for token in line.split())
    return [
        Token(match[1], match[2] or "", _features(match[3]))
        if match and match[0] == token
        else Token(token)
        for token, match in matches
    ]


def _features(text: str) -> dict[str, str]:
    return dict(pair.split("=", 1) for pair in text.split("|") if "=" in pair)
