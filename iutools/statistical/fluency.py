"""The n-gram model of `iu-lm`, asked one word at a time."""

import math
from typing import NamedTuple

import numpy as np

from iutools.lm.ngrams import END, ROOT, SPECIALS, START, UNKNOWN, Array, NGramModel
from iutools.statistical.compiled import compiled, mix

_SLOT = np.dtype([("key", "i8"), ("score", "f4"), ("next", "i4")])


class Fluency(NamedTuple):
    slots: Array
    """A hash table of the n-grams, in which one read of memory finds all that a step needs."""
    backoffs: Array
    suffixes: Array
    numbers: Array
    """For each of the translator's tokens, the model's."""
    size: int
    reach: int
    """How many words back it looks."""


def index_model(model: NGramModel, vocabulary: list[str]) -> Fluency:
    known = model.numbers | {SPECIALS[START]: START, SPECIALS[END]: END}
    numbers = np.array([known.get(token, UNKNOWN) for token in vocabulary])
    # A context that nothing follows is as good as its suffix, and more hypotheses then share it.
    states = np.arange(len(model.keys), dtype=np.int32)
    is_context = np.bincount(model.keys[1:] // len(model.tokens), minlength=len(states)) > 0
    for nodes in model.levels():
        states[nodes] = np.where(is_context[nodes], states[nodes], states[model.suffixes[nodes]])
    slots = np.zeros(1 << (2 * len(states)).bit_length(), _SLOT)
    slots["key"] = -1
    _fill(slots, model.keys, model.scores * np.float32(math.log(10)), states)
    backoffs = model.backoffs * np.float32(math.log(10))
    return Fluency(slots, backoffs, model.suffixes, numbers, len(model.tokens), model.order - 1)


@compiled
def _find(slots: Array, key: int) -> int:
    at = mix(0, key) & (len(slots) - 1)
    while slots[at].key != key and slots[at].key >= 0:
        at = (at + 1) & (len(slots) - 1)
    return at


@compiled
def _fill(slots: Array, keys: Array, scores: Array, states: Array) -> None:
    for node in range(ROOT + 1, len(keys)):
        slot = slots[_find(slots, keys[node])]
        slot.key, slot.score, slot.next = keys[node], scores[node], states[node]


@compiled
def step(model: Fluency, state: int, token: int) -> tuple[float, int]:
    """The natural log probability of a token in a state, and the state after it."""
    score, word = 0.0, model.numbers[token]
    while True:
        slot = model.slots[_find(model.slots, state * model.size + word)]
        if slot.key >= 0:
            return score + slot.score, slot.next
        score, state = score + model.backoffs[state], model.suffixes[state]
