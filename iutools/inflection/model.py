"""Training a stored inflector on tables, and filling tables with it."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from iutools.errors import UserError
from iutools.inflection.base import Filler, Known, Prediction, Query, Settings
from iutools.inflection.tables import LEMMA, PREDICTED, Form, Table, companions
from iutools.models import import_method, open_model, read_json, write_json

METHODS = {"rules": "voting:RuleVoter", "transformer": "transformer:NetworkVoter"}
_TABLES = "tables.json"


def fit_tables(tables: Sequence[Table], settings: Settings, folder: Path) -> None:
    known = [table.known for table in tables]
    if not any(len({cell for cell, _ in forms}) > 1 for forms in known):
        raise UserError("no table has attested forms in two cells, so there is nothing to learn")
    write_json(folder / _TABLES, [[table.name, table.dialect, table.known] for table in tables])
    _class_of(settings.method).train(known, settings, folder)


class TableInflector:
    def __init__(self, folder: Path) -> None:
        method = open_model(folder, "inflector").settings["method"]
        self.tables: dict[tuple[str, str], Known] = {
            (name, dialect): [(cell, form) for cell, form in known]
            for name, dialect, known in read_json(folder / _TABLES)
        }
        """Those that it learned from, by name and dialect."""
        self._filler = _class_of(method)(list(self.tables.values()), folder)

    def predict(self, queries: Sequence[Query]) -> list[Prediction]:
        return self._filler.predict(queries)

    def fill(self, tables: Sequence[Table]) -> None:
        """Predict each empty cell. A table that lists none gets those of its kind of table."""
        places = [(table, cell) for table in tables for cell in self._cells_to_fill(table)]
        queries = [Query(table.known or self.known_of(table), cell) for table, cell in places]
        for (table, cell), (form, votes, voters) in zip(places, self.predict(queries), strict=True):
            guess = Form(form, status=PREDICTED, agreement=f"{votes} of {voters}")
            table.cells[cell] = [guess] if form else []

    def known_of(self, table: Table) -> Known:
        """The forms that training showed of the table with this name."""
        return self.tables.get((table.name, table.dialect), [])

    def _cells_to_fill(self, table: Table) -> list[str]:
        attested = {cell for cell, _ in table.known}
        if listed := [cell for cell in table.cells if cell not in attested]:
            return listed
        # Every part of speech has a lemma, so that says nothing of the kind.
        related = {other for cell in attested - {LEMMA} for other in self._companions.get(cell, ())}
        return [cell for cell in self._companions if cell in related - attested - {LEMMA}]

    @cached_property
    def _companions(self) -> dict[str, set[str]]:
        return companions((cell for cell, _ in known) for known in self.tables.values())


def _class_of(method: str) -> type[Filler]:
    kind: type[Filler] = import_method(method, METHODS, __package__)
    return kind
