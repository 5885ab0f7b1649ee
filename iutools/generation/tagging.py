"""A BiLSTM that tags each morpheme: with its surface form, or with the sound rule that gives it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file, save
from torch import Tensor
from torch.nn import functional

from iutools.generation.base import Example, Learner, Settings
from iutools.models import read_json, write_json
from iutools.morphology.morpheme import citation_form, kind_of
from iutools.morphology.notation import Piece
from iutools.neural.chooser import Chooser
from iutools.neural.small import equal_batches, fit_small

_TABLES, _WEIGHTS = "tagger.json", "tagger.safetensors"
_OFFERS = 16
_EPOCHS, _LEAST_EXAMPLES = 4, 4000


class Tagger(Learner):
    """Its labels are surface forms."""

    @staticmethod
    def label(piece: Piece) -> str:
        return piece.surface

    @staticmethod
    def apply(label: str, morpheme: str) -> str | None:
        """The surface, or None if the label does not fit the morpheme."""
        return label

    @staticmethod
    def groups(morpheme: str) -> list[str]:
        """A morpheme is offered the labels that have been seen in these groups."""
        return [morpheme]

    @classmethod
    def train(cls, examples: Sequence[Example], settings: Settings, folder: Path) -> None:
        counts = Counter(piece for example in examples for piece in example)
        labels = {piece: cls.label(piece) for piece in counts}
        seen: dict[str, Counter[str]] = defaultdict(Counter)
        for piece, count in counts.items():
            for group in cls.groups(piece.id):
                seen[group][labels[piece]] += count
        tables = {
            "features": list(
                dict.fromkeys(name for piece in counts for name in _features(piece.id))
            ),
            "labels": list(dict.fromkeys(labels.values())),
            "offers": {
                group: [label for label, _ in found.most_common(_OFFERS)]
                for group, found in seen.items()
            },
        }
        write_json(folder / _TABLES, tables)
        torch.manual_seed(settings.seed)
        tagger = cls(folder, settings.method)

        @cache
        def place(piece: Piece) -> int:
            offered = tagger._offers(piece.id)
            return offered.index(labels[piece]) if labels[piece] in offered else -1

        def loss(rows: list[int]) -> Tensor:
            scores = tagger._scores([[piece.id for piece in examples[row]] for row in rows])
            right = torch.tensor([list(map(place, examples[row])) for row in rows])
            return functional.cross_entropy(scores.mT, right, ignore_index=-1, reduction="sum")

        fit_small(
            tagger._network,
            loss,
            list(map(len, examples)),
            settings.epochs or max(_EPOCHS, _LEAST_EXAMPLES / max(len(examples), 32)),
            settings.seed,
        )
        (folder / _WEIGHTS).write_bytes(save(tagger._network.state_dict()))

    def __init__(self, folder: Path, method: str) -> None:
        """Until training has written them, the weights are random."""
        # Threads would hang in the processes that -j forks.
        torch.set_num_threads(1)
        tables = read_json(folder / _TABLES)
        self._seen: dict[str, list[str]] = tables["offers"]
        self._features, self._labels = (
            {name: number for number, name in enumerate(tables[key], 1)}
            for key in ("features", "labels")
        )
        self._network = Chooser(len(self._features) + 1, len(self._labels) + 1).eval()
        if (folder / _WEIGHTS).exists():
            self._network.load_state_dict(load_file(folder / _WEIGHTS))
        self._offers, self._row = (
            lru_cache(1 << 16)(self._offers_of),
            lru_cache(1 << 16)(self._row_of),
        )

    def _offers_of(self, morpheme: str) -> list[str]:
        labels = dict.fromkeys(
            label for g in self.groups(morpheme) for label in self._seen.get(g, ())
        )
        return [label for label in labels if self.apply(label, morpheme) is not None][:_OFFERS]

    def _row_of(self, morpheme: str) -> list[int]:
        """Its offers, then its features."""
        offers = [self._labels[label] for label in self._offers(morpheme)]
        features = [self._features.get(name, 0) for name in _features(morpheme)]
        return [*offers, *[0] * (_OFFERS - len(offers)), *features]

    def _scores(self, words: Sequence[Sequence[str]]) -> Tensor:
        rows = torch.from_numpy(np.array([list(map(self._row, word)) for word in words]))
        return self._network.forward(rows[..., _OFFERS:], rows[..., :_OFFERS])

    @torch.no_grad()
    def spell(self, words: Sequence[Sequence[str]]) -> list[str | None]:
        spellings: list[str | None] = [None] * len(words)
        for rows in equal_batches(list(map(len, words)), 256):
            choices = self._scores([words[row] for row in rows]).argmax(dim=2).tolist()
            for row, places in zip(rows, choices, strict=True):
                if all(map(self._offers, words[row])):
                    chosen = zip(words[row], places, strict=True)
                    spellings[row] = "".join(
                        self.apply(self._offers(m)[at], m) or "" for m, at in chosen
                    )
        return spellings


class SoundRules(Tagger):
    """Its labels say what each end of a morpheme loses and gains: `j>t q>r` makes `juq` `tur`."""

    @staticmethod
    def label(piece: Piece) -> str:
        deep, surface = citation_form(piece.id), piece.surface
        at, there, size = SequenceMatcher(None, deep, surface).find_longest_match()
        return f"{deep[:at]}>{surface[:there]} {deep[at + size :]}>{surface[there + size :]}"

    @staticmethod
    def apply(label: str, morpheme: str) -> str | None:
        (old_start, start), (old_end, end) = (change.split(">") for change in label.split(" "))
        deep = citation_form(morpheme)
        if not (deep.startswith(old_start) and deep[len(old_start) :].endswith(old_end)):
            return None
        return start + deep[len(old_start) : len(deep) - len(old_end)] + end

    @staticmethod
    def groups(morpheme: str) -> list[str]:
        return [morpheme, f"{kind_of(morpheme)} {citation_form(morpheme)[-1:]}"]


def _features(morpheme: str) -> list[str]:
    form = citation_form(morpheme)
    return [
        morpheme,
        f"/{kind_of(morpheme)}",
        f"{form[:1]}-",
        f"{form[:2]}--",
        f"-{form[-1:]}",
        f"--{form[-3:]}",
    ]
