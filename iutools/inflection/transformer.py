"""Forbes et al.'s reinflection: the Transformer turns any form into any other, and they vote."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, permutations
from os.path import commonprefix
from pathlib import Path

from iutools.inflection.base import Filler, Known, Prediction, Query, Settings
from iutools.inflection.tables import features_of
from iutools.neural.decoder import Decoder
from iutools.neural.examples import Pair
from iutools.neural.sequences import NETWORK, train_network
from iutools.neural.settings import Architecture, Budget, TrainingSettings

_TRAINING = TrainingSettings(Architecture(96, 2, 2, 4), Budget(), 1000, 0.006, patience=40)
_EPOCHS, _MOST_STEPS = 40, 2500
_PAIRS_A_FORM = 6
# So few stems do not teach a network to copy, so as many pairs again get invented ones.
_INVENTED_A_PAIR = 4
_CONTEXT_LETTERS = 2
_BEAM = 4

Example = tuple[tuple[str, str], tuple[str, str]]


class NetworkVoter(Filler):
    @classmethod
    def train(cls, tables: Sequence[Known], settings: Settings, folder: Path) -> None:
        draw, examples = random.Random(settings.seed), list[Example]()
        for table in tables:
            if len(table) <= _PAIRS_A_FORM:
                examples += permutations(table, 2)
            else:
                examples += [(one, e) for e in table for one in draw.sample(table, _PAIRS_A_FORM)]
        usual = Budget(epochs=_EPOCHS, steps=_MOST_STEPS)
        budget = Budget(epochs=settings.epochs) if settings.epochs else usual
        training = replace(_TRAINING, budget=budget, seed=settings.seed)
        invented = list(map(_pair, _invent(examples, draw)))
        train_network(list(map(_pair, examples)), training, folder, invented)

    def __init__(self, tables: Sequence[Known], folder: Path) -> None:
        self._decoder = Decoder(folder / NETWORK)
        self._cells = {cell for table in tables for cell, _ in table}

    def predict(self, queries: Sequence[Query]) -> list[Prediction]:
        voters = [query.voters if query.cell in self._cells else [] for query in queries]
        pairs = zip(queries, voters, strict=True)
        sources = [_pair((voter, (query.cell, "")))[0] for query, found in pairs for voter in found]
        best = (beam[0] for beam in self._decoder.decode(sources, _BEAM))
        predictions = []
        for found in voters:
            # Of forms with as many votes, the one that the network is surest of wins.
            surest = sorted(islice(best, len(found)), key=lambda h: -h.log_probability)
            votes = Counter("".join(hypothesis.tokens) for hypothesis in surest).most_common(1)
            predictions.append(Prediction(*(votes or [("", 0)])[0], len(found)))
        return predictions


def _pair(example: Example) -> Pair:
    (old, source), (new, target) = example
    tags = [
        f"{way} {name}"
        for way, cell in (("from", old), ("to", new))
        for name in sorted(features_of(cell))
    ]
    return [*source, *tags], list(target)


def _invent(examples: Sequence[Example], draw: random.Random) -> Iterator[Example]:
    """Both forms get the beginning of another word in place of the one that they share."""
    for (old, source), (new, target) in [*examples] * _INVENTED_A_PAIR:
        shared = len(commonprefix([source, target])) - _CONTEXT_LETTERS  # noqa: RUF071
        if shared >= 0:
            donor = draw.choice(examples)[0][1]
            start = donor[: draw.randint(1, max(len(donor) - _CONTEXT_LETTERS, 1))]
            yield (old, start + source[shared:]), (new, start + target[shared:])
