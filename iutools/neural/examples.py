"""The prepare stage: token sequences become arrays of ids, which are batched by length."""

import json
from array import array
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from safetensors.numpy import load_file, save

from iutools.errors import UserError
from iutools.models import read_json, write_json
from iutools.neural.settings import TrainingSettings
from iutools.neural.stored import EMBEDDING, read_vocabulary, read_weights

# CTranslate2 expects these names. The start symbol is never a label, so it also pads.
SPECIALS = ("<s>", "</s>", "<unk>")
PAD = START = 0
END = 1
UNKNOWN = 2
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
        job = read_json(folder / "job.json")
        self.settings = TrainingSettings.from_dict(job["settings"])
        self.vocabulary: list[str] = job["vocabulary"]
        self.output_size: int = job["output_size"]
        self.folder = folder
        self.initial_weights = folder / "initial.safetensors"
        self.token_vectors = folder / "vectors.safetensors"
        self.checkpoint = folder / "checkpoint.safetensors"
        self.weights = folder / "weights.safetensors"
        self.log = folder / "training.log"

    def effort(self) -> dict[str, float]:
        """What fitting has taken so far."""
        with safe_open(self.checkpoint, "np") as checkpoint:
            progress = json.loads(checkpoint.metadata()["progress"])
        return {
            key: round(progress[key], 1)
            for key in ("step", "seconds", "core_seconds", "target_tokens")
        }

    def examples(self, part: str) -> Examples:
        """`part` is `train` or `dev`."""
        return Examples(**load_file(self.folder / f"{part}.safetensors"))


def number_pairs(pairs: Iterable[Pair], ids: dict[str, int]) -> list[NDArray[np.int32]]:
    """Each side's ids, with new tokens added to `ids`."""
    sides = array("i"), array("i")
    for pair in pairs:
        for side, tokens in zip(sides, pair, strict=True):
            side.extend([ids.setdefault(token, len(ids)) for token in tokens])
            side.append(END)
    return [np.frombuffer(side, np.int32) for side in sides]


def prepare_job(
    folder: Path,
    train: Iterable[Pair],
    dev: Iterable[Pair],
    settings: TrainingSettings,
    extra_tokens: Iterable[str] = (),
    extra_outputs: Iterable[str] = (),
) -> Job:
    """Write a `Job`. Pairs with over `MAX_TOKENS` on a side are left out."""
    outputs = [*SPECIALS, *extra_outputs]
    ids = {token: number for number, token in enumerate(dict.fromkeys([*outputs, *extra_tokens]))}
    parts = {}
    for part, pairs in (("train", train), ("dev", dev)):
        parts[part] = number_pairs((p for p in pairs if max(map(len, p)) <= MAX_TOKENS), ids)
        if not len(parts[part][0]):
            raise UserError(f"no usable {part} pair of at most {MAX_TOKENS} tokens a side")

    # The sides share embeddings. With the target's tokens first, the softmax can skip the rest.
    is_output = np.arange(len(ids)) < len(set(outputs))
    for _, target in parts.values():
        is_output[target] = True
    order = np.argsort(~is_output, kind="stable")
    renumber = np.argsort(order).astype(np.int32)
    for part, (source, target) in parts.items():
        arrays = {"source": renumber[source], "target": renumber[target]}
        (folder / f"{part}.safetensors").write_bytes(save(arrays))
    tokens = list(ids)
    job = {
        "settings": asdict(settings),
        "vocabulary": [tokens[old] for old in order],
        "output_size": int(is_output.sum()),
    }
    write_json(folder / "job.json", job)
    return Job(folder)


def start_from(job: Job, network: Path, parts: Callable[[str], Sequence[str]]) -> None:
    """Let the job begin with an exported network's weights.

    A token that the network lacks begins as the mean of its `parts`, blurred to tell it apart.
    """
    weights = read_weights(network, job.settings.architecture)
    old, table = {token: n for n, token in enumerate(read_vocabulary(network))}, weights[EMBEDDING]
    random = np.random.default_rng(job.settings.seed)
    rows = random.normal(0, table.std() / 4, (len(job.vocabulary), table.shape[1]))
    for row, token in zip(rows, job.vocabulary, strict=True):
        if token in old:
            row[:] = table[old[token]]
        else:
            row += table[[old.get(part, UNKNOWN) for part in parts(token)]].mean(axis=0)
    job.initial_weights.write_bytes(save(weights | {EMBEDDING: rows.astype(np.float32)}))
