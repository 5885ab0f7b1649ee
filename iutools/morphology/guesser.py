"""What a root that no dictionary has would cost: a letter trigram model of the known ones."""

from collections.abc import Sequence

import numpy as np

from iutools.morphology.arcs import ALPHABET, FINALS, Array, encode, letter_codes

MIN_LETTERS, MAX_LETTERS = 2, 20
_SIZE = len(ALPHABET)
_END = ALPHABET.index("$")
_FINAL_CODES = np.array([ALPHABET.index(final) for final in FINALS[1:4]])
_IS_VOWEL = np.array([letter in "aiu" for letter in ALPHABET])


def learn_letter_costs(roots: Sequence[str]) -> Array:
    """[letter, letter, letter]: the negative log probability of the third after the other two."""
    codes = np.pad(letter_codes(encode(root + "$" for root in roots)), ((0, 0), (2, 0)))
    counts = np.zeros((_SIZE,) * 3)
    np.add.at(counts, (codes[:, :-2], codes[:, 1:-1], codes[:, 2:]), 1)
    counts[..., 0] = 0
    odds = np.full(_SIZE, 1 / _SIZE)
    for level in (counts.sum(axis=(0, 1)), counts.sum(axis=0), counts):
        odds = (level + 3 * odds) / (level.sum(axis=-1, keepdims=True) + 3)
    costs: Array = -np.log(odds).astype(np.float32)
    costs[..., : _END + 2 : 2] = np.inf  # Neither padding nor a name is a letter.
    return costs


def prefix_costs(letter_costs: Array, codes: Array) -> Array:
    """[word, letters - 1, final]: the cost of a root made of a word's first letters and a final."""
    codes = np.pad(codes[:, :MAX_LETTERS], ((0, 0), (2, 0)))
    second, last = codes[:, 1:-1], codes[:, 2:]
    letters = np.where(last == _END, np.inf, letter_costs[codes[:, :-2], second, last])
    bare = letter_costs[second, last, _END][..., None]
    second, last = second[..., None], last[..., None]
    closed = letter_costs[second, last, _FINAL_CODES] + letter_costs[last, _FINAL_CODES, _END]
    # A root that ends in t, k or q leaves that letter to the next arc.
    bare = np.where(np.isin(last, _FINAL_CODES) & _IS_VOWEL[second], np.inf, bare)
    endings = np.concatenate([bare, np.where(_IS_VOWEL[last], closed, np.inf)], axis=2)
    costs: Array = letters.cumsum(axis=1)[..., None] + endings
    costs[:, : MIN_LETTERS - 1] = np.inf
    return costs
