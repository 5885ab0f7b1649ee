"""iu-segment"""

from pathlib import Path

import click

from iutools.cli.common import (
    Command,
    input_files,
    jobs_option,
    lexicon_option,
    model_option,
    seed_option,
)
from iutools.cli.streams import each_line, numbered, run_filter, run_on_blocks
from iutools.segmenters.pieces import join_pieces

# The morphology analyses a block's new words together, and large batches are faster.
_BLOCK_BYTES = 1 << 19


@click.command(cls=Command)
@input_files
@model_option("A model from iu-train; by default, the bundled morphology.")
@click.option(
    "--to",
    type=click.Choice(["surface", "deep", "analysis", "tree"], case_sensitive=False),
    default="surface",
    help="The letters as written, the morphemes' ids, both, or the ids in brackets.",
)
@click.option(
    "--tree",
    type=click.Choice(["typed", "flat", "induced"], case_sensitive=False),
    help="The kind of tree; by default, typed.",
)
@click.option(
    "--dropout", metavar="X", type=click.FloatRange(0, 1), help="BPE: skip merges at this rate."
)
@seed_option
@lexicon_option
@click.option("--dictionary-only", is_flag=True, help="Cut only words with a dictionary's root.")
@click.option(
    "--undo", is_flag=True, help="Join surface pieces; with a merger as -m, unmarked ones."
)
@jobs_option
def main(
    files: tuple[Path, ...],
    model: Path | None,
    to: str,
    tree: str | None,
    dropout: float | None,
    seed: int,
    lexicons: list[Path],
    dictionary_only: bool,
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
    from iutools.models import open_model
    from iutools.segmenters.methods import open_dropout, open_segmenter

    if tree and to not in ("surface", "tree"):
        raise click.UsageError(f"--tree goes with --to tree, not {to}.")
    to = "tree" if tree else to
    if undo and to != "surface":
        raise click.UsageError(f"--undo joins surface pieces; for {to}, use iu-deep2surf.")
    if undo and model and open_model(model, "merger", "segmenter", "morphology").kind == "merger":
        from iutools.segmenters.merging import Merger

        run_filter(each_line(Merger(model).merge), files, jobs)
        return
    if undo:
        run_filter(join_pieces, files, jobs, _BLOCK_BYTES)
        return
    to = f"{tree} tree" if tree in ("flat", "induced") else to
    opened, convert = open_segmenter(
        model, to=to, lexicons=lexicons, dictionary_only=dictionary_only
    )
    if dropout is None:
        run_filter(convert, files, jobs, _BLOCK_BYTES)
    else:
        run_on_blocks(numbered(open_dropout(opened, dropout, seed)), files, jobs)
