"""iu-corpus align, and iu-corpus concordance."""

import json
from pathlib import Path

import click

from iutools.cli.common import (
    COUNT,
    PATH,
    Command,
    Group,
    json_option,
    languages_option,
    model_option,
)
from iutools.files import read_lines, read_parallel
from iutools.text.languages import languages_of

_SYMMETRIES = [
    "steady",
    "intersection",
    "grow-diag",
    "grow-diag-final-and",
    "union",
    "forward",
    "reverse",
]

segmenter_option = model_option("Cut SOURCE's words by this segmenter. Inuktitut needs none.")


@click.group(cls=Group)
def align() -> None:
    """Align the sentences of two documents, or the words of two line-aligned files.

    \b
    Example:
      $ iu-corpus align sentences examples/sample.iu examples/sample.en -o work/aligned
    """


@align.command()
@click.argument("source", type=PATH)
@click.argument("target", type=PATH)
@click.option("-o", "--output", metavar="PREFIX", type=PATH, help="Write the pairs as two files.")
@languages_option
@click.option(
    "--split/--no-split",
    default=None,
    help="Find the sentences, or take each line for one; by default, as the documents look.",
)
@click.option(
    "--min-score",
    metavar="X",
    type=click.FloatRange(0, 1),
    default=0,
    help="Leave out worse pairs.",
)
@json_option
def sentences(
    source: Path,
    target: Path,
    output: Path | None,
    languages: list[str],
    split: bool | None,
    min_score: float,
    as_json: bool,
) -> None:
    """Print each pair of sentences with a score from 0 to 1, between tabs.

    A sentence that was not translated has an empty partner, and is left out of -o's files.

    \b
    Example:
      $ sed 2d examples/sample.en | iu-corpus align sentences examples/sample.iu - | \\
          head -2 | cut -f 1,2
      ᖁᔭᓐᓇᒦᒃ, ᐅᖃᖅᑏ.	Thank you, Mr. Speaker.
      ᐅᓪᓛᒃᑯᑦ, ᒪᓕᒐᓕᐅᖅᑎᐅᖃᑎᒃᑲ.
    """
    from iutools.corpus.parallel import ParallelText
    from iutools.tables import as_text
    from iutools.translation.documents import align_documents

    corpus = ParallelText([source, target], languages)
    documents = [list(read_lines(path)) for path in (source, target)]
    found = align_documents(documents, languages_of([source, target], languages), split)
    pairs = [pair for pair in found if pair.score >= min_score]
    if output:
        with corpus.writer(output) as write:
            for pair in pairs:
                if pair.source and pair.target:
                    write((pair.source, pair.target))
        return
    for pair in pairs:
        row = f"{as_text(pair.source)}\t{as_text(pair.target)}\t{pair.score:.3f}"
        print(json.dumps(pair._asdict(), ensure_ascii=False) if as_json else row)


@align.command()
@click.argument("source", type=PATH)
@click.argument("target", type=PATH)
@languages_option
@click.option(
    "--symmetry",
    type=click.Choice(_SYMMETRIES, case_sensitive=False),
    default=_SYMMETRIES[0],
    help="How the two directions' links are joined.",
)
@segmenter_option
def words(
    source: Path, target: Path, languages: list[str], symmetry: str, model: Path | None
) -> None:
    """Print a line of i-j links for each pair, counting space-separated tokens from 0.

    It learns from these files alone, so it needs thousands of pairs.

    \b
    Example:
      $ iu-corpus align words examples/sample.iu examples/sample.en | wc -l
      24
    """
    from iutools.alignment.words import align_words

    codes = languages_of([source, target], languages)
    for links in align_words(_sides(source, target), codes, symmetry, model):
        print(*(f"{i}-{j}" for i, j in sorted(links)))


@click.command(cls=Command)
@click.argument("query")
@click.argument("source", type=PATH)
@click.argument("target", type=PATH)
@click.option("-n", "count", metavar="N", type=COUNT, default=8, help="Show N translations.")
@click.option("--examples", metavar="N", type=click.IntRange(min=0), default=2, help="Of each.")
@languages_option
@segmenter_option
@json_option
def concordance(
    query: str,
    source: Path,
    target: Path,
    count: int,
    examples: int,
    languages: list[str],
    model: Path | None,
    as_json: bool,
) -> None:
    """Show how a word or a morpheme of either side is translated in a corpus, with examples.

    \b
    Example:
      $ iu-corpus concordance today examples/sample.iu examples/sample.en
    """
    from iutools.alignment.concordance import look_up

    codes = languages_of([source, target], languages)
    senses = look_up(query, _sides(source, target), codes, examples, model)[:count]
    if as_json:
        print(json.dumps([sense._asdict() for sense in senses], ensure_ascii=False, indent=1))
        return
    for sense in senses:
        print(f"{sense.translation or '(no link)'}  ({sense.uses})")
        print("".join(f"  {one}\n  {other}\n\n" for one, other in sense.examples), end="")


def _sides(source: Path, target: Path) -> list[list[str]]:
    rows = list(read_parallel(source, target))
    return [[row[side] for row in rows] for side in (0, 1)]
