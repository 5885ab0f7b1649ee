"""Reading tables as people and spreadsheets save them."""

import csv
import re
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from iutools.errors import UserError
from iutools.files import MAX_LINE_BYTES, display_name, list_rows

_MARKS = "\t,;"
_HEADER_ROWS = 10
_QUOTED = re.compile(r'^"(.*)"$')

csv.field_size_limit(MAX_LINE_BYTES)


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


def delimiter_of(lines: Sequence[str], marks: str = _MARKS) -> str | None:
    """The one that most lines have."""
    common = [mark for mark in marks if 2 * sum(mark in line for line in lines) > len(lines)]
    if len(common) < 2 or common[0] == "\t":
        return common[0] if common else None
    # Either may be inside cells too, as in V;PST. The delimiter is as frequent in every row.
    sizes = {mark: {len(split_cells(line, mark)) for line in lines[1:200]} for mark in common}
    return min(common, key=lambda mark: (1 in sizes[mark], len(sizes[mark])))


def split_cells(line: str, delimiter: str) -> list[str]:
    """A spreadsheet quotes cells, but between tabs a quotation mark may be a letter."""
    if delimiter == "\t":
        return [_QUOTED.sub(_unquote, cell) for cell in line.split(delimiter)]
    return next(csv.reader([line], delimiter=delimiter), [])


def _unquote(cell: re.Match[str]) -> str:
    return cell[1].replace('""', '"')


def as_text(cell: str) -> str:
    """After a space, which reading drops, a spreadsheet does not take a cell for a formula."""
    return " " * cell.startswith(("=", "+", "-", "@")) + " ".join(cell.split())


def read_table(path: Path) -> list[Row]:
    """The rows that hold anything, divided by tabs, commas, semicolons or else spaces."""
    return parse_table(display_name(path), list_rows(path))


def parse_table(name: str, lines: Sequence[str], marks: str = _MARKS) -> list[Row]:
    delimiter = delimiter_of([line for line in lines if line.strip()], marks)
    if delimiter in (",", ";"):
        reader = csv.reader((line + "\n" for line in lines), delimiter=delimiter)
        try:
            rows = [(reader.line_num, cells) for cells in reader]
        except csv.Error as error:
            raise UserError(f"{name}, line {reader.line_num}: {error}") from None
    else:
        cut = (split_cells(line, delimiter) if delimiter else line.split() for line in lines)
        rows = list(enumerate(cut, 1))
    stripped = (Row(number, [cell.strip() for cell in cells]) for number, cells in rows)
    return [row for row in stripped if any(row.cells)]


def find_header(
    rows: Sequence[Row], names: Mapping[str, Collection[str]], needed: int = 2
) -> tuple[dict[str, int], Sequence[Row]]:
    """The place of each column that a header calls by one of its `names`, and the rows below.

    A header names at least `needed` columns, and may stand under a title. With none, all rows.
    """
    for number, row in enumerate(rows[:_HEADER_ROWS], 1):
        cells = [re.sub("[ -]", "_", cell.lower()) for cell in row.cells]
        places = {
            column: found[0]
            for column, known in names.items()
            if (found := [cells.index(name) for name in known if name in cells])
        }
        if len(places) >= needed:
            return places, rows[number:]
    return {}, rows
