"""Lexical forms, a root and its tags, and tables that pair them with words."""

import logging
import re
from collections.abc import Iterable
from itertools import dropwhile
from pathlib import Path
from typing import NamedTuple

from iutools.errors import UserError
from iutools.tables import Row, find_header, read_table

MAX_LETTERS = 100
MAX_TAGS = 50
# foma's [N], Apertium's <n>, Giella's +N, the Yupik transducer's ^morpheme, and our /1n.
_TAG = re.compile(r"\[[^\]]*\]|<[^>]*>|\^[^^]*|[+/][^+\[<]*|\([^)]*\)|.")
_FIRST_TAG = re.compile(r"[\[<^+/(]")
_COLUMNS = {
    "word": ("word", "surface", "surface_form", "form"),
    "analysis": ("analyses", "analysis", "lexical", "lexical_form", "tags"),
}

log = logging.getLogger(__name__)


class LexicalForm(NamedTuple):
    root: str
    """Empty where a tag comes first, as in gold that gives only tags."""
    tags: tuple[str, ...]

    def __str__(self) -> str:
        return self.root + "".join(self.tags)


def parse_form(text: str) -> LexicalForm:
    start = match.start() if (match := _FIRST_TAG.search(text)) else len(text)
    return LexicalForm(text[:start], tuple(_TAG.findall(text, start)))


def read_forms(paths: Iterable[Path]) -> dict[str, list[LexicalForm]]:
    """Each lower-case word with its analyses, which may be in the columns on either side of it."""
    words: dict[str, dict[LexicalForm, None]] = {}
    for path in paths:
        columns, rows = find_header(read_table(path), _COLUMNS)
        if columns:
            rows = [Row(row.line, [row.cell(columns[name]) for name in _COLUMNS]) for row in rows]
        if not (rows := list(dropwhile(lambda row: not all(_divide(row)), rows))):
            raise UserError(f"{path} has no row such as: qikmit TAB qikmigh[N][Abs][Pl]")
        for row in rows:
            word, forms = _divide(row)
            if forms and not word:
                log.warning(f"{path}, line {row.line}: left out, since no cell is a plain word")
                continue
            if not forms:
                raise UserError(f"{path}, line {row.line}: expected a word and its root with tags")
            if any(max(len(word), len(f.root)) > MAX_LETTERS or f.tags[MAX_TAGS:] for f in forms):
                raise UserError(
                    f"{path}, line {row.line}: over {MAX_LETTERS} letters or {MAX_TAGS} tags"
                )
            words.setdefault(word.lower(), {}).update(dict.fromkeys(forms))
    return {word: list(forms) for word, forms in words.items()}


def _divide(row: Row) -> tuple[str, list[LexicalForm]]:
    word = next((cell for cell in row.cells if cell and not _FIRST_TAG.search(cell)), "")
    forms = (parse_form(text) for cell in row.cells for text in cell.split())
    return word, [form for form in forms if form.tags]
