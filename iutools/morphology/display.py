"""Analyses as people read them: glossed, and in the script that they typed."""

import re
from collections.abc import Sequence
from typing import Any

from iutools.morphology.analyzer import Analyzer
from iutools.morphology.model import Morphology
from iutools.morphology.morpheme import LEARNED_GLOSS, citation_form
from iutools.morphology.notation import Analysis, Piece
from iutools.text.roman import fold_variants, is_spellable
from iutools.text.syllabics import SYLLABICS, syllabary
from iutools.text.tokenize import tokenizer

_SYLLABIC = re.compile(f"[{SYLLABICS}]")


def script_of(word: str) -> str:
    return "syllabics" if _SYLLABIC.search(word) else "roman"


def in_script(roman: str, script: str) -> str:
    """A word, form or piece that is known to be Inuktitut, unless it has foreign letters."""
    spelling = fold_variants(roman.lower())
    native = is_spellable(spelling) or is_spellable(spelling + "a")
    return syllabary().from_roman(spelling) if script == "syllabics" and native else roman


class Describer:
    """Gives plain data for each word of a text."""

    def __init__(self, morphology: Morphology, count: int = 1, script: str | None = None) -> None:
        self._analyzer, self._count, self._script = Analyzer(morphology), count, script
        self._learned = {m.id for m in morphology.morphemes if LEARNED_GLOSS in m.tags}

    def describe_lines(self, lines: Sequence[str]) -> list[list[dict[str, Any]]]:
        """For each line, its words with their analyses. A compound's parts count as words."""
        words = [
            [word for token in tokenizer().split(line) for word in self._words(token)]
            for line in lines
        ]
        distinct = list(dict.fromkeys(word for line in words for word in line))
        entries = {
            word: {
                "word": word,
                "analyses": [self._analysis(a, self._script or script_of(word)) for a in ranked],
            }
            for word, ranked in zip(
                distinct, self._analyzer.rank(distinct, self._count), strict=True
            )
        }
        return [[entries[word] for word in line] for line in words]

    def _words(self, token: str) -> list[str]:
        if "-" not in token.strip("-"):
            return [token]
        reading = self._analyzer.read([syllabary().to_roman(token)])[0]
        is_compound = len(reading) > 1 and any(isinstance(part, list) for part in reading)
        return list(filter(None, token.split("-"))) if is_compound else [token]

    def _analysis(self, analysis: Analysis, script: str) -> dict[str, Any]:
        return {
            "analysis": str(analysis),
            "probability": round(analysis.probability, 4),
            "guessed": analysis.pieces[0].is_guessed,
            "morphemes": [self._piece(piece, script) for piece in analysis.pieces],
        }

    def _piece(self, piece: Piece, script: str) -> dict[str, Any]:
        """Each piece is converted alone, since a boundary may fall inside a syllabic letter."""
        form = citation_form(piece.id)
        return {
            "surface": in_script(piece.surface, script),
            "deep": in_script(form, script) if is_spellable(form) else piece.id.rpartition("/")[0],
            "id": piece.id,
            "gloss": piece.gloss,
            "gloss_is_learned": piece.id in self._learned,
        }
