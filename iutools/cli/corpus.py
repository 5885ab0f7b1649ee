"""iu-corpus"""

import json
import logging
from pathlib import Path

import click

from iutools.cli.common import COUNT, PATH, Group, json_option, languages_option, seed_option
from iutools.corpus import cleaning
from iutools.errors import UserError

log = logging.getLogger(__name__)


@click.group(cls=Group)
def main() -> None:
    """Fetch, clean and split corpora.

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


def _print_counts(counts: dict[str, int], as_json: bool) -> None:
    rows = (f"{name}\t{count}" for name, count in counts.items())
    print(json.dumps(counts) if as_json else "\n".join(rows))
