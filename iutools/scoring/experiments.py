"""The results of translation experiments, side by side."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from iutools.errors import UserError
from iutools.files import read_lines
from iutools.models import open_model, read_json
from iutools.neural.stored import read_vocabulary
from iutools.scoring.report import summarize
from iutools.scoring.translation import NAMES, Scorer
from iutools.text.languages import get_language, languages_of
from iutools.translation.recipe import EFFORT, weights_of

Reports = dict[str, dict[str, dict[str, Any]]]
"""By direction, then by the run's name."""


def compare_runs(runs: Sequence[Path], baseline: str = "bpe") -> Reports:
    """Each run is a folder `DIRECTION/NAME`. Only runs of one direction are compared."""
    directions: dict[str, dict[str, Path]] = defaultdict(dict)
    for run in runs:
        direction, name = run.resolve().parts[-2:]
        if directions[direction].setdefault(name, run) != run:
            raise UserError(f"two runs are named {direction}/{name}")
    return {name: _compare(name, found, baseline) for name, found in directions.items()}


def _compare(direction: str, runs: dict[str, Path], baseline: str) -> dict[str, dict[str, Any]]:
    (language,) = languages_of([Path(f"reference.{direction.rpartition('-')[2]}")])
    references = {tuple(read_lines(run / "reference")) for run in runs.values()}
    if len(references) > 1:
        raise UserError(f"the {direction} runs have different references, so they do not compare")
    scorer = Scorer(list(references), language)
    results = {
        name: scorer.score(list(read_lines(run / "translation"))) for name, run in runs.items()
    }
    # With no segmenter, m-BLEU would only be BLEU again.
    metrics = [name for name in NAMES if name != "mbleu" or get_language(language).syllabary]
    reports = {}
    for name, run in runs.items():
        rival = results.get(baseline, {}) if name != baseline else {}
        scores = {
            m: summarize(results[name][m], confidence=True, other=rival.get(m)) for m in metrics
        }
        reports[name] = scores | _cost(run / "model")
    return reports


def _cost(folder: Path) -> dict[str, Any]:
    if not (folder / EFFORT).exists():
        return {}
    vocabulary = read_vocabulary(weights_of(open_model(folder, "translator")))
    return {"vocabulary": len(vocabulary), **read_json(folder / EFFORT)}


def table(reports: Reports, baseline: str) -> list[list[str]]:
    against = [f"{NAMES[metric]} p against {baseline}" for metric in ("bleu", "chrf")]
    rows = [
        ["direction", "units", *NAMES.values(), *against, "vocabulary", "minutes", "core minutes"]
    ]
    for direction, runs in reports.items():
        for name, run in runs.items():
            scores = [_with_interval(run[metric]) if metric in run else "" for metric in NAMES]
            chances = [f"{p:.3f}" if (p := run[m].get("p_value")) else "" for m in ("bleu", "chrf")]
            costs = ["", "", ""]
            if "vocabulary" in run:
                costs = [
                    f"{run['vocabulary']:,}",
                    *(f"{run[k] / 60:.1f}" for k in ("seconds", "core_seconds")),
                ]
            rows.append([direction, name, *scores, *chances, *costs])
    return rows


def _with_interval(summary: dict[str, Any]) -> str:
    return "{:.1f} ({:.1f}-{:.1f})".format(summary["score"], *summary["interval"])


def chrf_panels(reports: Reports) -> dict[str, dict[str, list[float]]]:
    return {
        direction: {
            name: [run["chrf"]["score"], *run["chrf"]["interval"]] for name, run in runs.items()
        }
        for direction, runs in reports.items()
    }
