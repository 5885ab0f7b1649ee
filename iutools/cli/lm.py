"""iu-lm"""

import json
from pathlib import Path

import click

from iutools.cli.common import (
    COUNT,
    Command,
    input_files,
    jobs_option,
    json_option,
    model_option,
    seed_option,
)
from iutools.cli.streams import all_lines, run_filter


@click.command(cls=Command)
@input_files
@model_option("A model from iu-train lm.", required=True)
@click.option("--sample", metavar="N", type=COUNT, help="Make up N lines instead.")
@seed_option
@json_option
@jobs_option
def main(
    files: tuple[Path, ...], model: Path, sample: int | None, seed: int, as_json: bool, jobs: int
) -> None:
    """Score each line in bits a character: the fewer, the more fluent.

    \b
    Example:
      $ iu-train lm --text examples/sample.iu -l iu --segmenter morphology -o work/lm
      $ printf 'ᖁᔭᓐᓇᒦᒃ, ᐅᖃᖅᑏ.\\nxyzzy plugh\\n' | iu-lm -m work/lm
      $ iu-lm -m work/lm --sample 3
    """
    from iutools.lm.model import LanguageModel, LineScore

    lm = LanguageModel(model)
    if sample:
        print(*lm.sample(sample, seed), sep="\n")
        return

    def write(score: LineScore) -> str:
        if as_json:
            entry = {"bits_a_character": score.bits_a_character, **score._asdict()}
            return json.dumps(entry, ensure_ascii=False)
        return f"{score.bits_a_character:.3f}"

    def convert(lines: list[str]) -> list[str]:
        return [write(score) if score.tokens else "" for score in lm.score(lines)]

    run_filter(all_lines(convert), files, jobs)
