"""iu-eval"""

import json
from pathlib import Path
from statistics import stdev
from typing import Any

import click

from iutools.cli.common import (
    PATH,
    Group,
    json_option,
    lexicon_option,
    morphology_option,
    seed_option,
)
from iutools.cli.tables import align


@click.group(cls=Group)
def main() -> None:
    """Score a model against gold.

    \b
    Example:
      $ iu-eval analyzer examples/analyses.tsv | head -1
      12 words; 100.0% analysed, 0.0% with a guessed root
    """


@main.command()
@click.argument("gold", nargs=-1, required=True, type=PATH)
@morphology_option
@lexicon_option
@click.option(
    "--folds",
    metavar="K",
    type=click.IntRange(min=2),
    help="Cross-validate: relearn all that the model takes from gold, without each fold in turn.",
)
@click.option("--errors", "list_errors", is_flag=True, help="List the words that it gets wrong.")
@seed_option
@json_option
def analyzer(
    gold: tuple[Path, ...],
    model: Path | None,
    lexicons: list[Path],
    folds: int | None,
    list_errors: bool,
    seed: int,
    as_json: bool,
) -> None:
    """Score the first analysis of each word in GOLD, a file of words and their analyses.

    The bundled model has learned from the NRC's gold words, so score it on those with --folds.

    \b
    Example:
      $ iu-eval analyzer examples/analyses.tsv --folds 2 --json > work/scores.json
    """
    from iutools.morphology.gold import read_gold
    from iutools.morphology.lexicon import read_lexicons
    from iutools.morphology.model import load_morphology
    from iutools.scoring import analyses

    words, morphology = read_gold(gold), load_morphology(model)
    morphology = morphology.without_gold() if folds else morphology
    morphology = morphology.with_roots(read_lexicons(lexicons))
    if folds:
        parts = analyses.cross_validate(morphology, words, folds, seed)
    else:
        parts = [analyses.predict(morphology, words)]
    outcomes = [outcome for part in parts for outcome in part]
    report = analyses.score(outcomes)
    if folds:
        report["folds"] = [analyses.score(p)["whole words"]["fine tags"]["accuracy"] for p in parts]
    if list_errors:
        report["errors"] = analyses.errors(outcomes)
    print(json.dumps(report, ensure_ascii=False, indent=1) if as_json else _as_text(report))


def _as_text(report: dict[str, Any]) -> str:
    rows = [["", "", "accuracy", "precision", "recall", "F"]]
    for scope in ("whole words", "tails only"):
        for name, scores in report[scope].items():
            rows.append([scope, name, *(f"{score:.1f}" for score in scores.values())])
    lines = [
        "{words} words; {coverage:.1f}% analysed, {guessed:.1f}% with a guessed root".format(
            **report
        ),
        align(rows),
    ]
    if folds := report.get("folds"):
        lines.append(
            f"{len(folds)} folds; the fine accuracy's standard deviation is {stdev(folds):.1f}"
        )
    lines += (
        "{word}\n  got   {predicted}\n  gold  {gold}".format(**e) for e in report.get("errors", [])
    )
    return "\n".join(lines)
