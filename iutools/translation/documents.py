"""Aligning two documents, with a bundled translator's help where there is one."""

from collections.abc import Sequence
from typing import NamedTuple

from iutools.alignment.documents import is_prose, sentences
from iutools.alignment.sentences import align_sentences
from iutools.alignment.units import recognise
from iutools.translation.translator import Translator, bundled_translator

# Longer documents teach the aligner enough words by themselves.
_TRANSLATED_SENTENCES = 10_000


class AlignedPair(NamedTuple):
    source: str
    target: str
    """One is empty where the other was not translated."""
    score: float
    source_sentences: list[int]
    target_sentences: list[int]
    """Counted from 0, without the blank lines."""


def align_documents(
    documents: Sequence[Sequence[str]], languages: Sequence[str], split: bool | None = None
) -> list[AlignedPair]:
    """With `split`, sentences are found; without, each line is one. By default, as suits them."""
    codes = list(map(recognise, languages, documents))
    split = any(map(is_prose, documents, codes)) if split is None else split
    sides = [
        sentences(lines, code)
        if split
        else [" ".join(line.split()) for line in lines if line.strip()]
        for lines, code in zip(documents, codes, strict=True)
    ]
    way, translate = -1 if codes == ["en", "iu"] else 1, None
    if codes[::way] == ["iu", "en"] and len(sides[0]) <= _TRANSLATED_SENTENCES:
        translate = Translator(bundled_translator("en"), beam=1).translate
    pairs = []
    for bead in align_sentences(sides[::way], codes[::way], translate):
        numbers = [list(bead.source), list(bead.target)][::way]
        source, target = (
            " ".join(side[n] for n in own) for side, own in zip(sides, numbers, strict=True)
        )
        pairs.append(AlignedPair(source, target, round(bead.score, 3), *numbers))
    return pairs
