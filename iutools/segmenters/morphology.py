"""The Inuktitut morphology as a segmenter, and as the way back from deep morphemes."""

from collections.abc import Callable, Sequence
from functools import partial
from operator import attrgetter

from iutools.morphology.analyzer import Analyzer, Reading
from iutools.morphology.model import Morphology
from iutools.morphology.notation import Piece, format_analysis
from iutools.segmenters.pieces import JOINER, JOINT, escape, join_pieces
from iutools.text.syllabics import syllabary
from iutools.text.words import WordMapper

# Stands for the joiner inside a token: text has no lone surrogate, since it is read strictly.
_BOND = "\ud800"


def _pieces(field: Callable[[Piece], str], reading: Reading) -> str:
    parts = [part if isinstance(part, str) else JOINER.join(map(field, part)) for part in reading]
    return JOINER.join(parts)


def _analysis(reading: Reading) -> str:
    return "".join([part if isinstance(part, str) else format_analysis(part) for part in reading])


NOTATIONS: dict[str, Callable[[Reading], str]] = {
    "surface": partial(_pieces, attrgetter("surface")),
    "deep": partial(_pieces, attrgetter("id")),
    "analysis": _analysis,
}


def segment_filter(morphology: Morphology, to: str = "surface") -> Callable[[str], str]:
    """A function from text in either script to roman text in one of `NOTATIONS`."""
    analyzer, write = Analyzer(morphology), NOTATIONS[to]
    segment = WordMapper(lambda tokens: map(write, analyzer.read(list(map(escape, tokens)))))
    return lambda text: segment(syllabary().to_roman(text))


def surface_filter(morphology: Morphology, *, all_spellings: bool = False) -> Callable[[str], str]:
    """A function from text in deep morphemes, in any notation, to roman words."""
    from iutools.morphology.deep import DeepToSurface

    generate = DeepToSurface(morphology, all_spellings=all_spellings)

    def write(tokens: Sequence[str]) -> list[str]:
        pieces = [
            syllabary().to_roman(t.rstrip(_BOND)) if "+" in t else t.rstrip(_BOND) for t in tokens
        ]
        return list(map(join_pieces, generate([token.split(_BOND) for token in pieces])))

    words = WordMapper(write)
    return lambda text: words(JOINT.sub(_BOND, text))
