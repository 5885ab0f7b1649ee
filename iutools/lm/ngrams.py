"""A back-off n-gram model, held as a trie in flat arrays."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file, save

from iutools.files import write_text
from iutools.models import read_json, write_json

SPECIALS = ("<unk>", "<s>", "</s>")
UNKNOWN, START, END = range(3)
ROOT = 0
BITS = math.log2(10)
"""In one unit of the model's log probabilities, which are to base 10 as in ARPA."""

Array = NDArray[Any]


@dataclass(frozen=True)
class NGramModel:
    """Each n-gram is a node, and shorter ones come first: the root, then one for each token."""

    tokens: Sequence[str]
    order: int
    keys: Array
    """A node's context times the number of tokens, plus its last token. They are sorted."""
    scores: Array
    backoffs: Array
    suffixes: Array
    """The node of the same n-gram without its first token."""

    @cached_property
    def numbers(self) -> dict[str, int]:
        """A text's own <s> is just an unknown word."""
        return {token: n for n, token in enumerate(self.tokens) if n >= len(SPECIALS)}

    def encode(self, lines: Iterable[Sequence[str]]) -> Array:
        """The lines' numbers end to end, each line between START and END."""
        ids: list[int] = []
        for line in lines:
            ids += START, *[self.numbers.get(token, UNKNOWN) for token in line], END
        return np.array(ids, np.int64)

    def score(self, ids: Array) -> Array:
        """The log probability of each token that `encode` gave; 0 for a START."""
        nodes, places = ids + 1, np.arange(len(ids))
        scores = np.where(ids == START, 0, self.scores[nodes]).astype(np.float64)
        for _ in range(self.order - 1):
            goes_on = ids[places] != END
            contexts, places = nodes[goes_on], places[goes_on] + 1
            keys = contexts * len(self.tokens) + ids[places]
            nodes = np.searchsorted(self.keys, keys).clip(max=len(self.keys) - 1)
            found = self.keys[nodes] == keys
            backed_off = scores[places] + self.backoffs[contexts]
            scores[places] = np.where(found, self.scores[nodes], backed_off)
            nodes, places = nodes[found], places[found]
        return scores

    def score_lines(self, lines: Sequence[Sequence[str]]) -> Array:
        ids = self.encode(lines)
        totals: Array = np.bincount(np.cumsum(ids == START) - 1, self.score(ids), len(lines))
        return totals

    def following(self, node: int) -> tuple[Array, Array]:
        """For every token after this node, its log probability and the node that it leads to."""
        size = len(self.tokens)
        if node == ROOT:
            return self.scores[1 : size + 1].copy(), np.arange(1, size + 1)
        scores, nodes = self.following(self.suffixes[node])
        children = np.arange(*np.searchsorted(self.keys, [node * size, (node + 1) * size]))
        scores += self.backoffs[node]
        scores[self.keys[children] % size] = self.scores[children]
        nodes[self.keys[children] % size] = children
        return scores, nodes

    def sample(self, random: np.random.Generator, longest: int) -> list[str]:
        line: list[str] = []
        node = START + 1
        while len(line) < longest:
            scores, nodes = self.following(node)
            odds = np.cumsum(10 ** scores.astype(np.float64))
            if (token := int(np.searchsorted(odds, random.random() * odds[-1]))) == END:
                break
            line.append(self.tokens[token])
            node = nodes[token]
        return line

    def levels(self) -> Iterator[slice]:
        """The nodes of each order."""
        start, end = ROOT, ROOT + 1
        for _ in range(self.order):
            start, end = end, int(np.searchsorted(self.keys, end * len(self.tokens)))
            yield slice(start, end)

    def write_arpa(self, path: Path) -> None:
        levels, size = list(self.levels()), len(self.tokens)
        with write_text(path) as arpa:
            arpa.write("\\data\\\n")
            arpa.writelines(f"ngram {n}={s.stop - s.start}\n" for n, s in enumerate(levels, 1))
            grams, first = [""], ROOT
            for order, nodes in enumerate(levels, 1):
                contexts, tokens = (part.tolist() for part in np.divmod(self.keys[nodes], size))
                pairs = zip(contexts, tokens, strict=True)
                grams = [f"{grams[c - first]} {self.tokens[t]}".lstrip(" ") for c, t in pairs]
                first = nodes.start
                row = "{:.6f}\t{}\t{:.6f}\n" if order < self.order else "{:.6f}\t{}\n"
                columns = self.scores[nodes].tolist(), grams, self.backoffs[nodes].tolist()
                arpa.write(f"\n\\{order}-grams:\n")
                arpa.writelines(map(row.format, *columns))
            arpa.write("\n\\end\\\n")

    def save(self, folder: Path, name: str) -> None:
        write_json(folder / f"{name}.json", {"order": self.order, "tokens": self.tokens})
        arrays = {key: getattr(self, key) for key in ("keys", "scores", "backoffs", "suffixes")}
        (folder / f"{name}.safetensors").write_bytes(save(arrays))

    @classmethod
    def load(cls, folder: Path, name: str) -> Self:
        arrays: dict[str, Any] = load_file(folder / f"{name}.safetensors")
        return cls(**read_json(folder / f"{name}.json"), **arrays)
