"""iu-deep2surf"""

from pathlib import Path

import click

from iutools.cli.common import Command, input_files, jobs_option, lexicon_option, model_option
from iutools.cli.streams import run_filter


@click.command(cls=Command)
@input_files
@model_option("From iu-train deep2surf or morphology; by default, the bundled morphology.")
@lexicon_option
@click.option("--all", "all_spellings", is_flag=True, help="Print valid spellings, joined by |.")
@jobs_option
def main(
    files: tuple[Path, ...],
    model: Path | None,
    lexicons: list[Path],
    all_spellings: bool,
    jobs: int,
) -> None:
    """Join deep morphemes into words, in today's usual roman spelling.

    It reads what iu-segment --to deep, analysis or tree writes, and morphemes joined by +.

    \b
    Example:
      $ echo 'mik+vik+liaq+juma+lauq+juq+guuq' | iu-deep2surf
      mivviliarumalauqturuuq
    """
    from iutools.generation.methods import open_generator

    run_filter(open_generator(model, lexicons, all_spellings=all_spellings), files, jobs)
