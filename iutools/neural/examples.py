"""The prepare stage: token sequences become arrays of ids, which are batched by length."""

import json
from array import array
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file, save_file

from iutools.errors import UserError
from iutools.models import write_json
from iutools.neural.settings import TrainingSettings

# CTranslate2 expects these names. The start symbol is never a label, so it also pads.
SPECIALS = ("<s>", "</s>", "<unk>")
PAD = START = 0
END = 1
MAX_TOKENS = 500

Ids = NDArray[np.int64]
Pair = tuple[Sequence[str], Sequence[str]]


class Sequences:
    """Id sequences, each closed by END, stored end to end."""

    def __init__(self, ids: NDArray[np.int32]) -> None:
        self.ids = ids
        self.ends = np.flatnonzero(ids == END) + 1
        self.lengths = np.diff(self.ends, prepend=0)

    def padded(self, rows: Ids) -> Ids:
        """[len(rows), longest]"""
        ends, lengths = self.ends[rows, None], self.lengths[rows, None]
        positions = ends - lengths + np.arange(lengths.max())
        ids = np.where(positions < ends, self.ids.take(positions, mode="clip"), PAD)
        return ids.astype(np.int64)


class Examples:
    def __init__(self, source: NDArray[np.int32], target: NDArray[np.int32]) -> None:
        self.source, self.target = Sequences(source), Sequences(target)

    def batches(self, tokens: int, seed: Sequence[int] = (0,)) -> list[Ids]:
        """Shuffled batches of rows of like length, with about `tokens` padded tokens a side."""
        random = np.random.default_rng(seed)
        source, target = self.source.lengths, self.target.lengths
        # Coarse bands of target length leave room to sort by source length within them.
        band = np.log(target + 4) // 0.1
        order = np.lexsort((random.random(len(band)), np.where(band % 2, -source, source), band))
        cuts, rows, longest_source, longest_target = [], 0, 0, 0
        lengths = zip(source[order].tolist(), target[order].tolist(), strict=True)
        for position, (source_length, target_length) in enumerate(lengths):
            longest_source = max(longest_source, source_length)
            longest_target = max(longest_target, target_length)
            if rows and (rows + 1) * (longest_source + longest_target) > 2 * tokens:
                cuts.append(position)
                rows, longest_source, longest_target = 0, source_length, target_length
            rows += 1
        batches = np.split(order, cuts)
        return [batches[index] for index in random.permutation(len(batches))]


class Job:
    """A folder with all that fitting needs, so that it can be copied to another machine."""

    def __init__(self, folder: Path) -> None:
        if not (folder / "job.json").is_file():
            raise UserError(f"{folder} is not a prepared training job: it has no job.json")
        job = json.loads((folder / "job.json").read_bytes())
        self.settings = TrainingSettings.from_dict(job["settings"])
        self.vocabulary: list[str] = job["vocabulary"]
        self.output_size: int = job["output_size"]
        self.folder = folder
        self.checkpoint = folder / "checkpoint.safetensors"
        self.weights = folder / "weights.safetensors"
        self.log = folder / "training.log"

    def examples(self, part: str) -> Examples:
        """`part` is `train` or `dev`."""
        return Examples(**load_file(self.folder / f"{part}.safetensors"))


def prepare_job(
    folder: Path,
    train: Iterable[Pair],
    dev: Iterable[Pair],
    settings: TrainingSettings,
    extra_tokens: Iterable[str] = (),
) -> None:
    """Write a `Job`. Pairs with over `MAX_TOKENS` on a side are left out."""
    ids = {token: number for number, token in enumerate([*SPECIALS, *extra_tokens])}
    parts = {}
    for part, pairs in (("train", train), ("dev", dev)):
        sides = array("i"), array("i")
        for pair in pairs:
            if max(map(len, pair)) <= MAX_TOKENS:
                for side, tokens in zip(sides, pair, strict=True):
                    side.extend([ids.setdefault(token, len(ids)) for token in tokens])
                    side.append(END)
        if not sides[0]:
            raise UserError(f"no usable {part} pair of at most {MAX_TOKENS} tokens a side")
        parts[part] = [np.frombuffer(side, np.int32) for side in sides]

    # The sides share embeddings. With the target's tokens first, the softmax can skip the rest.
    is_output = np.arange(len(ids)) < len(SPECIALS)
    for _, target in parts.values():
        is_output[target] = True
    order = np.argsort(~is_output, kind="stable")
    renumber = np.argsort(order).astype(np.int32)
    for part, (source, target) in parts.items():
        arrays = {"source": renumber[source], "target": renumber[target]}
        save_file(arrays, folder / f"{part}.safetensors")
    tokens = list(ids)
    job = {
        "settings": asdict(settings),
        "vocabulary": [tokens[old] for old in order],
        "output_size": int(is_output.sum()),
    }
    write_json(folder / "job.json", job)
