"""From inflection tables, or from a treebank, to an inflector's folder."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from iutools.errors import UserError
from iutools.files import display_name, list_rows
from iutools.inflection.base import Settings
from iutools.inflection.model import fit_tables
from iutools.inflection.tables import parse_tables
from iutools.inflection.treebank import is_conllu, parse_conllu
from iutools.inflection.twostep import fit_sentences
from iutools.models import check_replaceable, create_model
from iutools.tables import parse_table


def train_inflector(
    annotated: Sequence[Path], output: Path, *, licence: str = "not stated", **options: Any
) -> None:
    """`options` are fields of `Settings`."""
    check_replaceable(output)
    settings = Settings(**options)
    files = [(display_name(path), list_rows(path)) for path in annotated]
    if len(kinds := {is_conllu(lines[:100]) for _, lines in files}) > 1:
        raise UserError("give either tables or CoNLL-U, not both")
    preprocessing = {"reads": "text" if kinds.pop() else "tables"}
    with create_model(
        output,
        "inflector",
        settings=asdict(settings),
        preprocessing=preprocessing,
        sources=annotated,
        licence=licence,
    ) as folder:
        if preprocessing["reads"] == "text":
            tables = fit_sentences([s for file in files for s in parse_conllu(*file)], folder)
        else:
            tables = parse_tables((name, parse_table(name, lines)) for name, lines in files)
        fit_tables(tables, settings, folder)
