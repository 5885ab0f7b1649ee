"""iu-vectors"""

from pathlib import Path

import click

from iutools.cli.common import Command, input_files, jobs_option, model_option
from iutools.cli.streams import all_lines, run_filter


@click.command(cls=Command)
@input_files
@model_option("A model from iu-train vectors.", required=True)
@click.option("--undo", is_flag=True, help="Read vectors, and print their morphemes.")
@jobs_option
def main(files: tuple[Path, ...], model: Path, undo: bool, jobs: int) -> None:
    """Print the morpheme on each line with its vector, as word2vec's text format has them.

    \b
    Example:
      $ iu-segment --to deep examples/sample.iu | sed 's/@@//g' > work/morphemes
      $ iu-train vectors --text work/morphemes -o work/vectors
      $ echo 'nuna/1n' | iu-vectors -m work/vectors | cut -d ' ' -f 2- | \\
          iu-vectors -m work/vectors --undo
    """
    from iutools.lm.vectors import load_vectors

    vectors = load_vectors(model)
    convert = vectors.decode_lines if undo else vectors.encode_lines
    run_filter(all_lines(convert), files, jobs, 1 << 15)
