"""Linguistically motivated vocabulary reduction (Ataman et al. 2017): FlatCat, with its lexicon
weighted until it is as small as a translator needs."""

from dataclasses import replace
from pathlib import Path

from iutools.segmenters.flatcat import FlatCat, costs_of, lexicon_size, refine, start_flatcat
from iutools.segmenters.material import Material
from iutools.segmenters.settings import Settings

_MOST_EPOCHS = 4
_USUAL_SHARE = 0.75


class Lmvr(FlatCat):
    @classmethod
    def train(cls, material: Material, settings: Settings, folder: Path) -> None:
        model = start_flatcat(material, replace(settings, morph_types=None))
        target = settings.morph_types or max(round(lexicon_size(model) * _USUAL_SHARE), 1)
        model.set_corpus_coding_weight(target / lexicon_size(model))
        refine(model, settings.seed, _MOST_EPOCHS, target)
        costs_of(model).save(folder)
