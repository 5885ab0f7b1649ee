"""iu-deep2surf"""

from pathlib import Path

import click

from iutools.cli.common import Command, input_files, jobs_option, lexicon_option, morphology_option
from iutools.cli.streams import run_filter


@click.command(cls=Command)
@input_files
@morphology_option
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

    It reads what iu-segment --to deep or --to analysis writes, and morphemes joined by +.

    \b
    Example:
      $ echo 'mik+vik+liaq+juma+lauq+juq+guuq' | iu-deep2surf
      mivviliarumalauqturuuq
    """
    from iutools.morphology.model import load_morphology
    from iutools.segmenters.morphology import surface_filter

    morphology = load_morphology(model, lexicons)
    run_filter(surface_filter(morphology, all_spellings=all_spellings), files, jobs)
