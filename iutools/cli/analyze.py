"""iu-analyze"""

import json
from functools import partial
from pathlib import Path
from textwrap import shorten
from typing import Any

import click

from iutools.cli.common import (
    Command,
    input_files,
    jobs_option,
    json_option,
    lexicon_option,
    model_option,
    script_option,
)
from iutools.cli.streams import all_lines, run_filter
from iutools.cli.tables import align
from iutools.errors import UserError

_BLOCK_BYTES = 1 << 15
_GLOSS_WIDTH = 32
# The output is fifty times as long as the input, and a line of it is held whole.
_MAX_LINE_LETTERS = 1_000_000


@click.command(cls=Command)
@input_files
@click.option("-n", "count", metavar="N", type=click.IntRange(1, 100), default=1, help="Show N.")
@model_option("A model from iu-train morphology or iu-train analyzer.")
@lexicon_option
@script_option
@json_option
@jobs_option
def main(
    files: tuple[Path, ...],
    count: int,
    model: Path | None,
    lexicons: list[Path],
    script: str | None,
    as_json: bool,
    jobs: int,
) -> None:
    """Show each word's best analyses: surface, deep form, id and gloss.

    A gloss after ~ was learned from parallel text, and may be wrong. With --json, each line of
    input gives one line of output.

    \b
    Example:
      $ echo 'takujunga' | iu-analyze | tail -n +2
        taku     junga
        taku/1v  junga/tv-ger-1s
        ~see     STATEMENT.1SG
    """
    from iutools.models import open_model
    from iutools.morphology.display import Describer
    from iutools.morphology.model import load_morphology

    opened = open_model(model, "morphology", "analyzer") if model else None
    if opened and opened.kind == "analyzer":
        from iutools.lexical.analyzer import NeuralAnalyzer

        if lexicons or script:
            raise click.UsageError("--lexicon and --script are for the Inuktitut morphology.")
        describe = partial(NeuralAnalyzer(opened.folder).describe_lines, count=count)
    else:
        describe = partial(
            Describer(load_morphology(opened, lexicons), count, script).describe_lines
        )

    def convert(lines: list[str]) -> list[str]:
        if any(len(line) > _MAX_LINE_LETTERS for line in lines):
            raise UserError(
                f"a line has over {_MAX_LINE_LETTERS:,} letters; iu-segment takes longer ones"
            )
        return [write(words) if words else "" for words in describe(lines)]

    write = _json if as_json else _interlinear
    run_filter(all_lines(convert), files, jobs, _BLOCK_BYTES)


def _json(words: list[dict[str, Any]]) -> str:
    return json.dumps({"words": words}, ensure_ascii=False)


def _interlinear(words: list[dict[str, Any]]) -> str:
    blocks = []
    for entry in words:
        if not entry["analyses"]:
            blocks.append(f"{entry['word']}  (no analysis)")
        for rank, analysis in enumerate(entry["analyses"], 1):
            note = ", root guessed" * analysis["guessed"]
            columns = [
                (m["surface"], f"{m['deep']}/{m['id'].rpartition('/')[2]}", _gloss(m))
                for m in analysis.get("morphemes", ())
            ]
            blocks.append(f"{entry['word']}  ({rank}: {analysis['probability']:.0%}{note})")
            blocks.append(
                align(list(zip(*columns, strict=True)) or [[analysis["analysis"]]], indent="  ")
            )
    return "\n".join(blocks)


def _gloss(morpheme: dict[str, Any]) -> str:
    gloss = shorten(morpheme["gloss"], _GLOSS_WIDTH, placeholder="…") or "?"
    return "~" + gloss if morpheme["gloss_is_learned"] else gloss
