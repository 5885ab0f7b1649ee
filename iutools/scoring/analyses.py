"""Scoring an analyzer against gold, by the measures of Micher (2017)."""

import random
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from tqdm import tqdm

from iutools.errors import UserError
from iutools.morphology.analyzer import Analyzer
from iutools.morphology.gold import GoldWord
from iutools.morphology.lexicon import spell_root
from iutools.morphology.model import Morphology
from iutools.morphology.morpheme import kind_of
from iutools.morphology.notation import Piece, format_analysis
from iutools.morphology.tuning import tune

LABELS: dict[str, Callable[[str], str]] = {
    "segments": lambda _: "",
    "coarse tags": kind_of,
    "fine tags": lambda morpheme_id: morpheme_id,
}


class Outcome(NamedTuple):
    gold: GoldWord
    predicted: Sequence[Piece]
    """Empty if the word got no analysis."""


def predict(morphology: Morphology, gold: Sequence[GoldWord]) -> list[Outcome]:
    """The analyses that `iu-segment` gives."""
    readings = Analyzer(morphology).read([spell_root(entry.word) for entry in gold])
    return [
        Outcome(entry, [piece for part in reading if isinstance(part, list) for piece in part])
        for entry, reading in zip(gold, readings, strict=True)
    ]


def cross_validate(
    morphology: Morphology, gold: Sequence[GoldWord], folds: int, seed: int = 1
) -> list[list[Outcome]]:
    """Predict each fold, after relearning from the others all that comes from gold."""
    words = sorted({entry.word.lower() for entry in gold})
    if len(words) < folds:
        raise UserError(f"{len(words)} gold words are too few for {folds} folds")
    random.Random(seed).shuffle(words)
    base, results = morphology.without_gold(), []
    for fold in tqdm(range(folds), unit=" folds", disable=None):
        held_out = set(words[fold::folds])
        tuned = tune(base, [entry for entry in gold if entry.word.lower() not in held_out])
        results.append(predict(tuned, [entry for entry in gold if entry.word.lower() in held_out]))
    return results


def score(outcomes: Sequence[Outcome]) -> dict[str, Any]:
    """Percentages. A unit is a piece's place in the word, with its label."""
    analysed = [outcome.predicted for outcome in outcomes if outcome.predicted]
    report: dict[str, Any] = {
        "words": len(outcomes),
        "coverage": percent(len(analysed), len(outcomes)),
        "guessed": percent(sum(pieces[0].is_guessed for pieces in analysed), len(outcomes)),
    }
    for scope, skipped in (("whole words", 0), ("tails only", 1)):
        report[scope] = {}
        for name, label in LABELS.items():
            pairs = [_compare(outcome, label, skipped) for outcome in outcomes]
            shared = sum(len(predicted & right) for predicted, right in pairs)
            found, wanted = (sum(map(len, side)) for side in zip(*pairs, strict=True))
            exact = (
                p == r and bool(o.predicted) for (p, r), o in zip(pairs, outcomes, strict=True)
            )
            report[scope][name] = {
                "accuracy": percent(sum(exact), len(pairs)),
                **measures(shared, found, wanted),
            }
    return report


def errors(outcomes: Sequence[Outcome]) -> list[dict[str, str]]:
    return [
        {
            "word": outcome.gold.word,
            "predicted": format_analysis(outcome.predicted),
            "gold": " | ".join(map(format_analysis, outcome.gold.analyses)),
        }
        for outcome in sorted(outcomes, key=lambda outcome: outcome.gold.word)
        if len(set(_compare(outcome, LABELS["fine tags"], 0))) > 1
    ]


Units = frozenset[tuple[int, int, str]]


def _compare(outcome: Outcome, label: Callable[[str], str], skipped: int) -> tuple[Units, Units]:
    """The predicted units, and those of the gold analysis that is closest to them."""

    def units(pieces: Sequence[Piece]) -> Units:
        sizes = [len(spell_root(piece.surface)) for piece in pieces]
        labelled = zip(sizes, accumulate(sizes), pieces, strict=True)
        return frozenset([(end - size, end, label(p.id)) for size, end, p in labelled][skipped:])

    predicted = units(outcome.predicted)
    return predicted, min(
        map(units, outcome.gold.analyses), key=lambda right: len(right ^ predicted)
    )


def measures(shared: int, found: int, wanted: int) -> dict[str, float]:
    return {
        "precision": percent(shared, found),
        "recall": percent(shared, wanted),
        "f": percent(2 * shared, found + wanted),
    }


def percent(part: int, whole: int) -> float:
    return 100 * part / whole if whole else 0.0
