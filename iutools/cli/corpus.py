"""iu-corpus"""

import json
import logging
import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Any, TextIO

import click

from iutools.cli import align as aligning
from iutools.cli.common import (
    COUNT,
    PATH,
    Group,
    input_files,
    json_option,
    language_option,
    languages_option,
    lexicon_option,
    model_option,
    morphology_option,
    seed_option,
)
from iutools.cli.tables import align
from iutools.corpus import cleaning, wordlist
from iutools.errors import UserError
from iutools.files import STDIN, display_name, read_lines, write_text

log = logging.getLogger(__name__)


@click.group(cls=Group, commands=[aligning.align, aligning.concordance])
def main() -> None:
    """Fetch, align, clean, split and describe corpora.

    \b
    Example:
      $ iu-corpus clean examples/sample.iu examples/sample.en -o work/clean
      $ iu-corpus split work/clean.iu work/clean.en -o work/data --dev 2 --test 2
    """


@main.command()
@click.argument("name", required=False)
def get(name: str | None) -> None:
    """Download a data set into $IUTOOLS_DATA, and print its folder.

    \b
    Example (with no NAME, it lists the sets):
      $ iu-corpus get | cut -d ' ' -f 1
      hansard-3
      wmt20
      nrc-lexicon
      yupik
    """
    from iutools.corpus.download import datasets, fetch

    known = datasets()
    if name is None:
        for dataset in known.values():
            print(f"{dataset.name:12} {dataset.title}")
        return
    if not (chosen := known.get(name.lower())):
        raise UserError(f"unknown data set {name!r}; choose from {', '.join(known)}")
    log.info(f"{chosen.title}\n  made by: {chosen.credit}\n  licence: {chosen.licence}")
    if chosen.condition:
        log.info(chosen.condition)
    print(fetch(chosen))


@main.command()
@click.argument("source", type=PATH)
@click.argument("target", type=PATH)
@click.option("-o", "--output", metavar="PREFIX", type=PATH, required=True, help="See above.")
@languages_option
@click.option("--max-words", type=COUNT, default=cleaning.MAX_WORDS, help="On either side.")
@click.option(
    "--max-ratio",
    type=click.FloatRange(min=1),
    default=cleaning.MAX_RATIO,
    help="Of the sides' lengths in roman letters.",
)
@click.option(
    "--keep-duplicates", is_flag=True, help="Repeats show a translator the stock phrases."
)
@json_option
def clean(
    source: Path,
    target: Path,
    output: Path,
    languages: list[str],
    max_words: int,
    max_ratio: float,
    keep_duplicates: bool,
    as_json: bool,
) -> None:
    """Drop bad pairs, write the rest to PREFIX.iu and PREFIX.en, and count each reason.

    \b
    Example:
      $ iu-corpus clean examples/sample.iu examples/sample.en -o work/clean | head -1
      kept	24
    """
    from iutools.corpus.parallel import ParallelText

    corpus = ParallelText([source, target], languages)
    cleaner = cleaning.Cleaner(
        corpus.languages, max_words, max_ratio, keep_duplicates=keep_duplicates
    )
    with corpus.writer(output) as write:
        for pair in cleaner.clean(corpus.rows()):
            write(pair)
    _print_counts(cleaner.counts, as_json)


@main.command()
@click.argument("files", nargs=-1, required=True, type=PATH)
@click.option("-o", "--output", metavar="DIR", type=PATH, required=True, help="See above.")
@languages_option
@click.option("--dev", metavar="N", type=click.IntRange(min=0), default=1000, help="Lines for dev.")
@click.option("--test", metavar="N", type=click.IntRange(min=0), default=1000, help="And for test.")
@seed_option
@json_option
def split(
    files: tuple[Path, ...],
    output: Path,
    languages: list[str],
    dev: int,
    test: int,
    seed: int,
    as_json: bool,
) -> None:
    """Split line-aligned files into DIR/train.*, DIR/dev.* and DIR/test.*.

    No held-out sentence stays in train, in any script, case or punctuation.

    \b
    Example:
      $ iu-corpus split examples/sample.iu examples/sample.en -o work/data --dev 2 --test 2
      train	20
      dev	2
      test	2
      left out	0
    """
    from iutools.corpus.parallel import ParallelText
    from iutools.corpus.splitting import split_corpus

    corpus = ParallelText(files, languages)
    _print_counts(split_corpus(corpus, output, dev=dev, test=test, seed=seed), as_json)


@main.command()
@input_files
@language_option
@click.option("--foreign", metavar="LANG", multiple=True, help="Drop lines in this language.")
@click.option(
    "--min-letters",
    metavar="N",
    type=COUNT,
    default=wordlist.MIN_LETTERS,
    help="Drop shorter words.",
)
@click.option(
    "--max-letters",
    metavar="N",
    type=COUNT,
    default=wordlist.MAX_LETTERS,
    help="Drop longer words.",
)
@click.option(
    "--keep-single-words", is_flag=True, help="For a dictionary; elsewhere they are menus."
)
@click.option("-o", "--output", metavar="FILE", type=PATH, help="Write the list here.")
@json_option
def words(files: tuple[Path, ...], output: Path | None, as_json: bool, **settings: Any) -> None:
    """List a language's own words in noisy text, as `count word`, and count what each step drops.

    The counts go to standard error or, with -o, to standard output.

    \b
    Example:
      $ echo 'Illu angisooq. Illu hotel 12' | iu-corpus words -l kl
      2 illu
      1 angisooq
    """
    steps = wordlist.WordFilter(**settings)
    found = steps.words(line for path in files or [STDIN] for line in read_lines(path))
    with write_text(output) if output else nullcontext(sys.stdout) as stream:
        stream.writelines(f"{count} {word}\n" for word, count in found)
    _print_counts(steps.counts, as_json, None if output else sys.stderr)


@main.command()
@input_files
@languages_option
@click.option("--morphemes", is_flag=True, help="Add surface and deep morphemes, for Inuktitut.")
@model_option("Take morphemes from this model, for every file.")
@click.option("--forms", is_flag=True, help="Print only each deep morpheme's surface forms.")
@click.option("--plot", metavar="FILE", type=PATH, help="Draw the curves, as .png, .svg or .pdf.")
@json_option
def stats(
    files: tuple[Path, ...],
    languages: list[str],
    morphemes: bool,
    model: Path | None,
    forms: bool,
    plot: Path | None,
    as_json: bool,
) -> None:
    """Show how the number of distinct words grows with the length of each text.

    \b
    Example:
      $ iu-corpus stats examples/sample.iu examples/sample.en --morphemes
    """
    from iutools.corpus import statistics
    from iutools.plots import check_plot, plot_curves
    from iutools.segmenters.methods import load_segmenter
    from iutools.text.languages import OTHER, languages_of

    if plot:
        check_plot(plot)
    paths, texts = files or [STDIN], {}
    read = load_segmenter(model).read if morphemes or forms or model else None
    for path, code in zip(paths, languages_of(paths, languages), strict=True):
        analyse = read if model or code in ("iu", OTHER) else None
        texts[display_name(path)] = statistics.measure(read_lines(path), code, analyse)
    if plot:
        plot_curves(statistics.curves(texts), "tokens", "types", plot)
    if as_json:
        report = {name: text.as_json() for name, text in texts.items()}
        print(json.dumps(report, ensure_ascii=False, indent=1))
    elif forms:
        print("\n".join(map("\t".join, statistics.forms_table(texts))))
    else:
        print("\n\n".join(map(align, statistics.tables(texts))))


@main.command()
@click.option("-n", "count", metavar="N", type=COUNT, default=100_000, help="How many.")
@morphology_option
@lexicon_option
@seed_option
def pairs(count: int, model: Path | None, lexicons: list[Path], seed: int) -> None:
    """Print random words of the Inuktitut grammar with their morphemes, for iu-train analyzer.

    \b
    Example:
      $ iu-corpus pairs -n 3
    """
    from iutools.morphology.model import load_morphology
    from iutools.morphology.sampling import sample_words

    for word, ids in sample_words(load_morphology(model, lexicons), count, seed):
        print(word, "+".join(ids), sep="\t")


def _print_counts(counts: dict[str, int], as_json: bool, stream: TextIO | None = None) -> None:
    rows = (f"{name}\t{count}" for name, count in counts.items())
    print(json.dumps(counts) if as_json else "\n".join(rows), file=stream)
