"""The segmenters inside another, each a whole model in a folder of its own."""

import shutil
from collections import Counter
from dataclasses import replace
from pathlib import Path

from iutools.errors import UserError
from iutools.models import BUNDLED_MORPHOLOGY, open_model
from iutools.segmenters.material import Material
from iutools.segmenters.methods import METHODS, fit_segmenter, load_segmenter
from iutools.segmenters.settings import Settings
from iutools.segmenters.stored import TextSegmenter

FIRST = "first"


def make_stage(name: str, material: Material, settings: Settings, folder: Path) -> TextSegmenter:
    """Train the method `name`, or copy that model, so that the result stands alone."""
    if name in METHODS:
        if FIRST in METHODS[name].settings.split():
            raise UserError(f"train the inner {name} by itself, and give its folder as --first")
        fit_segmenter(material, replace(settings, method=name), folder)
    else:
        source = BUNDLED_MORPHOLOGY if name == "morphology" else Path(name)
        if not source.exists():
            raise UserError(
                f"{name} is not a model's folder, morphology, or one of {', '.join(METHODS)}"
            )
        if folder.resolve().is_relative_to(source.resolve()):
            raise UserError(f"the output cannot be inside {source}, which is to be copied into it")
        shutil.copytree(open_model(source, "segmenter", "morphology").folder, folder)
    return load_segmenter(folder)


def first_stage(
    material: Material, settings: Settings, folder: Path
) -> list[tuple[list[str], int]]:
    """Make the first stage, and give its pieces of each token, with the token's count."""
    name = settings.first or ("ensemble" if material.analysed else "morfessor")
    first = make_stage(name, material, settings, folder / FIRST)
    counts = material.tokens + Counter(entry.word for entry in material.annotated)
    return list(zip(first.split(list(counts)), counts.values(), strict=True))
