"""iu-tokenize"""

from functools import partial
from pathlib import Path

import click

from iutools.cli.common import Command, input_files, jobs_option, language_option
from iutools.cli.streams import each_line, run_filter


@click.command(cls=Command)
@input_files
@language_option
@click.option("--undo", is_flag=True, help="Put punctuation back.")
@click.option("--lowercase", is_flag=True, help="Then take the capitals away.")
@jobs_option
def main(files: tuple[Path, ...], language: str, undo: bool, lowercase: bool, jobs: int) -> None:
    """Split punctuation off words.

    \b
    Example:
      $ echo 'katima&utik (2019-mi), ᒪ’ᓇ.' | iu-tokenize
      katima&utik ( 2019-mi ) , ᒪ’ᓇ .
    """
    from iutools.text.tokenize import detokenize, tokenize, tokenizer

    tokenizer(language)  # Loaded once, before the workers are forked.
    convert = each_line(partial(detokenize if undo else tokenize, language=language))
    run_filter(lambda text: convert(text).lower() if lowercase else convert(text), files, jobs)
