"""One method, then another for the words that it leaves whole and the pieces that are rare."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

from iutools.errors import UserError
from iutools.models import read_json, write_json
from iutools.segmenters.base import Segmenter
from iutools.segmenters.letters import is_cuttable, lower_case
from iutools.segmenters.material import Material
from iutools.segmenters.methods import load_segmenter
from iutools.segmenters.pieces import MARKER, mark
from iutools.segmenters.settings import Settings
from iutools.segmenters.stages import FIRST, first_stage, make_stage

_SECOND, _KEPT = "second", "kept.json"
# Of a stated vocabulary, the share that the second method's merges or morphs may take.
_SECOND_SHARE = 0.2


class Cascade(Segmenter):
    finds_morphs = False

    @classmethod
    def train(cls, material: Material, settings: Settings, folder: Path) -> None:
        counts: Counter[str] = Counter()
        for pieces, count in first_stage(material, settings, folder):
            for piece in filter(is_cuttable, mark(pieces)):
                counts[lower_case(piece)] += count
        if size := settings.vocabulary:
            share = max(round(size * _SECOND_SHARE), 1)
            settings = replace(settings, merges=min(settings.merges, share), morph_types=share)
        # Counting each piece once gives the rare ones, which are the second's work, their due.
        texts = [piece.removesuffix(MARKER) for piece in counts]
        rest = replace(material, tokens=Counter(texts))
        second = make_stage(settings.second, rest, settings, folder / _SECOND)
        kept = None
        if size:
            kept = _keep_commonest(
                counts, dict(zip(counts, second.split(texts), strict=True)), size
            )
        write_json(folder / _KEPT, kept)

    def __init__(self, folder: Path) -> None:
        self._first, self._second = load_segmenter(folder / FIRST), load_segmenter(folder / _SECOND)
        kept = read_json(folder / _KEPT)
        self._kept = None if kept is None else frozenset(kept)

    def cut(self, words: Sequence[str]) -> list[list[str]]:
        return self.split(words)

    def split(self, tokens: Sequence[str]) -> list[list[str]]:
        words = self._first.split(tokens)
        stays = list(map(self._stays, words))
        pairs = zip(chain.from_iterable(words), chain.from_iterable(stays), strict=True)
        rest = list({piece for piece, stay in pairs if not stay})
        parts = dict(zip(rest, self._second.split(rest), strict=True))
        return [
            [
                p
                for piece, stay in zip(*word, strict=True)
                for p in ([piece] if stay else parts[piece])
            ]
            for word in zip(words, stays, strict=True)
        ]

    def _stays(self, pieces: list[str]) -> list[bool]:
        if self._kept is None:
            return [len(pieces) > 1] * len(pieces)
        return [lower_case(piece) in self._kept for piece in mark(pieces)]


def _keep_commonest(counts: Counter[str], parts: Mapping[str, list[str]], size: int) -> list[str]:
    """Begin with every marked piece cut again, and take back common ones while there is room."""

    def marked(piece: str) -> set[str]:
        *others, last = mark(parts[piece])
        return {*others, last + MARKER * piece.endswith(MARKER)}

    uses = Counter(part for piece in counts for part in marked(piece))
    if len(uses) > size:
        raise UserError(f"the second method alone makes {len(uses):,} pieces; raise --vocabulary")
    kept = []
    for piece, _ in counts.most_common():
        freed = [part for part in marked(piece) if uses[part] == 1 and part != piece]
        if len(uses) + (piece not in uses) - len(freed) <= size:
            uses.subtract(marked(piece))
            uses[piece] += 1
            for part in freed:
                del uses[part]
            kept.append(piece)
    return kept
