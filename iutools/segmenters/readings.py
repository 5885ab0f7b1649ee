"""Writing a token's analysis in each notation of `iu-segment --to`."""

from collections.abc import Callable
from functools import partial
from operator import attrgetter

from iutools.morphology.notation import Piece, Reading, format_analysis
from iutools.segmenters.pieces import JOINER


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
