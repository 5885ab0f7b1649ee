"""The segmental RNN, which cuts and labels at once, as Micher (2017) used it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors.torch import load_file, save

from iutools.errors import UserError
from iutools.models import read_json, write_json
from iutools.morphology.arcs import Array, ranges
from iutools.morphology.morpheme import GUESSED, kind_of
from iutools.morphology.notation import Piece
from iutools.neural.segmental import Batch, SegmentalNetwork, Spans
from iutools.neural.small import equal_batches, fit_small
from iutools.segmenters.alignment import pack, unpack
from iutools.segmenters.base import Labeller
from iutools.segmenters.material import Material
from iutools.segmenters.settings import Settings

_TABLES, _WEIGHTS = "srnn.json", "srnn.safetensors"
_OPEN_LABELS = 24
_COVERED_SEGMENTS = 0.999
_EPOCHS, _LEAST_EXAMPLES = 6, 10_000
_EDGE, _STRANGE_LETTER = 0, 1


class _Inventory:
    """The letters, segments and labels that the network knows, by number."""

    def __init__(
        self,
        letters: str,
        labels: list[str],
        segments: dict[str, list[int]],
        common: int,
        longest: int,
    ) -> None:
        """`segments` lists each one's labels. Only the first `common` have vectors of their own."""
        self.labels, self._common, self.longest = labels, common, longest
        self._letters = {letter: number for number, letter in enumerate(letters, 2)}
        self._segments = {segment: number for number, segment in enumerate(segments, 1)}
        self._sizes = np.array([0, *map(len, segments.values())])
        self._starts = np.cumsum(self._sizes) - self._sizes
        self._listed = np.array([label for found in segments.values() for label in found], np.int64)

    def network(self) -> SegmentalNetwork:
        sizes = len(self._letters) + 2, self._common + 1, len(self.labels)
        return SegmentalNetwork(*sizes, min(len(self.labels), _OPEN_LABELS), self.longest)

    def spans(self, word: str) -> Array:
        """[start, length - 1]: each span's number as a segment."""
        number, table = self._segments.get, np.zeros((len(word), self.longest), np.int32)
        for start, row in enumerate(table):
            ends = range(start + 1, min(start + self.longest, len(word)) + 1)
            row[: len(ends)] = [number(word[start:end], 0) for end in ends]
        return table

    def batch(self, words: Sequence[str], spans: Sequence[Array]) -> Batch:
        letters = [
            [_EDGE, *(self._letters.get(c, _STRANGE_LETTER) for c in w), _EDGE] for w in words
        ]
        segments = np.stack(spans).astype(np.int64)
        owners, places = ranges(self._starts[segments.ravel()], self._sizes[segments.ravel()])
        listed = Spans(torch.from_numpy(owners).long(), torch.from_numpy(self._listed[places]))
        common = torch.from_numpy(segments * (segments <= self._common))
        return Batch(torch.tensor(letters), common, listed)


class SegmentalRnn(Labeller):
    @classmethod
    def train(cls, material: Material, settings: Settings, folder: Path) -> None:
        words = _labelled(material, settings)
        tables = _tables(words)
        write_json(folder / _TABLES, tables)
        inventory = _Inventory(**tables)
        fitting = {
            word: [a for a in found if max(len(p.surface) for p in a) <= inventory.longest]
            for word, found in words.items()
        }
        texts = [word for word, found in fitting.items() if found]
        spans = list(map(inventory.spans, texts))
        numbers = {label: number for number, label in enumerate(inventory.labels)}
        torch.manual_seed(settings.seed)
        network = inventory.network()

        def loss(rows: list[int]) -> torch.Tensor:
            analyses = [(n, pieces) for n, row in enumerate(rows) for pieces in fitting[texts[row]]]
            gold = [
                (start * inventory.longest + len(piece.surface) - 1, numbers[piece.id], analysis)
                for analysis, (word, pieces) in enumerate(analyses)
                for piece, start in zip(pieces, _starts(pieces, word), strict=False)
            ]
            span, label, analysis_of = torch.tensor(gold).T
            batch = inventory.batch([texts[row] for row in rows], [spans[row] for row in rows])
            word_of = torch.tensor([word for word, _ in analyses])
            return network.loss(batch, Spans(span, label), analysis_of, word_of)

        epochs = settings.epochs or max(_EPOCHS, _LEAST_EXAMPLES / max(len(texts), 100))
        fit_small(network, loss, list(map(len, texts)), epochs, settings.seed)
        (folder / _WEIGHTS).write_bytes(save(network.state_dict()))

    def __init__(self, folder: Path) -> None:
        # Threads would hang in the processes that -j forks.
        torch.set_num_threads(1)
        self._inventory = _Inventory(**read_json(folder / _TABLES))
        self._network = self._inventory.network().eval()
        self._network.load_state_dict(load_file(folder / _WEIGHTS))

    def label(self, words: Sequence[str]) -> list[list[Piece]]:
        inventory, found = self._inventory, {}
        for rows in equal_batches(list(map(len, words)), 64):
            texts = [words[row] for row in rows]
            paths = self._network.best(inventory.batch(texts, list(map(inventory.spans, texts))))
            for word, path in zip(texts, paths, strict=True):
                found[word] = [_piece(word[a:b], inventory.labels[label]) for a, b, label in path]
        return [unpack(found[word]) for word in words]


def _starts(pieces: Sequence[Piece], word: int) -> Iterable[int]:
    """Counted through a batch of words of this length."""
    sizes = [len(piece.surface) for piece in pieces]
    return accumulate(sizes, initial=word * sum(sizes))


def _labelled(material: Material, settings: Settings) -> dict[str, list[list[Piece]]]:
    """Each word's analyses, with labels for ids. `_piece` reads a label."""
    words = [e for e in material.annotated if settings.analyses == "all" or len(e.analyses) == 1]
    if not words:
        raise UserError("no annotated word has a single analysis; use --analyses all")
    packed = {entry.word: list(map(pack, entry.analyses)) for entry in words}
    counts = Counter(i for found in packed.values() for i in {p.id for a in found for p in a})

    def label(piece: Piece) -> str:
        kind = kind_of(piece.id)
        if piece.id == piece.surface or settings.labels == "coarse":
            return kind and f"/{kind}"
        return piece.id if counts[piece.id] > settings.unknown else kind and f"/{GUESSED}{kind}"

    def distinct(found: list[list[Piece]]) -> list[list[Piece]]:
        return list(
            map(list, dict.fromkeys((*(Piece(p.surface, label(p)) for p in a),) for a in found))
        )

    return {word: distinct(found) for word, found in packed.items()}


def _piece(surface: str, label: str) -> Piece:
    """A label with no form of its own takes the piece's letters."""
    return Piece(surface, surface + label if label[:1] in "/" else label)


def _tables(words: dict[str, list[list[Piece]]]) -> dict[str, Any]:
    pieces = [p for found in words.values() for p in dict.fromkeys(p for a in found for p in a)]
    variety = Counter(piece.id for piece in dict.fromkeys(pieces))
    labels = sorted(variety, key=lambda label: (label[:1] not in "/", -variety[label]))
    numbers = {label: number for number, label in enumerate(labels)}
    counts = Counter(piece.surface for piece in pieces)
    segments: dict[str, list[int]] = {segment: [] for segment, _ in counts.most_common()}
    for piece in dict.fromkeys(pieces):
        segments[piece.surface] += [numbers[piece.id]] * (numbers[piece.id] >= _OPEN_LABELS)
    lengths = [len(piece.surface) for piece in pieces]
    return {
        "letters": "".join(sorted(set("".join(words)))),
        "labels": labels,
        "segments": segments,
        "common": sum(count > 1 for count in counts.values()),
        "longest": int(np.quantile(lengths, _COVERED_SEGMENTS, method="higher")),
    }
