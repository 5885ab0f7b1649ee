"""iu-inflect"""

import json
import sys
from itertools import groupby
from pathlib import Path

import click

from iutools.cli.common import (
    Command,
    json_option,
    lexicon_option,
    model_option,
    script_option,
)
from iutools.cli.streams import each_line, run_filter
from iutools.cli.tables import align
from iutools.files import STDIN, read_lines
from iutools.models import Model, open_model

_PERSON = click.Choice([p + number for number in "sdp" for p in "1234"], case_sensitive=False)


@click.command(cls=Command)
@click.argument("stems", metavar="[STEM or FILE]...", nargs=-1)
@click.option("--possessor", type=_PERSON, help="For nouns. 4 is his or her; 3 is his or her own.")
@click.option("--object", "target", type=_PERSON, help="For verbs.")
@model_option("A model from iu-train morphology or iu-train inflector.")
@lexicon_option
@script_option
@json_option
def main(
    stems: tuple[str, ...],
    possessor: str | None,
    target: str | None,
    model: Path | None,
    lexicons: list[Path],
    script: str | None,
    as_json: bool,
) -> None:
    """Print the paradigm of each noun or verb, named here or on standard input.

    A stem is a root, morphemes joined by +, or any form of the word. The grammar makes these
    forms, and no speaker has checked them.

    With a model from iu-train inflector, it fills the empty cells of the tables in each FILE; or,
    if that learned from CoNLL-U, it inflects lines of lemmas or a .conllu file.

    \b
    Example:
      $ iu-inflect nuna/1n | head -4
      nuna/1n  SG        DU         PL
      nom      nuna      nunaak     nunait
      gen      nunaup    nunaak     nunait
      acc      nunamik   nunaannik  nunanik
    """
    opened = open_model(model, "morphology", "inflector") if model else None
    if opened and opened.kind == "inflector":
        if possessor or target or lexicons or script or as_json:
            raise click.UsageError("With a learned inflector, the only option is -m.")
        _apply_inflector(opened, list(map(Path, stems)) or [STDIN])
        return
    from iutools.morphology.display import in_script, script_of
    from iutools.morphology.inflection import Inflector
    from iutools.morphology.model import load_morphology

    if possessor and target:
        raise click.UsageError("A noun takes --possessor, and a verb --object; not both.")
    inflector = Inflector(load_morphology(opened, lexicons))
    for stem in stems or (word for line in read_lines(STDIN) for word in line.split()):
        shown = script or script_of(stem)
        for table in inflector.paradigms(stem, possessor=possessor, target=target):
            rows = {
                name: [in_script(form, shown) for form in row] for name, row in table.rows.items()
            }
            if as_json:
                forms = {
                    name: dict(zip(table.columns, row, strict=True)) for name, row in rows.items()
                }
                entry = {"stem": table.stem, "guessed": table.is_guessed, "forms": forms}
                print(json.dumps(entry, ensure_ascii=False), flush=True)
            else:
                title = "+".join(table.stem) + " (guessed)" * table.is_guessed
                print(_as_text(title, table.columns, rows), flush=True)


def _apply_inflector(model: Model, files: list[Path]) -> None:
    from iutools.inflection import treebank
    from iutools.inflection.twostep import TextInflector

    if model.preprocessing["reads"] == "text":
        text = TextInflector(model.folder)
        for path in files:
            if path.name.lower().endswith((".conllu", ".conllu.gz", ".conllu.xz")):
                for sentence in treebank.read_conllu(path):
                    print(text.inflect([token.lemmatised() for token in sentence]))
            else:
                run_filter(each_line(text.inflect_line), [path])
        return
    from iutools.inflection.model import TableInflector
    from iutools.inflection.tables import read_tables, write_tables

    inflector, tables = TableInflector(model.folder), read_tables(files)
    inflector.fill(tables)
    write_tables(tables, sys.stdout)


def _as_text(title: str, columns: list[str], rows: dict[str, list[str]]) -> str:
    """A verb's twelve persons are too wide for a terminal, so each number gets a block."""
    is_verb = columns[0][0].isdigit()
    numbers = groupby(range(len(columns)), lambda index: is_verb and columns[index][1])
    lines: list[list[str]] = []
    for _, group in numbers:
        indexes = list(group)
        block = slice(indexes[0], indexes[-1] + 1)
        lines.append(["" if lines else title, *columns[block]])
        lines += [[name, *(form or "-" for form in row[block])] for name, row in rows.items()]
        lines.append([])
    return align(lines)
