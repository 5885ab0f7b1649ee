"""Words with human analyses."""

import re
from collections.abc import Iterable
from itertools import starmap
from pathlib import Path
from typing import NamedTuple

from iutools.errors import UserError
from iutools.files import read_rows
from iutools.morphology.notation import Piece, parse_analysis

_FLAG_MARKS = ("*", "#", "@", "?")
_MAX_ROW_LETTERS = 20_000
_ANALYSIS = re.compile(r"(?:\{[^{}\s]*\})+")
_CELL_DIVIDER = re.compile(r"\t|[;,](?![^{}]*\})")


class GoldWord(NamedTuple):
    word: str
    analyses: list[list[Piece]]
    """Any of these is right."""


def read_gold(paths: Iterable[Path]) -> list[GoldWord]:
    """Read lines that hold a word and its analyses, leaving out words that are flagged as faulty.

    A flag is a leading `*`, `#`, `@` or `?`, or anything in a column headed `flags`. Where there is
    a column headed `set`, only the largest set is read. A word on two lines has both analyses.
    """
    words: list[GoldWord] = []
    for path in paths:
        sets: dict[str, dict[str, list[list[Piece]]]] = {}
        header: list[str] = []
        for number, line in read_rows(path):
            if len(line) > _MAX_ROW_LETTERS:
                raise UserError(f"{path}, line {number}: too long for a word and its analyses")
            cells = [cell.strip(' "') for cell in _CELL_DIVIDER.split(line)]
            if "{" not in line and not sets and "word" in map(str.lower, cells):
                header = [cell.lower() for cell in cells]
            row = dict(zip(header, cells, strict=False))
            if "{" not in line or row.get("flags") or line.lstrip().startswith(_FLAG_MARKS):
                continue
            analyses = [parse_analysis(text) or [] for text in _ANALYSIS.findall(line)]
            if not analyses or not all(analyses) or line.count("{") != line.count("}"):
                raise UserError(f"{path}, line {number}: an analysis is {{surface:form/id}}...")
            named = re.findall(r"[^\s\",;|]+", line[: line.index("{")])
            word = row.get("word") or (named or ["".join(p.surface for p in analyses[0])])[-1]
            entries = sets.setdefault(row.get("set", "").lower(), {})
            entries.setdefault(word, []).extend(analyses)
        if not sets:
            raise UserError(f"{path} has no line with a word and its {{surface:form/id}} analysis")
        words += starmap(GoldWord, sets[max(sets, key=lambda name: len(sets[name]))].items())
    return words
