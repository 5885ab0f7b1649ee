"""Drills from inflection tables."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import regex

from iutools.errors import UserError
from iutools.files import display_name, list_rows
from iutools.igt.formats import parse_igt
from iutools.igt.paradigms import build_tables
from iutools.inflection.tables import (
    ATTESTED,
    LEMMA,
    PREDICTED,
    ROOT,
    Form,
    Table,
    are_tables,
    parse_tables,
)
from iutools.morphology.display import in_script, script_of
from iutools.morphology.inflection import Inflector
from iutools.morphology.model import load_morphology
from iutools.tables import parse_table

GENERATED = "made by the grammar"
BLANK = "_____"
_OPTIONS = 4


class Drill(NamedTuple):
    stem: str
    cell: str
    answers: list[str]
    """Any of a cell's variants is right."""
    options: list[str]
    """To choose from; with none, the answer is typed."""
    sentence: str
    """An example with `BLANK` for the word, if there is one."""
    translation: str
    notes: list[str]
    """Its dialect, and a warning if the form is not attested."""


def read_material(paths: Sequence[Path], affix_file: Path | None = None) -> list[Table]:
    """The tables in files of tables, and those that files of glossed text give."""
    files = [(display_name(path), list_rows(path)) for path in paths]
    tables = [(name, parse_table(name, lines)) for name, lines in files if are_tables(lines)]
    text = [s for name, lines in files if not are_tables(lines) for s in parse_igt(name, lines)]
    return parse_tables(tables) + (build_tables(text, affix_file) if text else [])


def make_drills(
    tables: Sequence[Table],
    *,
    count: int | None = None,
    predicted: bool = False,
    dialect: str | None = None,
    seed: int = 1,
) -> list[Drill]:
    """One for each cell, in random order; about half are multiple-choice."""
    if dialect:
        named = sorted({table.dialect for table in tables} - {""})
        if not (tables := [t for t in tables if t.dialect.casefold() == dialect.casefold()]):
            known = f"choose from {', '.join(named)}" if named else "the text names no dialects"
            raise UserError(f"nothing is in the dialect {dialect!r}; {known}")
    draw = random.Random(seed)
    if not (drills := [d for table in tables for d in _drills(table, predicted, draw)]):
        raise UserError("there is no inflected form to ask for")
    return draw.sample(drills, min(count or len(drills), len(drills)))


def _drills(table: Table, predicted: bool, draw: random.Random) -> Iterator[Drill]:
    cells = {
        cell: usable
        for cell, forms in table.cells.items()
        if (usable := [form for form in forms if predicted or form.status != PREDICTED])
    }
    every = list(dict.fromkeys(form.form for forms in cells.values() for form in forms))
    for cell, forms in cells.items():
        answers = [form.form for form in forms]
        stem = _prompt(table, cell)
        # The bare stem is what the question shows.
        if cell in (ROOT, LEMMA) or not stem:
            continue
        wrong = [form for form in every if form not in answers]
        options = [answers[0], *draw.sample(wrong, min(len(wrong), _OPTIONS - 1))]
        options = draw.sample(options, len(options)) if wrong and draw.random() < 0.5 else []
        status = (
            "" if forms[0].status == ATTESTED else f"{forms[0].status}, not checked by a speaker"
        )
        notes = list(filter(None, [table.dialect, status]))
        yield Drill(
            stem, cell.removeprefix(f"{ROOT}-"), answers, options, *_example(forms[0]), notes
        )


def _prompt(table: Table, asked: str) -> str:
    """A table that has only a number is named by another of its forms."""
    if not table.name.isdecimal():
        return table.name
    others = sorted((entry for entry in table.known if entry[0] != asked), key=lambda e: len(e[0]))
    return f"{others[0][1]} ({others[0][0]})" if others else ""


def _example(form: Form) -> tuple[str, str]:
    word = regex.compile(rf"(?<![\w\p{{M}}]){regex.escape(form.form)}", regex.IGNORECASE)
    sentence, found = word.subn(BLANK, form.example)
    return (sentence, form.translation) if found else ("", "")


def grammar_tables(
    stems: Sequence[str], script: str | None = None, model: Path | None = None
) -> list[Table]:
    """The Inuktitut grammar's paradigms, in the script of each stem unless another is named."""
    inflector, tables = Inflector(load_morphology(model)), []
    for stem in stems:
        shown = script or script_of(stem)
        for paradigm in inflector.paradigms(stem):
            forms = (morpheme.partition("/")[0].replace("&", "ł") for morpheme in paradigm.stem)
            tables.append(table := Table("+".join(in_script(form, shown) for form in forms)))
            for name, row in paradigm.rows.items():
                for column, form in zip(paradigm.columns, row, strict=True):
                    made = Form(in_script(form, shown), status=GENERATED)
                    table.add(f"{name} {column}", made if form else None)
    return tables
