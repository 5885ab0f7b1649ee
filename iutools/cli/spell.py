"""iu-spell"""

import json
import sys
from pathlib import Path

import click

from iutools.cli.common import (
    PATH,
    Command,
    input_files,
    jobs_option,
    json_option,
    language_option,
    lexicon_option,
    model_option,
)
from iutools.cli.streams import all_lines, convert_blocks, run_filter
from iutools.files import Block


@click.command(cls=Command)
@input_files
@click.option("--fix", is_flag=True, help="Print the text, with the sure corrections made.")
@click.option(
    "--words",
    metavar="FILE",
    type=PATH,
    multiple=True,
    help="Words that are right: a list or text.",
)
@language_option
@model_option("A morphology or speller; for another language, a segmenter or language model.")
@lexicon_option
@json_option
@jobs_option
def main(
    files: tuple[Path, ...],
    fix: bool,
    words: tuple[Path, ...],
    language: str,
    model: Path | None,
    lexicons: list[Path],
    as_json: bool,
    jobs: int,
) -> None:
    """List misspelled words with suggestions, and exit with 1 if there are any.

    A dialect's spelling is listed as a variant, which is no error.

    \b
    Example:
      $ echo 'ᐅᖃᖅᓯᒪᔪᖅ ᐅᓪᓗᒥ ᐃᓕᓂᐊᕐᕕᒻᒥ.' | iu-spell | cut -d , -f 1
      1:14: error: ᐃᓕᓂᐊᕐᕕᒻᒥ -> ᐃᓕᓐᓂᐊᕐᕕᒻᒥ
      $ echo 'Qujanamiik, Ottawa-mi.' | iu-spell --fix
      Qujannamiik, Ottawa-mi.
    """
    from iutools.spelling.checker import ERROR, open_checker

    if fix and as_json:
        raise click.UsageError("--fix prints text; leave out --json.")
    checker = open_checker(language, words, model, lexicons)
    if fix:
        run_filter(all_lines(checker.fix), files, jobs)
        return

    def report(block: Block) -> tuple[str, bool]:
        rows, has_errors = [], False
        for line, findings in enumerate(checker.check(block.text().split("\n")), block.first_line):
            for found in findings:
                has_errors |= found.kind == ERROR
                if as_json:
                    entry = {"file": block.source, "line": line, **found._asdict()}
                    rows.append(json.dumps(entry, ensure_ascii=False) + "\n")
                else:
                    place = f"{block.source}:" * bool(files) + f"{line}:{found.column}"
                    meant = " -> " * bool(found.suggestions) + ", ".join(found.suggestions)
                    rows.append(f"{place}: {found.kind}: {found.word}{meant}\n")
        return "".join(rows), has_errors

    failed = False
    with convert_blocks(report, files, jobs) as reports:
        for text, has_errors in reports:
            print(text, end="", flush=True)
            failed |= has_errors
    sys.exit(failed)
