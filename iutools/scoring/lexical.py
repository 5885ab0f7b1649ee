"""Scoring a neural analyzer against words with their lexical forms."""

from collections.abc import Mapping, Sequence
from statistics import fmean

from iutools.lexical.analyzer import NeuralAnalyzer
from iutools.lexical.forms import LexicalForm

_LISTED = 5


def score_analyzer(
    analyzer: NeuralAnalyzer, gold: Mapping[str, Sequence[LexicalForm]]
) -> dict[str, dict[str, float]]:
    """Percentages for all words, and for those whose root training did and did not show.

    Any of a word's gold analyses is right. Gold that has no root is compared by its tags.
    """
    groups: dict[str, list[tuple[bool, bool, bool]]] = {}
    for forms, found in zip(gold.values(), analyzer.analyze(list(gold), _LISTED), strict=True):
        right = [c.form in forms or LexicalForm("", c.form.tags) in forms for c in found]
        tags = any(c.form.tags == form.tags for c in found[:1] for form in forms)
        seen = any(form.root in analyzer.roots for form in forms)
        for name in ["all", *["seen roots" if seen else "new roots"] * bool(forms[0].root)]:
            groups.setdefault(name, []).append((any(right[:1]), tags, any(right)))
    measures = ("accuracy", "tags", f"among {_LISTED}")
    return {
        name: {"words": len(rows)}
        | {key: 100 * fmean(row[n] for row in rows) for n, key in enumerate(measures)}
        for name, rows in sorted(groups.items())
    }
