"""Comparing segmenters: stored ones, and methods that are trained for the purpose."""

import logging
import random
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice, product
from pathlib import Path
from statistics import fmean, stdev
from tempfile import TemporaryDirectory
from typing import Any

from tqdm import tqdm

from iutools.errors import UserError
from iutools.morphology.gold import GoldWord
from iutools.morphology.notation import Piece
from iutools.scoring.segmentations import score
from iutools.segmenters.material import Material, count_tokens
from iutools.segmenters.methods import fit_segmenter, load_segmenter
from iutools.segmenters.settings import Settings
from iutools.segmenters.stored import TextSegmenter

Report = dict[str, Any]
Split = tuple[list[GoldWord], list[GoldWord]]
"""Words to train on, and words to test on."""
Task = tuple[str, int]
Mapper = Callable[[Callable[[Task], Report], Iterator[Task]], Iterator[Report]]

log = logging.getLogger(__name__)


def compare_segmenters(
    splits: Sequence[Split],
    models: Mapping[str, Path | None],
    methods: Mapping[str, Settings],
    texts: Sequence[Path] = (),
    mapper: Mapper = map,
) -> dict[str, Report]:
    """A report for each name. A model of None is the bundled morphology.

    `mapper` is given the methods' trainings, and may run them in parallel.
    """
    known, tested = ({entry.word for entry in part} for part in splits[0])
    if methods and (seen := len(known & tested)):
        log.warning(f"{seen} of the {len(tested)} words to score are also among those to learn")
    reports = {}
    for name, folder in models.items():
        segmenter = load_segmenter(folder)
        reports[name] = average([score_segmenter(segmenter, test) for _, test in splits])
    material, tasks = Material(count_tokens(texts)), list(product(methods, range(len(splits))))
    results = mapper(lambda t: score_method(methods[t[0]], material, splits[t[1]]), iter(tasks))
    done = iter(list(tqdm(results, total=len(tasks), unit=" models", delay=1, disable=None)))
    return reports | {name: average(list(islice(done, len(splits)))) for name in methods}


def score_segmenter(segmenter: TextSegmenter, gold: Sequence[GoldWord]) -> Report:
    """Of what `iu-segment` would give."""
    predicted = (
        [p for part in reading for p in ([Piece(part, part)] if isinstance(part, str) else part)]
        for reading in segmenter.read([entry.word for entry in gold])
    )
    return score(gold, predicted)


def score_method(settings: Settings, material: Material, split: Split) -> Report:
    """Train on `material`'s text and one part of the split, and score on the other."""
    with TemporaryDirectory() as folder:
        start = time.process_time()
        fit_segmenter(replace(material, annotated=split[0]), settings, Path(folder) / "model")
        seconds = time.process_time() - start
        return score_segmenter(load_segmenter(Path(folder) / "model"), split[1]) | {
            "seconds": seconds
        }


def make_folds(
    gold: Sequence[GoldWord],
    count: int,
    *,
    by_stem: bool = False,
    seed: int = 1,
    more: Sequence[GoldWord] = (),
) -> list[Split]:
    """With `by_stem`, words with one first morph are in one fold. `more` are only trained on."""
    groups = defaultdict(list)
    for entry in sorted(gold):
        groups[entry.analyses[0][0].id if by_stem else entry.word].append(entry)
    if len(groups) < count:
        raise UserError(
            f"{len(groups)} {'stems' if by_stem else 'words'} are too few for {count} folds"
        )
    shuffled = random.Random(seed).sample(list(groups.values()), len(groups))
    folds: list[list[GoldWord]] = [[] for _ in range(count)]
    for group in sorted(shuffled, key=len, reverse=True):
        min(folds, key=len).extend(group)
    tested = {entry.word for entry in gold}
    others = [entry for entry in more if entry.word not in tested]
    return [
        (others + [entry for other in folds if other is not fold for entry in other], fold)
        for fold in folds
    ]


def average(reports: Sequence[Report]) -> Report:
    """The folds' means and, under `sd`, their standard deviations."""
    if len(reports) == 1:
        return reports[0]
    words = sum(report["words"] for report in reports)
    means: Report = _combine(reports, fmean)
    return means | {
        "words": words,
        "folds": len(reports),
        "sd": _combine(reports, stdev),
    }


def table(reports: Mapping[str, Report]) -> list[list[str]]:
    """A header, and a row for each report."""
    first = next(iter(reports.values()))
    columns = {
        f"{unit} {measure[0].upper()}": (unit, measure)
        for unit, scores in first.items()
        if isinstance(scores, dict) and unit != "sd"
        for measure in scores
        if unit in ("boundary", "morph") or measure == "f"
    }

    def cells(report: Report) -> list[str]:
        return [
            f"{v:.1f}" for v in [report["accuracy"], *(report[u][m] for u, m in columns.values())]
        ]

    rows = [["", "accuracy", *columns]]
    for name, report in reports.items():
        shown = [cells(report), *([cells(report["sd"])] if "sd" in report else [])]
        rows.append([name, *map(" ± ".join, zip(*shown, strict=True))])
    return rows


def _combine(values: Sequence[Any], how: Callable[[Sequence[float]], float]) -> Any:
    if isinstance(values[0], dict):
        return {key: _combine([value[key] for value in values], how) for key in values[0]}
    return how(values)
