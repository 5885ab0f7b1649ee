"""The ways to build each span of a sentence: by a rule, by copying, or from two shorter spans."""

import numpy as np

from iutools.lm.ngrams import Array
from iutools.statistical.compiled import compiled, mix
from iutools.statistical.extraction import FIRST_GAP, MAX_PHRASE, MAX_SPAN, MAX_SYMBOLS, MIN_GAP

# The columns of a way: its span, its range of rules, and the spans of up to two parts.
START, END, FIRST_RULE, LAST_RULE, PARTS = 0, 1, 2, 3, 4
MAX_SWAP = 20
"""In source tokens, of two phrases that change places."""
COPY, STRAIGHT, INVERTED = -1, -2, -3
"""In place of a rule's number."""


@compiled
def find_ways(sources: Array, sentence: Array, gaps: bool) -> Array:
    """[ways, 8], with shorter spans first. A part that is not there has the span 0 to 0."""
    ways = [(0, 0, 0, 0, 0, 0, 0, 0)]
    for start in range(len(sentence)):
        # Each is a source side so far: its end, hash and length, and its gaps.
        partial = [(start, 0, 0, 0, 0, 0, 0)]
        while partial:
            end, digest, symbols, one, one_end, two, two_end = partial.pop()
            first = int(np.searchsorted(sources, digest))
            last = first
            while symbols and last < len(sources) and sources[last] == digest:
                last += 1
            if last > first:
                ways.append((start, end, first, last, one, one_end, two, two_end))
            elif end == start + 1:
                ways.append((start, end, COPY, COPY + 1, 0, 0, 0, 0))
            limit = min(len(sentence), start + MAX_SPAN)
            if end < limit and symbols < (MAX_SYMBOLS if one_end else MAX_PHRASE):
                longer = mix(digest, sentence[end])
                partial.append((end + 1, longer, symbols + 1, one, one_end, two, two_end))
            if gaps and symbols < MAX_SYMBOLS and not two_end and (not one_end or one_end < end):
                for stop in range(end + MIN_GAP, limit + 1):
                    spans = (one, one_end, end, stop) if one_end else (end, stop, 0, 0)
                    partial.append((stop, mix(digest, FIRST_GAP), symbols + 1, *spans))
        # Long spans grow only from the sentence's start. With gaps, no others are glued at all.
        reach = len(sentence) if not start else start if gaps else start + MAX_SWAP
        for end in range(start + 2, min(reach, len(sentence)) + 1):
            for cut in range(max(start + 1, end - MAX_SWAP), end):
                ways.append((start, end, STRAIGHT, STRAIGHT + 1, start, cut, cut, end))
                if not gaps and end - start <= MAX_SWAP:
                    ways.append((start, end, INVERTED, INVERTED + 1, start, cut, cut, end))
    table = np.empty((len(ways) - 1, 8), np.int64)
    for row in range(len(table)):
        for column in range(8):
            table[row, column] = ways[row + 1][column]
    return table
