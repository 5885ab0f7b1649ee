"""Finding the roots that a text uses and that the dictionary lacks: names, loans and oversights."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from iutools.morphology.analyzer import Analyzer
from iutools.morphology.arcs import Array
from iutools.morphology.model import Morphology
from iutools.morphology.morpheme import GUESSED, LEARNED, Morpheme, citation_form, make_morpheme
from iutools.morphology.search import Paths, posteriors

_LEAST_EVIDENCE = 4.0
# A root that many words share pays for its letters once, not in every word.
_LETTER_DISCOUNT = 0.4
_STRAINED_PRIOR = 4.0
_PATHS = 6
_BEAM = 12.0
_ROOT_SHAPE = re.compile("(?=[^/]{4,13}/)(?!ng)[^aiu]?[aiu]")


def discover_roots(
    model: Morphology, paths: Paths, words: Sequence[str], weights: Array
) -> dict[Morpheme, float]:
    """New roots, each with its expected count. `paths` are the model's analyses of the words."""
    strained = _strained_words(model, paths)
    words, weights = [words[number] for number in strained], weights[strained]
    lenient = replace(model, letter_costs=model.letter_costs * _LETTER_DISCOUNT)
    paths = lenient.searcher.search(words, _PATHS, _BEAM)
    shares = zip(posteriors(paths.word, paths.cost), weights[paths.word], strict=True)
    repeated, single = defaultdict[str, float](float), defaultdict[str, float](float)
    for pieces, (share, weight) in zip(Analyzer(lenient).pieces(paths, words), shares, strict=True):
        if pieces[0].is_guessed:
            counts = repeated if weight > 1 else single
            counts[pieces[0].id.replace(GUESSED, LEARNED)] += share * weight
    # A word that occurs once may be a typing slip or another language, so it can only second.
    evidence = {root: count + min(single[root] / 2, count) for root, count in repeated.items()}

    frequent = [
        root_id
        for root_id, count in sorted(evidence.items())
        if count >= _LEAST_EVIDENCE and _ROOT_SHAPE.match(root_id) and root_id not in model.numbers
    ]
    forms = list(map(citation_form, frequent))
    respelled = _respellings(model, forms)
    # A root that extends another new one waits a round: it may be that one with an affix.
    stems = {form.rstrip("tkq") for form in forms}
    roots = {}
    for root_id, form in zip(frequent, forms, strict=True):
        if form not in respelled and stems.isdisjoint(form[:n] for n in range(5, len(form) - 1)):
            tags = ["learned", *["transitive"] * root_id.endswith("v")]
            roots[make_morpheme(root_id, tags=tags)] = evidence[root_id]
    return roots


def _strained_words(model: Morphology, paths: Paths) -> Array:
    """Those whose analysis begins with a guess, a rare morpheme or an odd spelling."""
    best = paths.select(np.unique(paths.word, return_index=True)[1])
    doubtful = np.array([bool(m.tags & {"guessed", "rare"}) for m in model.morphemes])
    strain = doubtful[model.arcs.morpheme[best.arc]] | (
        model.arcs.prior[best.arc] >= _STRAINED_PRIOR
    )
    return np.unique(np.repeat(best.word, best.length)[strain & (best.end < 14)])


def _respellings(model: Morphology, forms: Sequence[str]) -> set[str]:
    """The forms that are a known root, as it is or with an ending, in some spelling."""
    paths = model.searcher.search(forms, _PATHS, _BEAM, guess=False)
    root_letters = paths.end[paths.starts]
    is_known = (paths.length == 2) | ((paths.length == 3) & (root_letters >= 6))
    # A verb is no word by itself, so the search cannot find one.
    verbs = {form for root in model.morphemes if root.kind == "v" for form in root.forms}
    return {forms[number] for number in paths.word[is_known]} | verbs
