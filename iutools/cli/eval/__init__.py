"""iu-eval"""

import click

from iutools.cli.common import Group, commands_in
from iutools.cli.eval import texts, words


@click.group(cls=Group, commands=commands_in(words, texts))
def main() -> None:
    """Score a model against gold.

    \b
    Example:
      $ iu-eval analyzer examples/analyses.tsv | head -1
      12 words; 100.0% analysed, 0.0% with a guessed root
    """
