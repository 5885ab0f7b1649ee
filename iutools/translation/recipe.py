"""The preprocessing that a translator is trained with, and that its folder records."""

from functools import cache
from pathlib import Path

from iutools.errors import UserError
from iutools.models import BUNDLED, Model
from iutools.neural.sequences import NETWORK
from iutools.text.languages import get_language
from iutools.text.normalize import normalizer
from iutools.text.tokenize import tokenizer
from iutools.translation.units import DeepMorphemes, Units

_PLAIN_TEXT = ["normalize", "tokenize", "carry", "lowercase"]
STEPS = {
    "bpe": [*_PLAIN_TEXT, "bpe"],
    "deep": [*_PLAIN_TEXT, "deep", "bpe"],
    "words": _PLAIN_TEXT,
    "whole morphemes": [*_PLAIN_TEXT, "deep"],
    "raw": [],
}
TRANSFORMER = "transformer"
STATISTICAL = "statistical"
"""The folder of a phrase-based or hierarchical system's tables."""
EFFORT = "effort.json"
CASE_FORMS = "case-forms.txt"
_BUNDLED = {"en": BUNDLED / "translator-iu-en", "iu": BUNDLED / "translator-en-iu"}

# Both directions share one morphology.
_deep_morphemes = cache(DeepMorphemes)


def units_of(steps: list[str]) -> str:
    """The inverse of `STEPS`."""
    for name, known in STEPS.items():
        if known == steps:
            return name
    raise UserError("this translator's preprocessing is from a newer iutools; upgrade to open it")


class Side:
    """One language of a pair: plain text to tokens."""

    def __init__(self, code: str, units: str = "bpe") -> None:
        self.language = get_language(code)
        self.tokenizer = tokenizer(code)
        self.units = _deep_morphemes() if code == "iu" and "deep" in STEPS[units] else Units()
        self._normalize = normalizer(code)

    def tokens(self, line: str) -> list[str]:
        return self.tokenizer.split(self._normalize(line))


def weights_of(model: Model) -> Path:
    return model.folder / (NETWORK if model.settings["method"] == TRANSFORMER else STATISTICAL)


def bundled_translator(to: str) -> Path:
    if (code := get_language(to).code) not in _BUNDLED:
        raise UserError(f"the bundled models translate into {' and '.join(_BUNDLED)}, not {to}")
    return _BUNDLED[code]


def opposite_of(folder: Path) -> Path | None:
    """Of one bundled translator, the other."""
    others = set(_BUNDLED.values()) - {folder}
    return others.pop() if len(others) == 1 else None
