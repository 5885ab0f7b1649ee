"""iu-igt"""

import sys
from pathlib import Path
from typing import Any

import click

from iutools.cli.common import (
    COUNT,
    PATH,
    Group,
    input_files,
    model_option,
    morphology_option,
    script_option,
    seed_option,
)
from iutools.files import STDIN, display_name, list_rows

affixes_option = click.option(
    "--affixes",
    metavar="FILE",
    type=PATH,
    help="Each affix's role; drafted if there is no FILE yet.",
)


@click.group(cls=Group)
def main() -> None:
    """Make tables, exercises and glosses from interlinear glossed text.

    It reads Toolbox's and SIGMORPHON's backslash markers, plain blocks of three or four lines,
    FLEx's .flextext, and CLDF's table of examples.

    \b
    Example:
      $ iu-igt exercises examples/glossed.txt > work/exercises.html
    """


@main.command()
@input_files
@affixes_option
def paradigms(files: tuple[Path, ...], affixes: Path | None) -> None:
    """Print an inflection table for each stem, with _ in the cells that the text does not fill.

    \b
    Example:
      $ iu-igt paradigms examples/glossed.txt --affixes work/affixes.tsv > work/tables.tsv
    """
    from iutools.igt.formats import read_igt
    from iutools.igt.paradigms import build_tables
    from iutools.inflection.tables import write_tables

    write_tables(build_tables(read_igt(files or [STDIN]), affixes), sys.stdout)


@main.command()
@input_files
@model_option("A model from iu-train glosser.", required=True)
def gloss(files: tuple[Path, ...], model: Path) -> None:
    """Fill each missing \\g line from the \\m line, or from \\t alone. The glosses are drafts.

    \b
    Example:
      $ iu-train glosser --annotated examples/glossed.txt -o work/glosser
      $ echo '\\m nuna-mut aullaq-tunga' | iu-igt gloss -m work/glosser
      \\m nuna-mut aullaq-tunga
      \\g land-DAT.SG leave-1SG
    """
    from iutools.igt.filling import fill_glosses
    from iutools.igt.glosser import Glosser

    glosser = Glosser(model)
    for path in files or [STDIN]:
        for line in fill_glosses(glosser, display_name(path), list_rows(path)):
            print(line)


@main.command()
@input_files
@click.option(
    "--to",
    type=click.Choice(["html", "anki"], case_sensitive=False),
    default="html",
    help="A page that marks answers, or a file for Anki to import.",
)
@click.option("-n", "count", metavar="N", type=COUNT, help="At most N drills; by default, all.")
@click.option("--predicted", is_flag=True, help="Ask for predicted forms too, marked as such.")
@click.option("--dialect", metavar="NAME", help="Only this one.")
@affixes_option
@click.option(
    "--stem",
    "stems",
    metavar="STEM",
    multiple=True,
    help="Drill the Inuktitut grammar's forms of this.",
)
@script_option
@morphology_option
@seed_option
def exercises(
    files: tuple[Path, ...],
    to: str,
    affixes: Path | None,
    stems: tuple[str, ...],
    script: str | None,
    model: Path | None,
    **choices: Any,
) -> None:
    """Print fill-in and multiple-choice drills, from glossed text, tables or the grammar.

    \b
    Example:
      $ iu-igt exercises examples/glossed.txt --to anki -n 20 > work/anki.txt
      $ iu-igt exercises --stem nuna --stem taku --script syllabics > work/exercises.html
    """
    from iutools.igt.exercises import grammar_tables, make_drills, read_material
    from iutools.igt.pages import as_anki, as_page

    if (script or model) and not stems:
        raise click.UsageError("--script and -m are for the stems of --stem.")
    tables = read_material(files or [STDIN] * (not stems), affixes)
    tables += grammar_tables(stems, script, model) if stems else []
    print((as_anki if to == "anki" else as_page)(make_drills(tables, **choices)), end="")
