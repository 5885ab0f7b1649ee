"""A statistical system's files, and translating with them."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from safetensors.numpy import load_file

from iutools.lm.ngrams import Array, NGramModel
from iutools.models import read_json
from iutools.morphology.arcs import ranges
from iutools.morphology.morpheme import ROOT_KINDS, citation_form, kind_of
from iutools.morphology.notation import is_id
from iutools.neural.decoder import Hypothesis
from iutools.neural.examples import UNKNOWN
from iutools.neural.stored import read_vocabulary
from iutools.statistical import chart
from iutools.statistical.fluency import index_model
from iutools.statistical.lexical import turn_scores
from iutools.statistical.matching import END, FIRST_RULE, LAST_RULE, START, find_ways
from iutools.statistical.table import RuleTable

TABLES, WEIGHTS, FLUENCY = "tables.safetensors", "weights.json", "fluency"
_ITEMS_A_BEAM = 30
_TEMPERATURE = 0.3


class Derivation(NamedTuple):
    tokens: tuple[str, ...]
    features: Array


class ChartDecoder:
    def __init__(self, folder: Path, method: str, threads: int | None = None) -> None:
        self._gaps, self._threads = method == "hiero", threads or os.cpu_count()
        self._vocabulary = read_vocabulary(folder)
        self._numbers = {token: number for number, token in enumerate(self._vocabulary)}
        arrays = load_file(folder / TABLES)
        self._turns, self._table = arrays.pop("turns"), RuleTable(**arrays)
        self._fluency = index_model(NGramModel.load(folder, FLUENCY), self._vocabulary)
        stored = read_json(folder / WEIGHTS)
        self.weights = np.array([stored[name] for name in chart.FEATURES], np.float64)

    def decode(self, sources: Sequence[Sequence[str]], beam: int) -> list[list[Hypothesis]]:
        """For each source, up to `beam` translations, the best first.

        Their probabilities are the mean of the two direct translation models' logs.
        """
        direct = [chart.FEATURES.index(name) for name in ("direct", "lexical")]
        return [
            [Hypothesis(list(d.tokens), float(d.features[direct].mean())) for d in found[:beam]]
            for found in self.derive(sources, beam * _ITEMS_A_BEAM, samples=2 * beam)
        ]

    def derive(
        self, sources: Sequence[Sequence[str]], beam: int, samples: int
    ) -> list[list[Derivation]]:
        """For each source, the best translation and the different ones among so many samples.

        `beam` items are tried for each span.
        """
        with ThreadPoolExecutor(self._threads) as pool:
            return list(pool.map(partial(self._derive, beam, samples), sources))

    def _derive(self, beam: int, samples: int, source: Sequence[str]) -> list[Derivation]:
        options, weight = self._options(source), self.weights[chart.FLUENCY]
        items, finals, closings = chart.search(options, len(source), beam, self._fluency, weight)
        noise = np.random.default_rng(0).gumbel(0, _TEMPERATURE, (samples + 1, 2 * beam + 1))
        noise[0] = 0
        totals = items["score"][finals] + weight * closings
        found: dict[bytes, tuple[Array, Array]] = {}
        for row in noise:
            chosen = (totals + row[: len(totals)]).argmax()
            ids, features = chart.read_out(items, finals[chosen], options, row)
            features[chart.FLUENCY] += closings[chosen]
            found.setdefault(ids.tobytes(), (ids, features))
        ranked = sorted(found.values(), key=lambda entry: -entry[1] @ self.weights)
        return [Derivation(self._tokens(ids, source), features) for ids, features in ranked]

    def _options(self, source: Sequence[str]) -> chart.Options:
        ids = np.array([self._numbers.get(token, UNKNOWN) for token in source], np.int32)
        ways = find_ways(self._table.sources, ids, self._gaps)
        ways = ways[np.lexsort((ways[:, START], ways[:, END] - ways[:, START]))]
        rules = ranges(ways[:, FIRST_RULE], ways[:, LAST_RULE] - ways[:, FIRST_RULE])[1].clip(0)
        targets, features = self._table.targets[rules], self._table.features[rules]
        turns = turn_scores(self._turns, ids, len(self._vocabulary))
        options = chart.list_options(
            ways, targets, features.astype(np.float32), turns, self._fluency, self.weights
        )
        promise = options.scores + self.weights[chart.FLUENCY] * options.features[:, chart.FLUENCY]
        order = np.lexsort((-promise, options.way))
        return options._replace(
            symbols=options.symbols[order],
            features=options.features[order],
            scores=options.scores[order],
        )

    def _tokens(self, ids: Array, source: Sequence[str]) -> tuple[str, ...]:
        tokens = (
            self._vocabulary[n] if n < chart.COPIED else _copy(source[n - chart.COPIED])
            for n in ids.tolist()
        )
        return tuple(filter(None, tokens))


def _copy(token: str) -> str:
    """Of a deep morpheme that has no translation, only a root's letters are of use."""
    if not is_id(token):
        return token
    return citation_form(token) if kind_of(token) in ROOT_KINDS else ""
