"""The notation for pieces, `iglu@@ mut`, and its exact inverse."""

import re
from collections.abc import Iterable

MARKER = "@@"
JOINER = MARKER + " "

# A backslash goes between two at-signs, and one more where they are already divided by some.
_TO_ESCAPE = re.compile(r"@(\\*)(?=@)")
_ESCAPED = re.compile(r"@\\(\\*)(?=@)")
JOINT = re.compile(r"@@(?: |$)", re.MULTILINE)


def escape(word: str) -> str:
    return _TO_ESCAPE.sub(r"@\\\1", word) if "@" in word else word


def mark(pieces: Iterable[str]) -> list[str]:
    """The pieces of one word, as tokens."""
    return JOINER.join(pieces).split(" ")


def join_pieces(text: str) -> str:
    """Undo segmentation. A marker left dangling at the end of a line is dropped."""
    text = JOINT.sub("", text)
    return _ESCAPED.sub(r"@\1", text) if "@\\" in text else text
