"""Inflection tables, and the layouts that they are kept in."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, TextIO

from iutools.errors import UserError
from iutools.files import display_name
from iutools.tables import Row, as_text, find_header, read_table

MAX_LETTERS = 100
ROOT, LEMMA = "ROOT", "LEMMA"
"""The cells of a bare stem, and of UniMorph's citation form."""
ATTESTED, PREDICTED = "attested", "predicted"
_EMPTY = "_"
_COLUMNS = {
    "table": ("table", "paradigm_i", "paradigm"),
    "lemma": ("lemma",),
    "cell": ("cell", "msd", "template", "features", "tags"),
    "form": ("form", "orthographic"),
    "gloss": ("gloss", "eng_gloss"),
    "morphemes": ("morphemes", "morphological", "morph"),
    **{name: (name,) for name in ("dialect", "status", "agreement", "example", "translation")},
}


class Form(NamedTuple):
    form: str
    gloss: str = ""
    morphemes: str = ""
    status: str = ATTESTED
    agreement: str = ""
    """Of a prediction: how many of the known forms gave it, as in `2 of 3`."""
    example: str = ""
    translation: str = ""


@dataclass
class Table:
    name: str
    dialect: str = ""
    cells: dict[str, list[Form]] = field(default_factory=dict)
    """An empty cell has no form, and one with variants has several."""

    def add(self, cell: str, form: Form | None = None) -> None:
        forms = self.cells.setdefault(cell, [])
        if form and form.form not in (known.form for known in forms):
            forms.append(form)

    @property
    def known(self) -> list[tuple[str, str]]:
        """Each attested form, after its cell."""
        cells = self.cells.items()
        return [(cell, f.form) for cell, forms in cells for f in forms if f.status != PREDICTED]


def companions(tables: Iterable[Iterable[str]]) -> dict[str, set[str]]:
    """From each table's cells, those that each cell shares a table with: a noun has no verb's."""
    found: dict[str, set[str]] = {}
    for cells in dict.fromkeys(map(tuple, tables)):
        for cell in cells:
            found.setdefault(cell, set()).update(cells)
    return found


def features_of(cell: str) -> frozenset[str]:
    return frozenset(cell.split(";" if ";" in cell else "-"))


def are_tables(lines: Sequence[str]) -> bool:
    """Whether a file's first lines have a header of tables."""
    rows = [
        Row(0, re.split(r'"?[\t,;]"?', line.strip('" '))) for line in lines[:20] if line.strip()
    ]
    return {"cell", "form"} <= set(find_header(rows, _COLUMNS)[0])


def read_tables(paths: Iterable[Path]) -> list[Table]:
    """Our own tables, Forbes et al.'s tables and frames, or UniMorph's triples."""
    return parse_tables((display_name(path), read_table(path)) for path in paths)


def parse_tables(files: Iterable[tuple[str, Sequence[Row]]]) -> list[Table]:
    tables: dict[tuple[str, str], Table] = {}
    for path, listed in files:
        columns, rows = find_header(listed, _COLUMNS)
        if not columns:
            columns, rows = _unimorph(rows)
        if "cell" not in columns or not rows:
            raise UserError(f"{path} has no tables: it needs the columns table, cell and form")
        name = ""
        for row in rows:
            value = {key: row.cell(columns.get(key)) for key in _COLUMNS}
            if not value["cell"]:
                raise UserError(f"{path}, line {row.line}: the row names no cell")
            if max(len(value[key]) for key in ("form", "lemma", "cell")) > MAX_LETTERS:
                raise UserError(f"{path}, line {row.line}: over {MAX_LETTERS} letters")
            # Where no column names the table, each begins with the same cell.
            if not {"table", "lemma"} & set(columns) and value["cell"] == rows[0].cell(
                columns["cell"]
            ):
                name = str(len(tables) + 1)
            # A spreadsheet may have turned the number 66 into 66.0.
            name = re.sub(r"^(\d+)\.0+$", r"\1", value["table"]) or value["lemma"] or name
            table = tables.setdefault((name, value["dialect"]), Table(name, value["dialect"]))
            if value["lemma"]:
                table.add(LEMMA, Form(value["lemma"]))
            table.add(value["cell"], _form(value))
    return list(tables.values())


def _form(value: dict[str, str]) -> Form | None:
    own = {key: "" if value[key] == _EMPTY else value[key] for key in Form._fields}
    return Form(**own | {"status": own["status"].lower() or ATTESTED}) if own["form"] else None


def _unimorph(rows: Sequence[Row]) -> tuple[dict[str, int], Sequence[Row]]:
    """The lemma is first. The features, in capitals, come before or after the form."""
    rows = [row for row in rows if len(row.cells) > 1]
    capitals = [
        sum(bool(re.fullmatch(r"[^a-z]*[A-Z]\S*", r.cell(n))) for r in rows) for n in (1, 2)
    ]
    cell = 1 + (capitals[1] >= capitals[0])
    if 2 * max(capitals) <= len(rows):
        return {}, []
    return {"lemma": 0, "cell": cell, "form": 3 - cell}, rows


def write_tables(tables: Iterable[Table], stream: TextIO) -> None:
    writer = csv.writer(stream, delimiter="\t", lineterminator="\n")
    writer.writerow(["table", "dialect", "cell", *Form._fields])
    for table in tables:
        writer.writerows(list(map(as_text, row)) for row in _rows(table))
        writer.writerow([])


def _rows(table: Table) -> Iterator[list[str]]:
    for cell, forms in table.cells.items():
        for form in forms or [Form(_EMPTY, status="")]:
            yield [table.name, table.dialect, cell, *form]
