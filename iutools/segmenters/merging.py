"""A CRF that learns which unmarked pieces belong to one word (Stymne and Cancedda 2011)."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from iutools.crf import Tagger, train_crf
from iutools.errors import UserError
from iutools.files import read_lines
from iutools.models import check_replaceable, create_model, open_model, read_json, write_json
from iutools.segmenters.pieces import MARKER, join_pieces

_CRF, _COUNTS = "merger.crf", "counts.json"
_JOIN, _APART = "join", "apart"
_FOLDS = 5
_MOST_PIECES = 1_000_000
_LONGEST_RUN = 1000

Line = list[tuple[str, bool]]
"""Each piece, and whether the next is joined to it."""


def train_merger(texts: Sequence[Path], output: Path, licence: str = "not stated") -> None:
    """`texts` are in pieces, with their markers."""
    check_replaceable(output)
    marked = (line.split() for path in texts for line in read_lines(path))
    lines = [
        [(t.removesuffix(MARKER), t.endswith(MARKER)) for t in line] for line in marked if line
    ]
    if not any(joins for line in lines for _, joins in line):
        raise UserError(
            f"the text has no piece that ends in {MARKER}: cut it with iu-segment first"
        )
    counts = _count(lines)

    def examples() -> Iterator[tuple[list[dict[str, float]], list[str]]]:
        step = sum(map(len, lines)) // _MOST_PIECES + 1
        for fold in range(_FOLDS):
            # A line's own counts would tell the answer, as new text's never will.
            others = counts - _count(lines[fold::_FOLDS])
            for line in lines[fold :: _FOLDS * step]:
                labels = [_JOIN if joins else _APART for _, joins in line]
                yield _describe([piece for piece, _ in line], others), labels

    with create_model(
        output, "merger", settings={}, preprocessing={}, sources=texts, licence=licence
    ) as folder:
        train_crf(examples(), folder / _CRF, l2=0.3)
        write_json(folder / _COUNTS, counts)


class Merger:
    def __init__(self, folder: Path) -> None:
        open_model(folder, "merger")
        self._tagger, self._counts = Tagger(folder / _CRF), Counter(read_json(folder / _COUNTS))

    def merge(self, line: str) -> str:
        """Pieces that do have markers are joined too."""
        pieces = join_pieces(line).split()
        runs = (pieces[at : at + _LONGEST_RUN] for at in range(0, len(pieces), _LONGEST_RUN))
        labels = (label for run in runs for label in self._tagger.tag(_describe(run, self._counts)))
        return "".join(
            p + " " * (label == _APART) for p, label in zip(pieces, labels, strict=True)
        ).rstrip()


def _keys(piece: str, following: str) -> tuple[str, str, str]:
    return f"{piece.lower()} ", f" {following.lower()}", f"{piece} {following}".lower()


def _count(lines: Iterable[Line]) -> Counter[str]:
    return Counter(
        "-+"[joins] + key
        for line in lines
        for (piece, joins), (following, _) in pairwise(line)
        for key in _keys(piece, following)
    )


def _describe(pieces: Sequence[str], counts: Counter[str]) -> list[dict[str, float]]:
    described = []
    for before, piece, after in zip(["", *pieces], pieces, [*pieces[1:], ""], strict=False):
        sizes = [
            f"{n} {min(counts['+' + key].bit_length(), 4)} {min(counts['-' + key].bit_length(), 4)}"
            for n, key in enumerate(_keys(piece, after))
        ]
        shapes = [f"{p[:1].isupper():d}{p.isalpha():d}" for p in (before, piece, after)]
        names = [*sizes, f"before {before}", f"end {piece[-2:]}", f"next end {after[-3:]}"]
        names += [f"shapes {shapes}", f"sizes {min(len(piece), 6)} {min(len(after), 6)}"]
        names += [
            f"this {piece}",
            f"next {after}",
            f"{sizes[0]} {shapes[2]}",
            f"{sizes[1]} {shapes[1:]}",
        ]
        described.append(dict.fromkeys(names, 1.0))
    return described
