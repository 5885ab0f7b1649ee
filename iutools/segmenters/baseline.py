"""Morfessor Baseline (Creutz and Lagus 2002), also semi-supervised (Kohonen et al. 2010)."""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from tqdm import tqdm

from iutools.segmenters.base import Segmenter, surfaces
from iutools.segmenters.lexicon import Costs, Lexicon
from iutools.segmenters.material import Material
from iutools.segmenters.settings import Settings

_MOST_EPOCHS = 15
# Training ends when an epoch saves less than this much of the description's length.
_LEAST_GAIN = 0.002
_CLOSE_ENOUGH = 0.05


class Baseline(Segmenter):
    @classmethod
    def train(cls, material: Material, settings: Settings, folder: Path) -> None:
        model = fit_baseline(material, settings)
        counts = dict(model.get_constructions())
        total = math.log(model.tokens + len(model.get_compounds()))
        morphs = {morph: [round(total - math.log(count), 4)] for morph, count in counts.items()}
        Costs(morphs, [0], [[0]], [0]).save(folder)

    def __init__(self, folder: Path) -> None:
        self._lexicon = Lexicon.load(folder)

    def cut(self, words: Sequence[str]) -> list[list[str]]:
        return [[morph for morph, _ in pieces] for pieces in self._lexicon.analyze(words)]


def fit_baseline(material: Material, settings: Settings) -> Any:
    """A trained `morfessor.BaselineModel`. Each word counts once, as suits morphology best."""
    import morfessor

    morfessor.utils.show_progress_bar = False
    model = morfessor.BaselineModel()
    model.load_data([(1, word) for word in material.commonest_words(settings.max_words)])
    if material.analysed:
        model.set_annotations({e.word: list(map(surfaces, e.analyses)) for e in material.analysed})
    with seeded(settings.seed):
        weigh = model.set_corpus_weight_updater
        run_epochs(model, lambda: len(model.get_constructions()), settings.morph_types, weigh)
    return model


def run_epochs(
    model: Any,
    size: Callable[[], int],
    target: int | None,
    weigh: Callable[[float], None],
    most: int = _MOST_EPOCHS,
) -> None:
    """Train a Baseline or FlatCat model. The less its corpus weighs, the smaller its lexicon."""
    boldness, was_large = 1.5, None
    for _ in tqdm(range(most), unit=" epochs", delay=1, disable=None):
        before = model.get_cost()
        model.train_batch(max_epochs=1)
        if target and abs((ratio := target / size()) - 1) > _CLOSE_ENOUGH:
            # After overshooting, smaller steps keep the size from swinging.
            boldness /= 2 if was_large not in (None, ratio < 1) else 1
            was_large = ratio < 1
            weigh(model.get_corpus_coding_weight() * min(max(ratio, 1 / 3), 3) ** boldness)
        elif target or abs(before - model.get_cost()) < _LEAST_GAIN * abs(before):
            return


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """Morfessor draws from the global generator, which belongs to our caller."""
    state = random.getstate()
    random.seed(seed)
    try:
        yield
    finally:
        random.setstate(state)
