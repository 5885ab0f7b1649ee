"""iu-segment"""

from pathlib import Path

import click

from iutools.cli.common import Command, input_files, jobs_option, lexicon_option, model_option
from iutools.cli.streams import run_filter
from iutools.segmenters.pieces import join_pieces

# The morphology analyses a block's new words together, and large batches are faster.
_BLOCK_BYTES = 1 << 19


@click.command(cls=Command)
@input_files
@model_option("A model from iu-train; by default, the bundled morphology.")
@click.option(
    "--to",
    type=click.Choice(["surface", "deep", "analysis"], case_sensitive=False),
    default="surface",
    help="The letters as written, the morphemes' ids, or both.",
)
@lexicon_option
@click.option("--undo", is_flag=True, help="Join surface pieces into words again.")
@jobs_option
def main(
    files: tuple[Path, ...],
    model: Path | None,
    to: str,
    lexicons: list[Path],
    undo: bool,
    jobs: int,
) -> None:
    """Cut words into pieces. The morphology romanises syllabics first.

    \b
    Example:
      $ echo 'Iglumut, 2019-mi' | iu-segment
      Iglu@@ mut@@ , 2019-@@ mi
      $ echo 'ᐃᒡᓗᒧᑦ' | iu-segment --to analysis
      {iglu:iglu/1n}{mut:mut/tn-dat-s}
    """
    from iutools.segmenters.methods import open_segmenter

    if undo and to != "surface":
        raise click.UsageError(f"--undo joins surface pieces; for {to}, use iu-deep2surf.")
    convert = join_pieces if undo else open_segmenter(model, to=to, lexicons=lexicons)[1]
    run_filter(convert, files, jobs, _BLOCK_BYTES)
