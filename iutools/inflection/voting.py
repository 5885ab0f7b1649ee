"""Each known form predicts a cell by rules, and a learned ranking weighs their votes."""

import math
import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from heapq import nlargest
from itertools import islice
from pathlib import Path

from iutools.inflection.base import Filler, Known, Prediction, Query, Settings
from iutools.inflection.rules import Forms, RuleBook
from iutools.inflection.tables import features_of
from iutools.models import read_json, write_json
from iutools.morphology.loglinear import Candidate, fit_choices
from iutools.segmenters.ngrams import NGrams

_WEIGHTS = "weights.json"
_FOLDS, _TRIALS = 10, 3000
_CANDIDATES = 12
_OWN = "vote"
_FLOOR = 1e-3
_LETTER_WORDS = 10_000

Features = dict[str, float]


class RuleVoter(Filler):
    @classmethod
    def train(cls, tables: Sequence[Known], settings: Settings, folder: Path) -> None:
        trials = list(_trials(tables, random.Random(settings.seed)))
        weights = (
            fit_choices(trials, _OWN, lambda name: 1 + 2 * (" " in name)) if trials else {_OWN: 1}
        )
        write_json(folder / _WEIGHTS, weights)

    def __init__(self, tables: Sequence[Known], folder: Path) -> None:
        self._ballot, self._weights = _Ballot(tables), read_json(folder / _WEIGHTS)

    def predict(self, queries: Sequence[Query]) -> list[Prediction]:
        return list(map(self._predict, queries))

    def _predict(self, query: Query) -> Prediction:
        candidates, opinions = self._ballot.candidates(query)
        scores = {
            form: sum([self._weights.get(name, 0) * value for name, value in features.items()])
            for form, features in candidates.items()
        }
        best = max(scores, key=scores.__getitem__, default="")
        return Prediction(best, sum(_favourite(o) == best for o in opinions), len(opinions))


def _trials(tables: Sequence[Known], draw: random.Random) -> Iterator[list[Candidate]]:
    """Forms are hidden in turn, and predicted from the rest."""
    places = [(n, at) for n, table in enumerate(tables) for at in range(len(table)) if table[1:]]
    draw.shuffle(places)
    folds = min(_FOLDS, math.ceil(_FOLDS * _TRIALS / max(len(places), 1)))
    for fold in range(folds):
        hidden = dict.fromkeys(places[fold::_FOLDS][: _TRIALS // folds])
        shown = [
            [e for at, e in enumerate(t) if (n, at) not in hidden] for n, t in enumerate(tables)
        ]
        ballot = _Ballot(shown)
        for number, at in hidden:
            cell, form = tables[number][at]
            candidates, _ = ballot.candidates(Query(shown[number], cell))
            if form in candidates:
                yield [(features.items(), other == form) for other, features in candidates.items()]


def _favourite(forms: Forms) -> str:
    return max(forms, key=forms.__getitem__, default="")


class _Ballot:
    def __init__(self, tables: Sequence[Known]) -> None:
        self._book = RuleBook(tables)
        words = dict.fromkeys(form for table in tables for _, form in table)
        self._letters = NGrams(islice(words, _LETTER_WORDS), 4)
        self._endings = cache(self._endings_of)

    def _endings_of(self, cell: str) -> NGrams:
        """A model of how the cell's forms end, read backwards."""
        return NGrams((form[:-5:-1] for form in islice(self._book.forms(cell), _LETTER_WORDS)), 4)

    def _routes(self, cell: str, form: str, target: str) -> dict[str, Forms]:
        book = self._book
        bridged: Forms = defaultdict(float)
        for bridge in (bridges := book.bridges(cell, target)):
            for between, first in islice(book.analogous(cell, bridge).apply(form).items(), 2):
                for result, second in book.analogous(bridge, target).apply(between).items():
                    bridged[result] += first * second / len(bridges)
        return {
            "direct": book.direct(cell, target).apply(form),
            "analogous": book.analogous(cell, target).apply(form),
            "bridged": bridged,
        }

    def candidates(self, query: Query) -> tuple[dict[str, Features], list[Forms]]:
        """The likeliest forms with their features, and each voter's own opinion."""
        voters, wanted = query.voters, features_of(query.cell)
        routes = [self._routes(cell, form, query.cell) for cell, form in voters]
        opinions: list[Forms] = [dict(sum(map(Counter, r.values()), Counter())) for r in routes]
        # A voter that is sure of the rules is likely to have the same stem.
        trust = [max(opinion.values(), default=0) + _FLOOR for opinion in opinions]
        vote: Forms = defaultdict(float)
        for opinion, weight in zip(opinions, trust, strict=True):
            for form, share in opinion.items():
                vote[form] += share * weight / sum(trust)
        candidates = {}
        for form in nlargest(_CANDIDATES, vote, vote.__getitem__):
            shares = [opinion.get(form, 0) for opinion in opinions]
            features = candidates[form] = {
                _OWN: math.log(vote[form] + _FLOOR),
                "best": math.log(max(shares) + _FLOOR),
                "favourites": sum(_favourite(o) == form for o in opinions) / len(voters),
                "letters": self._letters.log_probability(form) / 4,
                "ending": self._endings(query.cell).log_probability(form[:-5:-1]) / 4,
                "length": len(form) / 4,
                f"ends {query.cell} {form[-2:]}": 1,
            }
            for name in routes[0]:
                found = [route[name].get(form, 0) for route in routes]
                features |= {name: max(found), f"log-{name}": math.log(max(found) + 0.01) / 2}
            for (cell, known), share in zip(voters, shares, strict=True):
                # Some features go with a stem of their own, so forms across them say less.
                for feature in features_of(cell) ^ wanted:
                    name = f"across {feature}"
                    features[name] = features.get(name, 0) + share / len(voters)
                if known == form:
                    features |= {"repeats": 1, f"repeats {cell} {query.cell}": 1}
        return candidates, opinions
