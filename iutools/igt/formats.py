"""Reading glossed text in whichever format a file has."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path
from xml.etree import ElementTree

from iutools.errors import UserError
from iutools.files import display_name, list_rows
from iutools.igt.leipzig import close_up, has_content
from iutools.igt.markers import MARKED, read_marked
from iutools.igt.sentence import Sentence
from iutools.tables import find_header, parse_table

_CLDF = {
    "text": ("primary_text",),
    "morphs": ("analyzed_word",),
    "glosses": ("gloss",),
    "translation": ("translated_text",),
    "dialect": ("dialect", "language_id"),
}
_EXAMPLE_NUMBER = re.compile(r"\s*(?:\(\d+[a-z]?\)|\d+[a-z]?[.)](?=\s))\s*")


def read_igt(paths: Iterable[Path]) -> list[Sentence]:
    return [s for path in paths for s in parse_igt(display_name(path), list_rows(path))]


def is_marked(lines: Sequence[str]) -> bool:
    return any(map(MARKED.fullmatch, lines[:100]))


def parse_igt(name: str, lines: Sequence[str]) -> list[Sentence]:
    head = "\n".join(lines[:100]).lower()
    if "<interlinear-text" in head or head.lstrip().startswith("<?xml"):
        read = _read_flex
    elif "analyzed_word" in head:
        read = _read_cldf
    else:
        read = read_marked if is_marked(lines) else _read_blocks
    if not (sentences := list(read(name, lines))):
        raise UserError(f"{name} has no glossed text in a format that iu-igt -h names")
    return sentences


def _read_blocks(name: str, lines: Sequence[str]) -> Iterator[Sentence]:
    """Blocks between blank lines: perhaps the text, then morphemes, glosses and a translation."""
    for filled, group in groupby(enumerate(lines, 1), lambda row: bool(row[1].strip())):
        rows = [row for row in group if filled and not row[1].startswith("#")]
        if not rows:
            continue
        texts = [line.strip() for _, line in rows]
        if number := _EXAMPLE_NUMBER.match(texts[0]):
            texts[:1] = filter(None, [texts[0][number.end() :]])
        # A line by itself is a title.
        if len(texts) < 2:
            continue
        sentence = Sentence(f"{name}, line {rows[0][0]}", translation=_unquoted(texts.pop()))
        # A long sentence wraps in groups of two or three lines.
        size = 3 if len(texts) % 3 == 0 and _are_aligned(texts[:3], len(texts) == 3) else 2
        if len(texts) % size:
            # A title or a stray line, above a block or inside it.
            size = 3 if len(texts) > 3 else 2
            texts = texts[-size:] if _are_aligned(texts[-size:]) else ["", *texts][-size:]
        tiers = [" ".join(texts[first::size]) for first in range(size)]
        sentence.text = tiers[0] * (size == 3)
        sentence.morphs, sentence.glosses = map(close_up, tiers[-2:])
        yield sentence


def _are_aligned(lines: Sequence[str], anyway: bool = False) -> bool:
    return anyway or len({sum(map(has_content, close_up(line).split())) for line in lines}) == 1


def _unquoted(translation: str) -> str:
    return re.sub(r"^['‘\"“](.*)['’\"”]$", r"\1", translation)


def _read_cldf(name: str, lines: Sequence[str]) -> Iterator[Sentence]:
    """Tabs divide the words of a cell, and some data sets write them as backslash and t."""
    columns, rows = find_header(parse_table(name, lines, ",;"), _CLDF)
    for row in rows if columns else ():
        tiers = {tier: row.cell(columns.get(tier)) for tier in _CLDF}
        for tier in ("morphs", "glosses"):
            words = re.split(r"\t|\\t", tiers[tier])
            tiers[tier] = " ".join(".".join(w.split()) for w in words) if words[1:] else words[0]
        yield Sentence(f"{name}, line {row.line}", **tiers)


def _read_flex(name: str, lines: Sequence[str]) -> Iterator[Sentence]:
    text = "\n".join(lines).lstrip()
    if "<!ENTITY" in text:
        raise UserError(f"{name} declares entities, which FLEx never does")
    try:
        document = ElementTree.fromstring(text)
    except ElementTree.ParseError as error:
        raise UserError(f"{name} is not well-formed XML: {error}") from None
    # The parser keeps no line numbers, but phrases come in the order of their tags.
    starts = (n for n, line in enumerate(lines, 1) for _ in re.finditer(r"<phrase[\s>/]", line))
    for phrase, line in zip(document.iter("phrase"), starts, strict=False):
        words = [_flex_word(word) for word in phrase.iter("word") if _item(word, "txt")]
        if words:
            written, morphs, glosses = map(" ".join, zip(*words, strict=True))
            glosses *= any(map(str.isalnum, glosses))
            yield Sentence(f"{name}, line {line}", written, morphs, glosses, _item(phrase, "gls"))


def _flex_word(word: ElementTree.Element) -> tuple[str, str, str]:
    written, morphs, glosses = "_".join(_item(word, "txt").split()), "", ""
    for morph in word.iter("morph"):
        form = "_".join(_item(morph, "txt").split()) or "∅"
        mark = "=" if "=" in (form[0], morphs[-1:]) else "-"
        morphs = morphs.rstrip("-=") + mark * bool(morphs) + form.lstrip("-=")
        gloss = ".".join(_item(morph, "gls").strip("-=").replace("-", " ").split()) or "??"
        glosses += mark * bool(glosses) + gloss
    whole = ".".join(_item(word, "gls").replace("-", " ").split()) or "??"
    return written, morphs.rstrip("-=") or written.replace("-", "‐"), glosses or whole


def _item(element: ElementTree.Element, kind: str) -> str:
    return element.findtext(f"item[@type='{kind}']", "").strip()
