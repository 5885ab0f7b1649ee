"""iu-train"""

import click

from iutools.cli.common import Group, commands_in
from iutools.cli.train import language_models, translators, words


@click.group(cls=Group, commands=commands_in(words, translators, language_models))
def main() -> None:
    """Train a model.

    \b
    Example:
      $ iu-train segmenter --method bpe --merges 50 --text examples/sample.en -o work/bpe
    """
