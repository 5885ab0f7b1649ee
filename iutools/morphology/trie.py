"""Finding the arcs that match at one position of many words at once."""

import numpy as np

from iutools.morphology.arcs import ALPHABET, Array, letter_codes, ranges

_SIZE = len(ALPHABET)


class ArcIndex:
    """A trie of the arcs' texts, in flat arrays; each text leads to its arcs, by key."""

    def __init__(self, texts: Array, text_of: Array, keys: Array, arcs: Array, key_count: int):
        """`texts` are sorted and distinct. Arc `arcs[i]` is filed under `text_of[i]`, `keys[i]`."""
        codes = letter_codes(texts)
        # In sorted order, a text needs new nodes from where it first differs from the one before.
        differs = np.logical_or.accumulate(codes != np.roll(codes, 1, axis=0), axis=1)
        differs[0] = True
        is_new = differs & (codes > 0)
        numbers = np.zeros(codes.shape, np.int32)
        numbers[is_new] = np.arange(2, is_new.sum() + 2)
        # Node 0 is a dead end, and node 1 the root.
        nodes = np.pad(np.maximum.accumulate(numbers, axis=0), ((0, 0), (1, 0)), constant_values=1)
        self._children = np.zeros((numbers.max() + 2) * _SIZE, np.int32)
        self._children[nodes[:, :-1][is_new] * _SIZE + codes[is_new]] = numbers[is_new]
        self._text_at = np.zeros(numbers.max() + 2, np.int32)
        ends = nodes[np.arange(len(texts)), np.count_nonzero(codes, axis=1)]
        self._text_at[ends] = np.arange(1, len(texts) + 1)

        self._key_count = key_count
        slots = (text_of + 1) * key_count + keys
        self._arcs = arcs[np.argsort(slots, kind="stable")]
        self._bounds = np.zeros((len(texts) + 1) * key_count + 1, np.int32)
        np.cumsum(np.bincount(slots, minlength=len(self._bounds) - 1), out=self._bounds[1:])

    @property
    def empty_text(self) -> int:
        return int(self._text_at[1])

    def matches(self, letters: Array, starts: Array) -> tuple[Array, Array]:
        """The texts that begin at `starts` in `letters`: which start, in order, and which text."""
        owners, nodes, found = np.arange(len(starts)), np.ones(len(starts), np.int32), []
        while len(owners):
            nodes = self._children.take(nodes * _SIZE + letters.take(starts))
            alive = nodes.nonzero()[0]
            owners, nodes, starts = owners.take(alive), nodes.take(alive), starts.take(alive) + 1
            found.append((owners, nodes))
        owners, nodes = map(np.concatenate, zip(*found, strict=True))
        texts = self._text_at.take(nodes)
        whole = texts.nonzero()[0]
        whole = whole.take(owners.take(whole).astype(np.uint16).argsort(kind="stable"))
        return owners.take(whole), texts.take(whole)

    def arcs(self, texts: Array | int, keys: Array) -> tuple[Array, Array]:
        """The arcs filed under each text and key: which of those it was, and the arc."""
        slots = texts * self._key_count + keys
        starts = self._bounds.take(slots)
        owners, places = ranges(starts, self._bounds.take(slots + 1) - starts)
        return owners, self._arcs.take(places)
