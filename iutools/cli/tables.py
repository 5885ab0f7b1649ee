"""Text in aligned columns."""

from collections.abc import Sequence
from itertools import zip_longest


def align(rows: Sequence[Sequence[str]], indent: str = "") -> str:
    widths = [max(map(len, column)) for column in zip_longest(*rows, fillvalue="")]
    lines = ("  ".join(map(str.ljust, row, widths)) for row in rows)
    return "\n".join((indent + line).rstrip() for line in lines)
