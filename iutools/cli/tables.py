"""Text in aligned columns."""

import json
import re
from collections.abc import Mapping, Sequence
from itertools import zip_longest


def align(rows: Sequence[Sequence[str]], indent: str = "") -> str:
    widths = [max(map(len, column)) for column in zip_longest(*rows, fillvalue="")]
    lines = ("  ".join(map(str.ljust, row, widths)) for row in rows)
    return "\n".join((indent + line).rstrip() for line in lines)


def print_table(
    rows: Sequence[Sequence[str]], data: object, *, markdown: bool, as_json: bool
) -> None:
    """`data` is what the rows show, unrounded."""
    if as_json:
        print(json.dumps(data, ensure_ascii=False, indent=1))
    else:
        print(as_markdown(rows) if markdown else align(rows))


def print_scores(
    reports: Mapping[str, Mapping[str, float]],
    *,
    digits: int = 1,
    markdown: bool = False,
    as_json: bool,
) -> None:
    """A row for each report, and a column for each of their keys."""

    def cell(value: float | None) -> str:
        return "" if value is None else f"{value:,.{digits * isinstance(value, float)}f}"

    keys = list(dict.fromkeys(key for report in reports.values() for key in report))
    rows = [[name, *(cell(report.get(key)) for key in keys)] for name, report in reports.items()]
    print_table([["", *keys], *rows], reports, markdown=markdown, as_json=as_json)


def as_markdown(rows: Sequence[Sequence[str]]) -> str:
    """The first row is the header."""
    lines = [" | ".join(re.sub(r"[\\`*_|<\[]", r"\\\g<0>", cell) for cell in row) for row in rows]
    header, *body = (f"| {line} |" for line in lines)
    return "\n".join([header, "|---" * len(rows[0]) + "|", *body])
