"""Scoring the way back from deep morphemes."""

from collections.abc import Callable, Sequence

from iutools.morphology.gold import GoldWord
from iutools.morphology.lexicon import spell_root
from iutools.scoring.analyses import percent
from iutools.segmenters.pieces import JOINER


def spelling_accuracy(generate: Callable[[str], str], gold: Sequence[GoldWord]) -> float:
    """The percentage of words that their first analysis's morphemes give exactly."""
    deep = "\n".join(JOINER.join(piece.id for piece in entry.analyses[0]) for entry in gold)
    pairs = zip(generate(deep).lower().split("\n"), gold, strict=True)
    return percent(sum(word in (e.word, spell_root(e.word)) for word, e in pairs), len(gold))
