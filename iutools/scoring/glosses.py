"""Scoring glosses as the SIGMORPHON 2023 shared task does."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest
from statistics import fmean

from iutools.errors import UserError
from iutools.igt.glosser import Glosser
from iutools.igt.sentence import Sentence


def score_glosser(glosser: Glosser, gold: Sequence[Sentence]) -> dict[str, dict[str, float]]:
    """Words and morphemes are compared by their places in the line."""
    if not (gold := [sentence for sentence in gold if sentence.glosses]):
        raise UserError("the gold has no glosses")
    tracks = {
        "from morphemes": [sentence for sentence in gold if sentence.morphs],
        "from text": [replace(sentence, morphs="") for sentence in gold if sentence.text],
    }
    report = {}
    for track, sentences in tracks.items():
        made = glosser.gloss([replace(sentence, glosses="") for sentence in sentences])
        if pairs := [(line, s.glosses) for line, s in zip(made, sentences, strict=True)]:
            cut = [(made.replace("-", " "), right.replace("-", " ")) for made, right in pairs]
            report[track] = {"word accuracy": _accuracy(pairs), "morpheme accuracy": _accuracy(cut)}
    return report


def _accuracy(pairs: Sequence[tuple[str, str]]) -> float:
    places = (p for made, right in pairs for p in zip_longest(made.split(), right.split()) if p[1])
    return 100 * fmean(made == right for made, right in places)
