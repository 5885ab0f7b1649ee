"""Scoring an inflector, and its fairness to dialects (Forbes et al. 2022)."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from itertools import compress
from statistics import fmean, pstdev
from typing import Any

from iutools.errors import UserError
from iutools.inflection.base import Query
from iutools.inflection.model import TableInflector
from iutools.inflection.tables import LEMMA, Table
from iutools.inflection.treebank import AGREEMENT, Sentence, Token
from iutools.inflection.twostep import TextInflector


def score_inflector(inflector: TableInflector, gold: Sequence[Table]) -> dict[str, Any]:
    """Each gold cell is predicted from the forms of its table that training showed, or else from
    its lemma, or else from its other gold cells. Any of a cell's variants is right."""
    cases = []
    for table in gold:
        given = (
            inflector.known_of(table) or [e for e in table.known if e[0] == LEMMA] or table.known
        )
        for cell in dict.fromkeys(cell for cell, _ in table.known if cell != LEMMA):
            cases.append((table, Query([entry for entry in given if entry[0] != cell], cell)))
    if not cases:
        raise UserError("the gold has no attested forms")
    cells, dialects, results = defaultdict(list), defaultdict(list), []
    for (table, query), found in zip(cases, inflector.predict([q for _, q in cases]), strict=True):
        results.append(right := (query.cell, found.form) in table.known)
        cells[query.cell].append(right)
        if table.dialect:
            dialects[table.dialect].append(right)
    report = {
        "all": _accuracy(results),
        "cells": {cell: _accuracy(cells[cell]) for cell in sorted(cells)},
        "dialects": {name: _accuracy(dialects[name]) for name in sorted(dialects)},
        "unlabelled": len(results) - sum(map(len, dialects.values())),
    }
    scores = [100 * fmean(outcomes) for outcomes in dialects.values()]
    unfairness = (
        {"deviation": pstdev(scores), "entropy index": entropy_index(scores)}
        if scores[1:]
        else None
    )
    return report | {"unfairness": unfairness}


def score_text(inflector: TextInflector, gold: Sequence[Sentence]) -> dict[str, dict[str, float]]:
    """A word inflects if it has a feature of agreement, or is not its lemma. Case is ignored."""
    if not (tokens := [token for sentence in gold for token in sentence]):
        raise UserError("the gold has no sentences in CoNLL-U")
    uses: dict[str, Counter[str]] = defaultdict(Counter)
    for lemma, cells in inflector.wording.forms.items():
        uses[lemma] = sum((Counter(contexts[""]) for contexts in cells.values()), Counter())

    def commonest(token: Token) -> str:
        return max(uses[token.lemma], key=uses[token.lemma].__getitem__, default=token.lemma)

    def two_step(strip: Callable[[Token], Token]) -> list[str]:
        return [
            form for sentence in gold for form in inflector.forms(list(map(strip, sentence)))[1]
        ]

    systems = {
        "commonest form": list(map(commonest, tokens)),
        "two steps, from bare lemmas": two_step(lambda token: Token(token.lemma)),
        "two steps, from marked lemmas": two_step(Token.lemmatised),
    }
    inflects = [
        t.form.lower() != t.lemma.lower() or not t.features.keys().isdisjoint(AGREEMENT)
        for t in tokens
    ]
    report = {}
    for name, forms in systems.items():
        wrong = [
            form.lower() != token.form.lower() for form, token in zip(forms, tokens, strict=True)
        ]
        errors = list(compress(wrong, inflects)) or [False]
        report[name] = {
            "inflecting words": sum(inflects),
            "their errors, %": 100 * fmean(errors),
            "all words' errors, %": 100 * fmean(wrong),
        }
    return report


def fairness_of(report: dict[str, Any]) -> str:
    if not (unfairness := report["unfairness"]):
        labels = "only one dialect" if report["dialects"] else "no dialect labels"
        return f"The data has {labels}, so fairness to dialects cannot be measured."
    return (
        "Across dialects, the standard deviation is {deviation:.1f} and the generalised entropy "
        "index {entropy index:.4f}."
    ).format_map(unfairness) + f" {report['unlabelled']} forms have no label." * bool(
        report["unlabelled"]
    )


def entropy_index(benefits: Sequence[float]) -> float:
    """The generalised entropy index with alpha = 2 (Speicher et al. 2018): 0 if all are equal."""
    mean = fmean(benefits)
    return fmean((benefit / mean) ** 2 - 1 for benefit in benefits) / 2 if mean else 0.0


def _accuracy(results: Sequence[bool]) -> dict[str, float]:
    return {"forms": len(results), "accuracy": 100 * fmean(results)}
