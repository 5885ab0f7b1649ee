"""iu-train: models of words."""

from pathlib import Path
from typing import Any

import click

from iutools.cli.common import (
    PATH,
    Command,
    annotated_option,
    lexicon_option,
    seed_option,
    text_option,
)
from iutools.cli.segmenter_options import setting_options
from iutools.cli.train.options import (
    annotated_files,
    epochs_option,
    licence_option,
    modern_option,
    output_option,
    texts_option,
)
from iutools.generation import methods as generators
from iutools.segmenters.methods import METHODS, train_segmenter


@click.command(cls=Command, epilog=f"Methods: {', '.join(METHODS)}.")
@annotated_option
@text_option
@setting_options
@licence_option
@seed_option
@output_option
def segmenter(method: str | None, texts: tuple[Path, ...], output: Path, **settings: Any) -> None:
    """Learn to cut words into pieces, for iu-segment -m, from annotated words or text or both.

    \b
    Example:
      $ iu-train segmenter --method characters --text examples/sample.iu -o work/letters
      $ echo 'Iglu 2019' | iu-segment -m work/letters
      I@@ g@@ l@@ u 2019
    """
    if not (texts or settings["annotated"]):
        raise click.UsageError("Give --annotated FILE, --text FILE, or both.")
    train_segmenter(method, texts, output, **settings)


@click.command(cls=Command, epilog=f"Methods: {', '.join(generators.METHODS)}.")
@click.option(
    "--method",
    metavar="NAME",
    type=click.Choice(generators.METHODS, case_sensitive=False),
    default=generators.GRAMMAR,
    help="See below.",
)
@texts_option
@epochs_option
@licence_option
@seed_option
@output_option
def deep2surf(texts: tuple[Path, ...], output: Path, licence: str, **settings: Any) -> None:
    """Learn to spell deep morphemes as your Inuktitut text does, for iu-deep2surf -m.

    \b
    Example:
      $ iu-train deep2surf --text examples/sample.iu -o work/speller
      $ echo 'nuna+mut' | iu-deep2surf -m work/speller
      nunamut
    """
    from iutools.generation.base import Settings
    from iutools.generation.training import train_generator

    train_generator(texts, output, Settings(**settings), licence)


@click.command(cls=Command)
@texts_option
@modern_option
@click.option("--annotated", metavar="FILE", type=PATH, multiple=True, help="Gold analyses.")
@lexicon_option
@click.option("--parallel", nargs=2, metavar="IU OTHER", type=PATH, help="To learn glosses from.")
@click.option("--from-scratch", is_flag=True, help="Take no roots from the bundled model.")
@licence_option
@output_option
def morphology(texts: tuple[Path, ...], output: Path, **settings: Any) -> None:
    """Train the Inuktitut morphology on your own text.

    \b
    Example:
      $ iu-train morphology --text examples/sample.iu -o work/morphology
      $ echo iglumut | iu-segment -m work/morphology
      iglu@@ mut
    """
    from iutools.morphology.training import train_morphology

    train_morphology(texts, output, **settings)


@click.command(cls=Command)
@texts_option
@licence_option
@output_option
def merger(texts: tuple[Path, ...], output: Path, licence: str) -> None:
    """Learn from text in pieces where to join them without markers, for iu-segment --undo -m.

    \b
    Example:
      $ iu-segment examples/sample.iu | iu-train merger --text - -o work/merger
      $ echo 'nunali nni illu it' | iu-segment --undo -m work/merger
    """
    from iutools.segmenters.merging import train_merger

    train_merger(texts, output, licence)


@click.command(cls=Command)
@annotated_files("Words with their lexical forms, such as qikmit TAB qikmigh[N][Abs][Pl].")
@click.option(
    "--text", "texts", metavar="FILE", type=PATH, multiple=True, help="To learn the common tags."
)
@epochs_option
@licence_option
@seed_option
@output_option
def analyzer(annotated: tuple[Path, ...], output: Path, **settings: Any) -> None:
    """Train a neural analyzer on a grammar's output, for iu-analyze -m.

    \b
    Example:
      $ iu-corpus pairs -n 200 > work/pairs.tsv
      $ iu-train analyzer --annotated work/pairs.tsv --epochs 1 -o work/analyzer
    """
    from iutools.lexical.training import train_analyzer

    train_analyzer(annotated, output, **settings)


@click.command(cls=Command)
@annotated_files("Tables from iu-igt paradigms, UniMorph triples, or CoNLL-U.")
@click.option(
    "--method",
    type=click.Choice(["rules", "transformer"], case_sensitive=False),
    default="rules",
    help="The transformer needs torch, and thousands of forms.",
)
@epochs_option
@licence_option
@seed_option
@output_option
def inflector(annotated: tuple[Path, ...], output: Path, **settings: Any) -> None:
    """Learn to fill the empty cells of tables or, from CoNLL-U, to inflect text; for iu-inflect -m.

    \b
    Example:
      $ iu-igt paradigms examples/glossed.txt > work/tables.tsv
      $ iu-train inflector --annotated work/tables.tsv -o work/inflector
    """
    from iutools.inflection.training import train_inflector

    train_inflector(annotated, output, **settings)


@click.command(cls=Command)
@annotated_files("Glossed text, in any format that iu-igt reads.")
@licence_option
@seed_option
@output_option
def glosser(annotated: tuple[Path, ...], output: Path, **settings: Any) -> None:
    """Learn to gloss as your text does, for iu-igt gloss -m.

    \b
    Example:
      $ iu-train glosser --annotated examples/glossed.txt -o work/glosser
    """
    from iutools.igt.glosser import train_glosser

    train_glosser(annotated, output, **settings)


@click.command(cls=Command)
@texts_option
@modern_option
@licence_option
@output_option
def speller(texts: tuple[Path, ...], output: Path, **settings: Any) -> None:
    """Learn which Inuktitut spellings are usual in your text, for iu-spell -m.

    \b
    Example:
      $ iu-train speller --text examples/sample.iu -o work/usual
    """
    from iutools.spelling.training import train_speller

    train_speller(texts, output, **settings)
