"""iu-mbleu"""

import json
import logging
import os
from pathlib import Path
from typing import Any

import click

from iutools.cli.common import (
    PATH,
    Command,
    cores_option,
    json_option,
    language_option,
    model_option,
)
from iutools.files import STDIN, read_parallel

_LINES_A_PROCESS = 400

log = logging.getLogger(__name__)


@click.command(cls=Command)
@click.argument("references", metavar="REF...", nargs=-1, required=True, type=PATH)
@language_option
@model_option("The segmenter for m-BLEU; by default, the bundled one for Inuktitut.")
@click.option("--script", metavar="SCRIPT", help="Compare in roman (the default) or syllabics.")
@click.option("--as-is", is_flag=True, help="Do not normalise: BLEU and chrF equal sacreBLEU's.")
@click.option("--lowercase", is_flag=True, help="Ignore case.")
@click.option("--sentences", is_flag=True, help="Print BLEU, m-BLEU and chrF for each line.")
@click.option("--confidence", is_flag=True, help="Add 95% bootstrap intervals.")
@click.option("--compare", metavar="OTHER", type=PATH, help="Test against another system's output.")
@json_option
@cores_option
def main(
    references: tuple[Path, ...],
    language: str,
    model: Path | None,
    sentences: bool,
    confidence: bool,
    compare: Path | None,
    as_json: bool,
    jobs: int | None,
    **settings: Any,
) -> None:
    """Score the translations on standard input against one or more references.

    \b
    Example:
      $ iu-mbleu -l en examples/sample.en < examples/sample.en | cut -c -14
      BLEU    100.00
      m-BLEU  100.00
      chrF    100.00
    """
    from iutools.cli.workers import mapper_for
    from iutools.scoring.report import summarize
    from iutools.scoring.translation import NAMES, Scorer

    if sentences and (confidence or compare):
        raise click.UsageError("--confidence and --compare apply to a whole text, not --sentences.")
    paths = [STDIN, *references, *filter(None, [compare])]
    rows = list(read_parallel(*paths))
    hypotheses, *others = ([row[column] for row in rows] for column in range(len(paths)))
    mapper = mapper_for(min(jobs or os.cpu_count() or 1, len(rows) // _LINES_A_PROCESS))
    scorer = Scorer(others[: len(references)], language, model, mapper=mapper, **settings)
    results = scorer.score(hypotheses)
    if sentences:
        for scores in zip(*(result.sentence_scores() for result in results.values()), strict=True):
            row = dict(zip(results, scores, strict=True))
            print(json.dumps(row) if as_json else "\t".join(f"{score:.2f}" for score in scores))
        return

    rivals = scorer.score(others[-1]) if compare else {}
    report = {
        name: summarize(result, confidence=confidence, other=rivals.get(name))
        for name, result in results.items()
    }
    for name, result in results.items():
        if result.is_too_short:
            log.warning(f"{NAMES[name]} is 0 because no line has four tokens; read chrF instead")
        if not as_json:
            print(f"{NAMES[name]:7} {_describe(report[name])}  {report[name]['signature']}")
    if as_json:
        print(json.dumps(report, indent=1))


def _describe(summary: dict[str, Any]) -> str:
    text = f"{summary['score']:6.2f}"
    if "interval" in summary:
        text += " [{:.2f}, {:.2f}]".format(*summary["interval"])
    if "other" in summary:
        text += f"  other {_describe(summary['other'])}  p = {summary['p_value']:.3f}"
    return text
