"""Words and their glosses, by the Leipzig Glossing Rules."""

import re
from collections.abc import Sequence
from typing import NamedTuple

CLITIC = "="
LOAN = "*"
MAX_WORD_LETTERS = 200
_COVERT = re.compile(r"\[([-=~])([^\[\]]+)\]")
# A dash that has nothing on one side is punctuation, not a boundary.
_BOUNDARY = re.compile(r"(?<=[^-=~])([-=~])(?=[^-=~])")
_INFIX = re.compile(r"<([^<>]+)>")
_PUNCTUATION = '.,;:!?"“”„«»()…—–'
_LOOSE_BOUNDARY = re.compile(r"(?<=\S)\s+(?=[-=~][^\s=~-])|(?<=[^\s=~-][-=~])\s+")


class Part(NamedTuple):
    mark: str
    """The boundary before it; empty for the first, and < for an infix."""
    text: str


class Morpheme(NamedTuple):
    mark: str
    form: str
    """Empty if it is covert."""
    gloss: str


class Word(NamedTuple):
    text: str
    """As it is written, without punctuation; empty where the text has only morphemes."""
    morphemes: Sequence[Morpheme]


def has_content(token: str) -> bool:
    return any(map(str.isalnum, token)) or token.startswith(("??", "∅"))


def bare(token: str) -> str:
    """Without the punctuation around it. Apostrophes and underlines are letters."""
    return token.strip(_PUNCTUATION)


def close_up(line: str) -> str:
    """Toolbox and FLEx set morphemes apart: `iglu -mut`."""
    return _LOOSE_BOUNDARY.sub("", " ".join(line.split()))


def is_grammatical(gloss: str) -> bool:
    """Such labels are capitals and digits. A name has small letters, and a numeral no letter."""
    label = re.sub(r"(?<=\d)(?:sg|du|pl)|(?<=\.)(?:sg|du|pl)\b", "X", gloss)
    return (label.isupper() and label != "I") or label in ("1", "2", "3", "4")


def split_word(token: str) -> list[Part]:
    """The overt parts of a word or of its gloss. An infix comes after its host."""
    pieces = ["", *_BOUNDARY.split(_COVERT.sub("", token))]
    parts = []
    for mark, text in zip(pieces[::2], pieces[1::2], strict=True):
        parts += [Part(mark, _INFIX.sub("", text)), *(Part("<", i) for i in _INFIX.findall(text))]
    return parts


def join_word(parts: Sequence[Part]) -> str:
    return "".join(f"<{text}>" if mark == "<" else mark + text for mark, text in parts)


def pair_up(morphs: str, glosses: str) -> list[Morpheme] | None:
    """A word's morphemes, covert ones too; None if its two lines have unlike numbers of parts."""
    forms, labels = split_word(morphs), split_word(glosses)
    if len(forms) != len(labels):
        return None
    morphemes = [Morpheme(*form, label.text) for form, label in zip(forms, labels, strict=True)]
    for covert in reversed(list(_COVERT.finditer(glosses))):
        place = len(split_word(glosses[: covert.start()])) if covert.start() else 0
        morphemes.insert(place, Morpheme(covert[1], "", covert[2]))
    return morphemes
