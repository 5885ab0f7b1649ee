"""Reading segmented words, in the layouts that people and shared tasks keep them in."""

import logging
import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import dropwhile, starmap
from pathlib import Path
from statistics import fmean

from iutools.errors import UserError
from iutools.files import read_rows
from iutools.morphology.gold import GoldWord, read_gold
from iutools.morphology.notation import Piece, parse_analysis
from iutools.segmenters.alignment import align
from iutools.segmenters.letters import lower_case
from iutools.segmenters.pieces import MARKER
from iutools.tables import delimiter_of, split_cells

MAX_LETTERS = 100
_WORD_COLUMNS = ("word", "words", "form", "surface", "token")
_MORPH_COLUMNS = (
    "segmented",
    "segmentation",
    "morphs",
    "morphemes",
    "segments",
    "analysis",
    "deep",
)
_BOUNDARY_MARKS = "-=+/|·•._~–‑#*:"
# With fewer words that differ from their morphs, the differences are slips.
_DEEP_SHARE = 0.1
_ALIKE = 0.6
_SAMPLE_ROWS = 200
_ANALYSIS = re.compile(r"(?:\{[^{}\s]*\})+")

Row = tuple[int, str, str]
"""A line's number, its word (empty if it gives none), and its segmentation."""

log = logging.getLogger(__name__)


def read_annotated(paths: Iterable[Path]) -> list[GoldWord]:
    """Lower-case words, each once. A piece's id is its deep form, or else its surface."""
    words: dict[str, list[list[Piece]]] = {}
    for path in paths:
        lines = [(number, line) for number, line in read_rows(path) if line.strip(" \t,;")]
        has_analyses = any(parse_analysis(t) for _, line in lines for t in _ANALYSIS.findall(line))
        for pieces in _analyses(path, lines) if has_analyses else _segmentations(path, lines):
            known = words.setdefault("".join(piece.surface for piece in pieces), [])
            known += [pieces] * (pieces not in known)
    if long := [word for word in words if len(word) > MAX_LETTERS]:
        raise UserError(f"the annotated word {long[0][:20]}... has over {MAX_LETTERS} letters")
    return list(starmap(GoldWord, words.items()))


def is_deep(words: Iterable[GoldWord]) -> bool:
    """Whether any morpheme is given as something other than its letters in the word."""
    return any(p.surface != p.id for entry in words for pieces in entry.analyses for p in pieces)


def has_ids(words: Iterable[GoldWord]) -> bool:
    return all("/" in p.id for entry in words for pieces in entry.analyses for p in pieces)


def _analyses(path: Path, lines: Sequence[tuple[int, str]]) -> Iterator[list[Piece]]:
    """A table of words and their analyses, or an analyzer's running text."""
    found = [parse_analysis(text) or [] for _, line in lines for text in _ANALYSIS.findall(line)]
    starts = [line.lstrip().startswith("{") for _, line in lines if "{" in line]
    if not any(starts):
        found = [pieces for entry in read_gold([path]) for pieces in entry.analyses]
    for pieces in filter(None, found):
        yield [Piece(lower_case(piece.surface), piece.id) for piece in pieces]


def _segmentations(path: Path, lines: Sequence[tuple[int, str]]) -> list[list[Piece]]:
    rows = _rows(path, [(number, lower_case(line)) for number, line in lines if line[:2] != "# "])
    divider = _divider(rows)
    entries = []
    for number, word, segmentation in rows:
        morphs = [morph for morph in divider.split(segmentation) if morph]
        word = word or "".join(morphs)
        if not morphs or max(len(word), len("".join(morphs))) > MAX_LETTERS:
            raise UserError(
                f"{path}, line {number}: not a word of 1 to {MAX_LETTERS} letters and its morphs"
            )
        if len(word.split()) == 1:
            entries.append((number, word, morphs))
        else:
            log.warning(f"{path}, line {number}: left out, since it has more than one word")
    if not entries:
        raise UserError(f"{path} has no segmented words, such as: iglumut TAB iglu-mut")
    analyses = [align(word, morphs) for _, word, morphs in entries]
    odd = [number for number, word, morphs in entries if divider.sub("", word) != "".join(morphs)]
    if len(odd) > _DEEP_SHARE * len(entries):
        return analyses
    if odd:
        log.warning(f"{path}: {len(odd)} words differ from their morphs, first on line {odd[0]}")
    return [[Piece(p.surface, p.surface) for p in pieces if p.surface] for pieces in analyses]


def _rows(path: Path, lines: Sequence[tuple[int, str]]) -> list[Row]:
    if delimiter := delimiter_of([line for _, line in lines]):
        return _table(path, [(number, split_cells(line, delimiter)) for number, line in lines])
    table = [(number, line.split(maxsplit=1)) for number, line in lines]
    if _begins_with_words([cells for _, cells in table if len(cells) > 1]):
        return _table(path, [(number, (cells * 2)[:2]) for number, cells in table])
    return _morphs_alone(lines)


def _morphs_alone(lines: Iterable[tuple[int, str]]) -> list[Row]:
    names = {*_WORD_COLUMNS, *_MORPH_COLUMNS}
    return [(n, "", line) for n, line in dropwhile(lambda row: names >= {*row[1].split()}, lines)]


def _table(path: Path, table: Sequence[tuple[int, list[str]]]) -> list[Row]:
    """Rows that come before the first word are a title or a header."""
    table = [(number, [cell.strip() for cell in cells]) for number, cells in table]
    word, morphs = 0, 1
    for start, (_, cells) in enumerate(table):
        if len(cells) > 1 and (
            named := [n for n, cell in enumerate(cells) if cell in _WORD_COLUMNS]
        ):
            word = named[0]
            morphs = next((n for n, cell in enumerate(cells) if cell in _MORPH_COLUMNS), word + 1)
        elif len(cells) > max(word, morphs) and _likeness(cells[word], cells[morphs]) > _ALIKE:
            table = table[start:]
            break
    else:
        # Morphs alone may be divided by tabs or commas too.
        return _morphs_alone((number, " ".join(cells)) for number, cells in table)
    for number, cells in table:
        if len(cells) <= max(word, morphs) or not cells[word]:
            raise UserError(
                f"{path}, line {number}: expected a word and its morphs, as on other lines"
            )
    return [(number, cells[word], " ".join(cells[morphs].split())) for number, cells in table]


def _begins_with_words(rows: Sequence[Sequence[str]]) -> bool:
    """Tells `iglumut iglu mut` from `iglu mut`."""
    sample = rows[:: len(rows) // _SAMPLE_ROWS + 1]
    return bool(sample) and fmean(starmap(_likeness, sample)) > _ALIKE


def _likeness(word: str, segmentation: str) -> float:
    letters = re.sub(rf"[\s@{re.escape(_BOUNDARY_MARKS)}]", "", segmentation[: 3 * MAX_LETTERS])
    return SequenceMatcher(None, word[:MAX_LETTERS], letters).ratio()


def _divider(rows: Sequence[Row]) -> re.Pattern[str]:
    """A mark divides morphs if the words mostly lack it. Otherwise it is a letter."""
    words, segmentations = "\n".join(row[1] for row in rows), "\n".join(row[2] for row in rows)
    if MARKER in segmentations:
        return re.compile(rf"\s+|{MARKER}")
    marks = [mark for mark in _BOUNDARY_MARKS if segmentations.count(mark) > 2 * words.count(mark)]
    if not words.strip():
        # With no words to compare, only the commonest divider is taken for one.
        commonest = max(" -+", key=segmentations.count)
        marks = {" ": [], "-": ["-", "="], "+": ["+"]}[commonest]
    return re.compile(rf"[\s{re.escape(''.join(marks))}]+")
