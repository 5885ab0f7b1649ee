"""The default for annotated words: a CRF proposes, and several models of the words choose.

How far to trust each is learned by cross-validation, on words that none of them has seen.
"""

import math
import random
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
from tqdm import tqdm

from iutools.crf import Tagger, train_crf
from iutools.models import read_json, write_json
from iutools.morphology.gold import GoldWord
from iutools.morphology.notation import Piece
from iutools.segmenters.alignment import pack, unpack
from iutools.segmenters.base import Labeller
from iutools.segmenters.crf import STARTS, WEIGHTS, LetterFeatures, tagged
from iutools.segmenters.evidence import Evidence, Features
from iutools.segmenters.letters import cut_at
from iutools.segmenters.material import Material
from iutools.segmenters.settings import Settings

_TABLES = "ensemble.json"
_FOLDS = 10
# There are only a few dozen weights to fit, so a large set needs fewer folds.
_HELD_OUT_WORDS = 1500
_CANDIDATES = 24
_MARGIN = 8.0
_CRF_L2, _CRF_STEPS, _L2 = 0.15, 60, 4.0
_CRF = "crf"
_WINDOWS = ((1, 1), (2, 1), (1, 2), (2, 2), (1, 3), (3, 1))
_SHAPE_WINDOWS = ((1, 1), (2, 2), (1, 3), (3, 1), (3, 3))


class Ensemble(Labeller):
    @classmethod
    def train(cls, material: Material, settings: Settings, folder: Path) -> None:
        words = [e._replace(analyses=list(map(pack, e.analyses))) for e in material.annotated]
        random.Random(settings.seed).shuffle(words)
        letters, vowels = LetterFeatures.learn(material.words), _vowels([e.word for e in words])
        letters.save(folder)
        view = _View(letters, vowels)
        folds = min(_FOLDS, len(words) - 1, math.ceil(_FOLDS * _HELD_OUT_WORDS / len(words)))
        lists = []
        for fold in tqdm(range(folds + 1), unit=" folds", delay=1, disable=None):
            held_out = words[fold::_FOLDS] if fold < folds else []
            known = [e for n, e in enumerate(words) if not held_out or n % _FOLDS != fold]
            train_crf(tagged(known, view.of), folder / WEIGHTS, l2=_CRF_L2, steps=_CRF_STEPS)
            analyses = [pieces for entry in known for pieces in entry.analyses]
            if held_out:
                members = _Members(view, Tagger(folder / WEIGHTS), Evidence(analyses))
                lists += [members.judged(entry) for entry in held_out[:_HELD_OUT_WORDS]]
        stored = [[[piece.surface, piece.id] for piece in pieces] for pieces in analyses]
        write_json(folder / _TABLES, {"vowels": vowels, "weights": _fit(lists), "words": stored})

    def __init__(self, folder: Path) -> None:
        tables = read_json(folder / _TABLES)
        analyses = [[Piece(*piece) for piece in pieces] for pieces in tables["words"]]
        view = _View(LetterFeatures.load(folder), tables["vowels"])
        self._members = _Members(view, Tagger(folder / WEIGHTS), Evidence(analyses))
        self._weights: Counter[str] = Counter(tables["weights"])
        self._known = {"".join(p.surface for p in pieces): pieces for pieces in reversed(analyses)}

    def label(self, words: Sequence[str]) -> list[list[Piece]]:
        return [unpack(self._known.get(word) or self._choose(word)) for word in words]

    def _choose(self, word: str) -> list[Piece]:
        weights, evidence = self._weights, self._members.evidence

        def score(candidate: tuple[list[Piece], float]) -> float:
            features = evidence.of(candidate[0])
            return weights[_CRF] * candidate[1] + sum([weights[n] * value for n, value in features])

        candidates = self._members.candidates(word)
        return (max(candidates, key=score) if candidates[1:] else candidates[0])[0]


class _View:
    """The CRF's features, with letters on both sides at once, and with vowels and consonants."""

    def __init__(self, letters: LetterFeatures, vowels: str) -> None:
        self._letters, self._vowels = letters, frozenset(vowels)

    def of(self, word: str) -> list[dict[str, float]]:
        found, text = self._letters.of(word), f"   {word}   "
        shape = "".join([c if c == " " else "V" if c in self._vowels else "C" for c in text])
        for at, features in enumerate(found, 3):
            names = [f"{left}|{text[at - left : at + right]}" for left, right in _WINDOWS]
            names += [f"{left}/{shape[at - left : at + right]}" for left, right in _SHAPE_WINDOWS]
            names += [f"a{shape[at - 2 : at]}{text[at : at + 2]}", f"from{min(at, 9)}"]
            names += [f"b{text[at - 2 : at]}{shape[at : at + 2]}", f"to{min(len(text) - at, 9)}"]
            features.update(dict.fromkeys(names, 1.0))
        return found


class _Members:
    def __init__(self, view: _View, tagger: Tagger, evidence: Evidence) -> None:
        self._view, self._tagger, self.evidence = view, tagger, evidence

    def candidates(self, word: str) -> list[tuple[list[Piece], float]]:
        """Analyses of the likeliest cuts, each with the CRF's log odds against its best."""
        starts = self._tagger.probabilities(self._view.of(word), STARTS)
        odds = {
            at: math.log((p + 1e-5) / (1 + 1e-5 - min(p, 1))) for at, p in enumerate(starts) if at
        }
        best = [(0.0, {at for at in odds if odds[at] > 0})]
        for at in odds:
            if (cost := abs(odds[at])) < _MARGIN:
                best += [
                    (total + cost, cuts ^ {at}) for total, cuts in best if total + cost < _MARGIN
                ]
                best = sorted(best, key=lambda entry: entry[0])[:_CANDIDATES]
        return [
            (pieces, -total)
            for total, cuts in best
            for pieces in self.evidence.labellings(cut_at(word, sorted(cuts)))
        ]

    def judged(self, entry: GoldWord) -> list[tuple[Features, bool]]:
        right = list(map(_morphemes, entry.analyses))
        return [
            ([(_CRF, odds), *self.evidence.of(pieces)], _morphemes(pieces) in right)
            for pieces, odds in self.candidates(entry.word)
        ]


def _fit(lists: Sequence[list[tuple[Features, bool]]]) -> dict[str, float]:
    from iutools.morphology.loglinear import fit_choices

    useful = [found for found in lists if any(right for _, right in found)]
    weights = fit_choices(useful, _CRF, lambda _: _L2) if useful else {_CRF: 1}
    return {name: round(weight, 4) for name, weight in weights.items()}


def _vowels(words: Sequence[str]) -> str:
    """Sukhotin's method: vowels stand beside consonants more than beside each other."""
    letters = sorted(set("".join(words)))
    pairs = Counter(pair for word in words for pair in pairwise(word) if pair[0] != pair[1])
    beside = np.zeros((len(letters), len(letters)))
    for (one, other), count in pairs.items():
        beside[letters.index(one), letters.index(other)] = count
    beside += beside.T.copy()
    vowels, excess = "", beside.sum(axis=1)
    while excess.max() > 0:
        vowels += letters[found := int(excess.argmax())]
        excess -= 2 * beside[found]
        excess[found] = -np.inf
    return vowels


def _morphemes(pieces: Sequence[Piece]) -> str:
    return " ".join(piece.id for piece in pieces)
