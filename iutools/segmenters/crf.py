"""A CRF over letters (Ruokolainen et al. 2013), with raw text's successor variety (2014)."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, Self

from iutools.crf import Features, Tagger, train_crf
from iutools.models import read_json, write_json
from iutools.morphology.gold import GoldWord
from iutools.segmenters.base import Segmenter, surfaces
from iutools.segmenters.letters import cut_at
from iutools.segmenters.material import Material
from iutools.segmenters.settings import Settings
from iutools.segmenters.variety import Variety

WEIGHTS = "crf.bin"
STARTS = ("B", "S")
"""A letter begins a morph, is in its middle, ends it, or is a single one."""
_VARIETY = "variety.json"
_CONTEXT = 5
_L2 = 0.1


class LetterFeatures(NamedTuple):
    """What the CRF sees of the place before each letter."""

    successors: Variety
    predecessors: Variety

    @classmethod
    def learn(cls, words: Collection[str]) -> Self:
        return cls(Variety.learn(words), Variety.learn([word[::-1] for word in words]))

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(*(Variety(*side) for side in read_json(folder / _VARIETY)))

    def save(self, folder: Path) -> None:
        write_json(folder / _VARIETY, self)

    def of(self, word: str) -> list[dict[str, float]]:
        padded, found = f" {word} ", []
        for at in range(1, len(word) + 1):
            names = [f"<{padded[start:at]}" for start in range(max(at - _CONTEXT, 0), at)]
            names += [
                f">{padded[at : end + 1]}" for end in range(at, min(at + _CONTEXT, len(padded)))
            ]
            found.append(dict.fromkeys([*names, "bias"], 1.0))
        if self.successors.branches:
            before = [0, *self.predecessors.of(word[::-1])[:0:-1]]
            for features, *values in zip(found, self.successors.of(word), before, strict=True):
                features["successors"], features["predecessors"] = values
        return found


def letter_tags(morphs: Iterable[str]) -> str:
    return "".join(f"B{'M' * (len(morph) - 2)}E" if morph[1:] else "S" for morph in morphs)


def tagged(
    words: Iterable[GoldWord], features: Callable[[str], Features]
) -> Iterator[tuple[Features, str]]:
    for entry in words:
        seen = features(entry.word)
        yield from ((seen, letter_tags(surfaces(pieces))) for pieces in entry.analyses)


class Crf(Segmenter):
    @classmethod
    def train(cls, material: Material, settings: Settings, folder: Path) -> None:
        features = LetterFeatures.learn(material.words)
        features.save(folder)
        train_crf(tagged(material.annotated, features.of), folder / WEIGHTS, l2=_L2)

    def __init__(self, folder: Path) -> None:
        self._features, self._tagger = LetterFeatures.load(folder), Tagger(folder / WEIGHTS)

    def cut(self, words: Sequence[str]) -> list[list[str]]:
        tags = (self._tagger.tag(self._features.of(word)) for word in words)
        return [
            cut_at(word, [at for at, tag in enumerate(found) if at and tag in STARTS])
            for word, found in zip(words, tags, strict=True)
        ]
