"""Scoring segmentations against annotated words. docs/scoring.md defines the measures."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from iutools.morphology.gold import GoldWord
from iutools.morphology.morpheme import kind_of
from iutools.morphology.notation import Piece
from iutools.scoring.analyses import measures, percent
from iutools.segmenters.annotations import has_ids
from iutools.segmenters.base import surfaces
from iutools.segmenters.letters import cuts_of


class Overlap(NamedTuple):
    shared: int
    found: int
    wanted: int


Compare = Callable[[Sequence[Piece], Sequence[Piece]], Overlap]


def score(gold: Sequence[GoldWord], predicted: Iterable[Sequence[Piece]]) -> dict[str, Any]:
    """Percentages. Of a word's gold analyses, the closest to the prediction counts."""
    comparisons: dict[str, Compare] = {"boundary": _boundaries, "morph": _morphs(lambda p: p.id)}
    if has_ids(gold):
        comparisons |= {
            "morph": _morphs(lambda piece: piece.surface),
            "segment": _spans(lambda _: ""),
            "coarse tag": _spans(kind_of),
            "fine tag": _spans(str),
        }
    totals, right = {name: Counter[str]() for name in comparisons}, 0
    for entry, pieces in zip(gold, predicted, strict=True):
        options = (
            {name: f(pieces, one) for name, f in comparisons.items()} for one in entry.analyses
        )
        best = min(options, key=lambda o: (_misses(o["morph"]), sum(map(_misses, o.values()))))
        right += not _misses(best["morph"])
        for name, overlap in best.items():
            totals[name].update(overlap._asdict())
    report = {name: measures(**total) for name, total in totals.items()}
    return {"words": len(gold), "accuracy": percent(right, len(gold)), **report}


def _misses(overlap: Overlap) -> int:
    return overlap.found + overlap.wanted - 2 * overlap.shared


def _boundaries(predicted: Sequence[Piece], gold: Sequence[Piece]) -> Overlap:
    found, wanted = (set(cuts_of(surfaces(pieces))) for pieces in (predicted, gold))
    return Overlap(len(found & wanted), len(found), len(wanted))


def _morphs(name: Callable[[Piece], str]) -> Compare:
    """By the longest common subsequence, as SIGMORPHON 2022 counts."""

    def compare(predicted: Sequence[Piece], gold: Sequence[Piece]) -> Overlap:
        found, wanted = (list(filter(None, map(name, pieces))) for pieces in (predicted, gold))
        row = [0] * (len(wanted) + 1)
        for morph in found:
            matched = (
                before + (morph == other) for before, other in zip(row, wanted, strict=False)
            )
            row = list(accumulate(map(max, matched, row[1:]), max, initial=0))
        return Overlap(row[-1], len(found), len(wanted))

    return compare


def _spans(label: Callable[[str], str]) -> Compare:
    def spans(pieces: Sequence[Piece]) -> set[tuple[int, str, str]]:
        ends = accumulate(len(piece.surface) for piece in pieces)
        return {(end, p.surface, label(p.id)) for end, p in zip(ends, pieces, strict=True)}

    def compare(predicted: Sequence[Piece], gold: Sequence[Piece]) -> Overlap:
        return Overlap(len(spans(predicted) & spans(gold)), len(predicted), len(gold))

    return compare
