"""What annotated words say for or against a way to segment a new word."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

from iutools.morphology.notation import Piece
from iutools.segmenters.ngrams import NGrams
from iutools.segmenters.respelling import Respeller

_LONGEST_COUNTED = 10
_LABELLINGS = 4
# Brings log probabilities to the size of the other features, since all share one penalty.
_SCALE = 1 / 3

Features = list[tuple[str, float]]


class Evidence:
    def __init__(self, analyses: Sequence[Sequence[Piece]]) -> None:
        """No piece may have an empty surface."""
        cut = [[piece.surface for piece in pieces] for pieces in analyses]
        spaced = list(map(" ".join, cut))
        self._morphs = Counter(morph for morphs in cut for morph in morphs)
        self._placed = Counter(morph for morphs in cut for morph in _with_edges(morphs))
        self._strings = Counter(
            text for morphs in cut for text in _substrings(f" {''.join(morphs)} ")
        )
        self._near, self._far = NGrams(spaced, 3), NGrams(spaced, 6)
        self._backwards = NGrams([text[::-1] for text in spaced], 5)
        self._morph_pairs = _morph_model(cut, 2)
        self.of_morph = lru_cache(1 << 16)(self._of_morph)
        self._deep: _DeepEvidence | None = None
        if any(piece.surface != piece.id for pieces in analyses for piece in pieces):
            self._deep = _DeepEvidence(analyses)

    def labellings(self, morphs: Sequence[str]) -> list[list[Piece]]:
        return self._deep.labellings(morphs) if self._deep else [list(map(Piece, morphs, morphs))]

    def of(self, pieces: Sequence[Piece]) -> Features:
        morphs = [piece.surface for piece in pieces]
        spaced = " ".join(morphs)
        features: Features = [
            ("3 letters", _SCALE * self._near.log_probability(spaced)),
            ("6 letters", _SCALE * self._far.log_probability(spaced)),
            ("5 letters backwards", _SCALE * self._backwards.log_probability(spaced[::-1])),
            ("2 morphs", _SCALE * self._morph_pairs.log_probability(morphs)),
            (f"{sum([self._morphs[morph] < 3 for morph in morphs])} rare", 1),
            (f"{sum([morph not in self._morphs for morph in morphs])} new", 1),
        ]
        for placed in _with_edges(morphs):
            features += self.of_morph(placed)
        return features + self._deep.of(pieces) if self._deep else features

    def _of_morph(self, placed: str) -> Features:
        """How common it is, and how often its letters are a morph where they occur."""
        morph = placed.strip(" ")
        count, found = self._morphs[morph], self._strings[morph]
        band, place = min(count, 4).bit_length(), f"{placed[0] == ' ':d}{placed[-1] == ' ':d}"
        features = [
            (f"band {band} at {place}", 1),
            (f"band {band} of length {min(len(morph), 6)}", 1),
            (f"band {band} letters", len(morph) / 4),
            ("count", math.log1p(count) / 2),
            ("share here", _log_share(self._placed[placed], self._strings[placed]) / 2),
        ]
        if not count:
            return [*features, ("never a morph", math.log1p(found))]
        share = _log_share(count, found)
        return [*features, ("share", share / 2), ("share by length", share * len(morph) / 4)]


class _DeepEvidence:
    def __init__(self, analyses: Sequence[Sequence[Piece]]) -> None:
        self._respeller = Respeller(piece for pieces in analyses for piece in pieces)
        deep = [[piece.id for piece in pieces] for pieces in analyses]
        self._pairs, self._triples = _morph_model(deep, 2), _morph_model(deep, 3)
        self._spellings = NGrams(map(_joint, analyses), 2)
        self._stems = {(*ids[:end],) for ids in deep for end in range(1, len(ids) + 1)}

    def labellings(self, morphs: Sequence[str]) -> list[list[Piece]]:
        beam: list[tuple[float, list[Piece]]] = [(0, [])]
        for morph in morphs:
            longer = (
                (
                    cost - score - self._pairs.step(path[-1].id if path else "", deep),
                    [*path, Piece(morph, deep)],
                )
                for cost, path in beam
                for deep, score in self._respeller.options(morph).items()
            )
            beam = sorted(longer)[:_LABELLINGS]
        return [path for _, path in beam]

    def of(self, pieces: Sequence[Piece]) -> Features:
        deep, respeller = [piece.id for piece in pieces], self._respeller
        stems = [end for end in range(1, len(deep) + 1) if (*deep[:end],) in self._stems]
        return [
            ("2 morphemes", _SCALE * self._pairs.log_probability(deep)),
            ("3 morphemes", _SCALE * self._triples.log_probability(deep)),
            ("2 spellings", _SCALE * self._spellings.log_probability(_joint(pieces))),
            ("spelling", _SCALE * sum(respeller.options(p.surface)[p.id] for p in pieces)),
            ("new spellings", sum((p.surface, p.id) not in respeller.pairs for p in pieces)),
            ("new morphemes", sum(form not in respeller.forms for form in deep)),
            ("letters after a known stem", sum(len(p.surface) for p in pieces[len(stems) :]) / 4),
            (f"{len(deep) - len(stems)} after a known stem", 1),
        ]


def _morph_model(words: Sequence[Sequence[str]], order: int) -> NGrams:
    """A morph that has not been seen is spelled like those that have."""
    spelling = NGrams({morph: None for morphs in words for morph in morphs}, 3)
    return NGrams(words, order, lambda m: math.exp(spelling.log_probability(m)) if m else 0.1)


def _joint(pieces: Sequence[Piece]) -> list[str]:
    return [f"{piece.surface} {piece.id}" for piece in pieces]


def _with_edges(morphs: Sequence[str]) -> list[str]:
    """A space marks the word's edge."""
    return f" {chr(10).join(morphs)} ".split("\n")


def _substrings(text: str) -> Iterator[str]:
    for size in range(1, _LONGEST_COUNTED + 1):
        yield from [text[start : start + size] for start in range(len(text) - size + 1)]


def _log_share(part: int, whole: int) -> float:
    return math.log((part + 0.4) / (max(whole, part) + 1))
