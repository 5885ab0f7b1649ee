"""Beam search from short spans to long ones, with cube pruning (Chiang 2007)."""

from heapq import heappop, heappush
from typing import NamedTuple

import numpy as np

from iutools.lm.ngrams import ROOT, Array
from iutools.neural.examples import END as LAST_TOKEN
from iutools.neural.examples import START as FIRST_TOKEN
from iutools.neural.examples import UNKNOWN
from iutools.statistical.compiled import compiled, mix
from iutools.statistical.extraction import FIRST_GAP, MAX_PHRASE, SECOND_GAP
from iutools.statistical.fluency import Fluency, step
from iutools.statistical.matching import (
    COPY,
    END,
    FIRST_RULE,
    INVERTED,
    MAX_SWAP,
    PARTS,
    START,
    STRAIGHT,
)
from iutools.statistical.table import RULE_FEATURES

FEATURES = (
    *RULE_FEATURES,
    "fluency",
    "words",
    "rules",
    "gaps",
    "copies",
    "straight",
    "inverted",
    "swaps",
    "distance",
    "deletions",
)
FLUENCY, WORDS, RULES, GAPS, COPIES, ONWARD, BACK, SWAPS, DISTANCE, DELETIONS = range(
    len(RULE_FEATURES), len(FEATURES)
)
COPIED = 1 << 24
"""In an output, this plus a place in the source stands for the token there."""
_MOST_REACH = 4

# A translation of a span. Its first words are scored again once it is known what comes before.
ITEM = np.dtype(
    [
        ("score", "f4"),
        ("fluency", "f4"),
        ("opening_score", "f4"),
        ("opening", "i4", _MOST_REACH),
        ("opening_size", "i4"),
        ("state", "i4"),
        ("option", "i4"),
        ("ranks", "i4", 2),
        ("parts", "i4", 2),
        ("twin", "i4"),
    ]
)


class Options(NamedTuple):
    """Each way's rules, the likeliest first."""

    ways: Array
    starts: Array
    way: Array
    symbols: Array
    features: Array
    scores: Array


@compiled
def list_options(
    ways: Array, targets: Array, features: Array, turns: Array, model: Fluency, weights: Array
) -> Options:
    """`targets` and `features` are those of each way's rules in turn."""
    starts = np.zeros(len(ways) + 1, np.int64)
    way_of, symbols = (
        np.zeros(len(targets), np.int64),
        np.zeros((len(targets), MAX_PHRASE), np.int32),
    )
    values, scores = np.zeros((len(targets), len(weights))), np.zeros(len(targets))
    for way in range(len(ways)):
        kind, first = ways[way, FIRST_RULE], starts[way]
        last = starts[way + 1] = first + ways[way, FIRST_RULE + 1] - kind
        for row in range(first, last):
            way_of[row], cut = way, ways[way, PARTS + 1]
            if kind == COPY:
                symbols[row, 0], values[row, COPIES] = COPIED + ways[way, START], 1
            elif kind == STRAIGHT:
                symbols[row, 0], symbols[row, 1] = FIRST_GAP, SECOND_GAP
                values[row, ONWARD] = turns[cut, 0]
            elif kind == INVERTED:
                symbols[row, 0], symbols[row, 1] = SECOND_GAP, FIRST_GAP
                values[row, BACK], values[row, SWAPS] = turns[cut, 1], 1
                values[row, DISTANCE] = ways[way, END] - ways[way, START]
            else:
                values[row, RULES], values[row, GAPS] = 1, (cut > 0) + (ways[way, PARTS + 3] > 0)
                for column in range(MAX_PHRASE):
                    symbols[row, column] = targets[row, column]
                for column in range(features.shape[1]):
                    values[row, column] = features[row, column]
            state, guess = ROOT, 0.0
            for symbol in symbols[row]:
                score, state = step(model, state, _token(symbol)) if symbol > 0 else (0.0, ROOT)
                guess += score
                values[row, WORDS] += symbol > 0
            values[row, DELETIONS] = not symbols[row, 0]
            for column in range(len(weights)):
                scores[row] += weights[column] * values[row, column]
            values[row, FLUENCY] = guess
    return Options(ways, starts, way_of, symbols, values, scores)


@compiled
def _token(symbol: int) -> int:
    return UNKNOWN if symbol >= COPIED else symbol


@compiled
def _build(items: Array, number: int, options: Options, model: Fluency, weight: float) -> None:
    """Score an item whose option and parts are set."""
    item, state, fluency = items[number], ROOT, 0.0
    item.score, item.opening_score, item.opening_size = options.scores[item.option], 0, 0
    for column in range(MAX_PHRASE):
        symbol = options.symbols[item.option, column]
        part = items[item.parts[-symbol - 1] if symbol < 0 else number]
        for place in range(part.opening_size if symbol < 0 else symbol > 0):
            token = part.opening[place] if symbol < 0 else _token(symbol)
            score, state = step(model, state, token)
            fluency += score
            if item.opening_size < model.reach:
                item.opening[item.opening_size] = token
                item.opening_size += 1
                item.opening_score += score
        if symbol < 0:
            item.score += part.score
            fluency -= part.opening_score
            state = part.state if part.opening_size == model.reach else state
    item.state, item.fluency, item.twin = state, fluency, -1
    item.score += weight * fluency


@compiled
def _close(items: Array, number: int, model: Fluency) -> float:
    """What the two ends of the sentence add to an item's fluency."""
    item = items[number]
    fluency, state = -item.opening_score, step(model, ROOT, FIRST_TOKEN)[1]
    for place in range(item.opening_size):
        score, state = step(model, state, item.opening[place])
        fluency += score
    state = item.state if item.opening_size == model.reach else state
    return fluency + step(model, state, LAST_TOKEN)[0]  # type: ignore[no-any-return]


@compiled
def search(
    options: Options, length: int, beam: int, model: Fluency, weight: float
) -> tuple[Array, Array, Array]:
    """All items; those of the whole sentence; and what the sentence's ends add to each of those.

    Of items that any context would score alike, only the best stays in a cell. It leads a chain of
    the others, its twins.
    """
    ways = options.ways
    items = np.empty(len(ways) + 3 * beam * length * (min(length, MAX_SWAP) + 1), ITEM)
    cells = np.zeros((length + 1, length + 1, beam), np.int32)
    sizes, keys = np.zeros((length + 1, length + 1), np.int64), np.zeros(beam, np.int64)
    # A part that is not there has one item.
    sizes[0, 0] = 1
    used = way = 0
    while way < len(ways):
        start, end = ways[way, START], ways[way, END]
        heap, corners = [(0.0, 0)][:0], [(0, 0, 0)][:0]
        while way < len(ways) and ways[way, START] == start and ways[way, END] == end:
            corners.append((options.starts[way], 0, 0))
            way += 1
        cell, size = cells[start, end], 0
        for _ in range(beam):
            for option, one, two in corners:
                own = ways[options.way[option]]
                if (
                    one < sizes[own[PARTS], own[PARTS + 1]]
                    and two < sizes[own[PARTS + 2], own[PARTS + 3]]
                ):
                    item = items[used]
                    item.option, item.ranks[0], item.ranks[1] = option, one, two
                    item.parts[0] = cells[own[PARTS], own[PARTS + 1], one]
                    item.parts[1] = cells[own[PARTS + 2], own[PARTS + 3], two]
                    _build(items, used, options, model, weight)
                    heappush(heap, (-np.float64(item.score), used))
                    used += 1
            if not heap:
                break
            number = heappop(heap)[1]
            size = _keep(items, number, cell, keys, size)
            option, one, two = items[number].option, items[number].ranks[0], items[number].ranks[1]
            # Each corner of the cube is reached by only one path, so none is built twice.
            corners.clear()
            corners.append((option, one, two + 1))
            if not two:
                corners.append((option, one + 1, two))
            if not one and not two and option + 1 < options.starts[options.way[option] + 1]:
                corners.append((option + 1, one, two))
        sizes[start, end] = size
    finals = cells[0, length, : sizes[0, length]]
    closings = np.zeros(len(finals))
    for place in range(len(finals)):
        closings[place] = _close(items, finals[place], model)
    return items, finals, closings


@compiled
def _keep(items: Array, number: int, cell: Array, keys: Array, size: int) -> int:
    """Put an item in a cell, which stays sorted. Gives the cell's new size."""
    item = items[number]
    key = mix(0, item.state)
    for place in range(item.opening_size):
        key = mix(key, item.opening[place])
    place = 0
    while place < size and keys[place] != key:
        place += 1
    if place < size and items[cell[place]].score >= item.score:
        item.twin, items[cell[place]].twin = items[cell[place]].twin, number
        return size
    item.twin = cell[place] if place < size else -1
    size += place == size
    while place and items[cell[place - 1]].score < item.score:
        cell[place], keys[place] = cell[place - 1], keys[place - 1]
        place -= 1
    cell[place], keys[place] = number, key
    return size


@compiled
def _draw(items: Array, number: int, noise: Array) -> int:
    """An item, or the twin that noise puts above it."""
    chosen, twin = number, items[number].twin
    while twin >= 0:
        lead = items[twin].score - items[chosen].score
        if lead + noise[twin % len(noise)] > noise[chosen % len(noise)]:
            chosen = twin
        twin = items[twin].twin
    return chosen


@compiled
def read_out(items: Array, top: int, options: Options, noise: Array) -> tuple[Array, Array]:
    """An item's tokens and features."""
    tokens, features = [0][:0], np.zeros(options.features.shape[1])
    # Items are negative here, to tell them from tokens.
    pending = [-1 - top]
    while len(pending):
        entry = pending.pop()
        if entry > 0:
            tokens.append(entry)
            continue
        item = items[_draw(items, -1 - entry, noise)]
        features += options.features[item.option]
        features[FLUENCY] += item.fluency - options.features[item.option, FLUENCY]
        for symbol in options.symbols[item.option, ::-1]:
            if symbol > 0:
                pending.append(symbol)
            elif symbol < 0:
                pending.append(-1 - item.parts[-symbol - 1])
    return np.array(tokens), features
