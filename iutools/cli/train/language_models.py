"""iu-train: language models, and the vectors that they can read."""

from pathlib import Path
from typing import Any

import click

from iutools.cli.common import (
    PATH,
    POSITIVE,
    Command,
    seed_option,
)
from iutools.cli.train.options import epochs_option, licence_option, output_option, texts_option


@click.command(cls=Command)
@texts_option
@click.option(
    "--method",
    type=click.Choice(["ngram", "neural"], case_sensitive=False),
    default="ngram",
    help="Kneser-Ney n-grams, or the Transformer.",
)
@click.option(
    "-l", "--language", metavar="LANG", help="Normalise, tokenise and lower-case text as this."
)
@click.option(
    "--segmenter", metavar="DIR", type=PATH, help="Cut words by this model, or by `morphology`."
)
@click.option("--order", metavar="N", type=click.IntRange(2, 12), default=5, help="Of the n-grams.")
@click.option("--vectors", metavar="DIR", type=PATH, help="For the network to read.")
@epochs_option
@click.option("--core-minutes", metavar="N", type=POSITIVE, help="The network's processor time.")
@licence_option
@seed_option
@output_option
def lm(texts: tuple[Path, ...], output: Path, **settings: Any) -> None:
    """Train a language model, for iu-lm -m. With no -l and no --segmenter, spaces divide tokens.

    \b
    Example:
      $ iu-train lm --text examples/sample.en --order 3 -o work/lm
      $ head -1 work/lm/model.arpa
      \\data\\
    """
    from iutools.lm.model import train_lm

    train_lm(texts, output, **settings)


@click.command(cls=Command)
@click.option(
    "--text",
    "texts",
    metavar="FILE",
    type=PATH,
    multiple=True,
    help="Morphemes between spaces; by default, the bundled morphology's.",
)
@click.option("--size", metavar="N", type=click.IntRange(1, 1024), default=64, help="Of a vector.")
@click.option(
    "--loss",
    type=click.Choice(["unbinding", "squared"], case_sensitive=False),
    default="unbinding",
    help="Of the autoencoder.",
)
@epochs_option
@licence_option
@seed_option
@output_option
def vectors(texts: tuple[Path, ...], output: Path, **settings: Any) -> None:
    """Learn vectors from which morphemes can be read back, for iu-vectors and iu-train lm.

    \b
    Example:
      $ echo 'iglu/1n nuna/1n mut/tn-dat-s' | iu-train vectors --text - --epochs 50 -o work/vectors
      $ head -1 work/vectors/vectors.txt
      3 64
    """
    from iutools.lm.vectors import train_vectors

    train_vectors(texts, output, **settings)
