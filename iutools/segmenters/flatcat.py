"""Morfessor FlatCat (Grönroos et al. 2014): Baseline's morphs as prefixes, stems and suffixes."""

import logging
from collections.abc import Sequence
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Any

from iutools.segmenters.base import Segmenter, surfaces
from iutools.segmenters.baseline import fit_baseline, run_epochs, seeded
from iutools.segmenters.lexicon import Costs, Lexicon, Tagged
from iutools.segmenters.material import Material
from iutools.segmenters.settings import Settings

CATEGORIES = ("PRE", "STM", "SUF", "ZZZ")
NON_MORPHEME = CATEGORIES.index("ZZZ")
_EPOCHS = 2
# A fragment this long is probably a morph that is too rare to be recognised.
_LONG_FRAGMENT = 4


class FlatCat(Segmenter):
    @classmethod
    def train(cls, material: Material, settings: Settings, folder: Path) -> None:
        costs_of(fit_flatcat(material, settings)).save(folder)

    def __init__(self, folder: Path) -> None:
        self._lexicon = Lexicon.load(folder)

    def cut(self, words: Sequence[str]) -> list[list[str]]:
        return list(map(join_fragments, self._lexicon.analyze(words)))


def fit_flatcat(material: Material, settings: Settings, *, by_token: bool = False) -> Any:
    model = start_flatcat(material, settings, by_token=by_token)
    refine(model, settings.seed, _EPOCHS)
    return model


def refine(model: Any, seed: int, epochs: int, target: int | None = None) -> None:
    with seeded(seed):
        run_epochs(
            model, partial(lexicon_size, model), target, model.set_corpus_coding_weight, epochs
        )


def start_flatcat(material: Material, settings: Settings, *, by_token: bool = False) -> Any:
    """A `flatcat.FlatcatModel` that has tagged Baseline's segmentation.

    Each word counts once or, `by_token`, as often as it occurs.
    """
    import flatcat

    flatcat.utils.show_progress_bar = False
    # It warns of a mistaken file format when many words have one morph.
    logging.getLogger("flatcat").setLevel(logging.ERROR)
    usage = flatcat.MorphUsageProperties(ppl_threshold=settings.perplexity)
    model = flatcat.FlatcatModel(usage)
    segmented = fit_baseline(material, settings).get_segmentations()
    counts = material.commonest_words(settings.max_words)
    model.add_corpus_data([(counts[w] if by_token else 1, morphs) for _, w, morphs in segmented])
    if material.analysed:
        untagged = partial(flatcat.CategorizedMorph, category=None)
        model.add_annotations(
            {
                e.word: [(*map(untagged, surfaces(a)),) for a in e.analyses]
                for e in material.analysed
            }
        )
    model.initialize_hmm()
    return model


def lexicon_size(model: Any) -> int:
    return sum(1 for _ in model.get_lexicon())


def costs_of(model: Any) -> Costs:
    from flatcat.flatcat import WORD_BOUNDARY

    # The package has no public way to its probabilities, and saves them only by pickling.
    coding = model._corpus_coding

    def step(before: object, after: object) -> float:
        return round(float(coding.log_transitionprob(before, after)), 4)

    return Costs(
        {
            m: [round(coding.log_emissionprob(c, m), 4) for c in CATEGORIES]
            for m, _ in model.get_lexicon()
        },
        [step(WORD_BOUNDARY, category) for category in CATEGORIES],
        [[step(before, after) for before in CATEGORIES] for after in CATEGORIES],
        [step(category, WORD_BOUNDARY) for category in CATEGORIES],
    )


def join_fragments(pieces: Sequence[Tagged]) -> list[str]:
    """Non-morphemes in a row become one, and a short one joins the morph before, or else after."""
    morphs: list[str] = []
    pending = ""
    for is_fragment, group in groupby(pieces, lambda piece: piece[1] == NON_MORPHEME):
        texts = [text for text, _ in group]
        if not is_fragment:
            morphs += [pending + texts[0], *texts[1:]]
            pending = ""
        elif len(fragment := "".join(texts)) >= _LONG_FRAGMENT:
            morphs.append(fragment)
        elif morphs:
            morphs[-1] += fragment
        else:
            pending = fragment
    return morphs or [pending]
