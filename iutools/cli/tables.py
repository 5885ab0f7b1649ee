"""Text in aligned columns."""

import json
import re
from collections.abc import Sequence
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


def as_markdown(rows: Sequence[Sequence[str]]) -> str:
    """The first row is the header."""
    lines = [" | ".join(re.sub(r"[\\`*_|<\[]", r"\\\g<0>", cell) for cell in row) for row in rows]
    header, *body = (f"| {line} |" for line in lines)
    return "\n".join([header, "|---" * len(rows[0]) + "|", *body])
