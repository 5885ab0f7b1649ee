"""Finding the phrase pairs (Koehn et al. 2003) and rules (Chiang 2007) that alignments allow."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from iutools.lm.ngrams import Array
from iutools.statistical.compiled import compiled, mix

MAX_SENTENCE = 120
MAX_PHRASE = 7
MAX_SPAN = 12
"""In source tokens, of a rule with gaps."""
MAX_SYMBOLS = 5
"""On the source side of a rule with gaps."""
MIN_GAP = 2
FIRST_GAP, SECOND_GAP = -1, -2
"""On the target side. The source side writes both as the first."""
_BATCH_RULES = 2_000_000
_MOST_RULES_A_SENTENCE = 20_000
_MOST_LOOSE = 2


class Corpus(NamedTuple):
    """Sentences end to end. For each token, the first and last place of those it is linked to."""

    source: Array
    target: Array
    source_starts: Array
    target_starts: Array
    source_reach: Array
    target_reach: Array
    """[tokens, 2]; a token with no link has `MAX_SENTENCE` and -1."""


# Each span is source start, source end, target start, target end: the whole, then two gaps.
OCCURRENCE = np.dtype(
    [("source", "i8"), ("target", "i8"), ("sentence", "i4"), ("spans", "i1", (3, 4))]
)


def extract(corpus: Corpus, gapped: Array) -> Iterator[Array]:
    """Every occurrence of every rule, a batch at a time."""
    size = min(_BATCH_RULES, 200 * len(corpus.source)) + _MOST_RULES_A_SENTENCE
    found, sentence = np.zeros(size, OCCURRENCE), 0
    while sentence < len(corpus.source_starts) - 1:
        columns = (found[name] for name in ("source", "target", "sentence", "spans"))
        sentence, count = _extract(corpus, sentence, gapped, *columns)
        yield found[:count]


@compiled
def write_side(tokens: Array, spans: Array, side: int, symbols: Array) -> int:
    """One side of a rule, 0 for the source and 2 for the target. Gives its length."""
    at, count = int(spans[0, side]), 0
    while at < spans[0, side + 1]:
        gap = 1 if at == spans[1, side] else 2 if at == spans[2, side] else 0
        symbols[count] = tokens[at] if not gap else -gap if side else FIRST_GAP
        at = spans[gap, side + 1] if gap else at + 1
        count += 1
    return count


@compiled
def _tight_pairs(forward: Array, backward: Array, longest: int, pairs: Array) -> int:
    """The consistent pairs of spans that begin and end with linked tokens."""
    count = 0
    for start in range(len(forward)):
        low, high = MAX_SENTENCE, -1
        for end in range(start, min(start + longest, len(forward))):
            low, high = min(low, forward[end, 0]), max(high, forward[end, 1])
            fits = forward[start, 1] >= 0 and forward[end, 1] >= 0 and high - low < longest
            for place in range(low, high + 1):
                if backward[place, 1] >= 0 and (
                    backward[place, 0] < start or backward[place, 1] > end
                ):
                    fits = False
            if fits:
                pairs[count, 0], pairs[count, 1] = start, end + 1
                pairs[count, 2], pairs[count, 3] = low, high + 1
                count += 1
    return count


@compiled
def _loose(reach: Array, place: int, step: int) -> int:
    """How many tokens with no link lie from this place on, one way."""
    count = 0
    while count < _MOST_LOOSE and 0 <= place < len(reach) and reach[place, 1] < 0:
        count, place = count + 1, place + step
    return count


@compiled
def _rules(forward: Array, backward: Array, gaps: bool, rules: Array) -> int:
    """Write one sentence's rules as spans."""
    pairs = np.empty((len(forward) * MAX_SPAN, 4), np.int64)
    found, count = _tight_pairs(forward, backward, MAX_SPAN if gaps else MAX_PHRASE, pairs), 0
    # A token with no link may be translated as nothing.
    for place in range(len(forward)):
        if forward[place, 1] < 0:
            rules[count] = -1
            rules[count, 0, 0], rules[count, 0, 1] = place, place + 1
            count += 1
    for whole in range(found):
        start, end, low, high = pairs[whole, 0], pairs[whole, 1], pairs[whole, 2], pairs[whole, 3]
        for first in range(start - _loose(forward, start - 1, -1), start + 1):
            for last in range(end, min(end + _loose(forward, end, 1), first + MAX_PHRASE) + 1):
                for left in range(low - _loose(backward, low - 1, -1), low + 1):
                    for right in range(
                        high, min(high + _loose(backward, high, 1), left + MAX_PHRASE) + 1
                    ):
                        if count < len(rules):
                            rules[count] = -1
                            rules[count, 0, 0], rules[count, 0, 1] = first, last
                            rules[count, 0, 2], rules[count, 0, 3] = left, right
                            count += 1
        for one in range(found if gaps else 0):
            size = pairs[one, 1] - pairs[one, 0]
            if pairs[one, 0] < start or pairs[one, 1] > end or not MIN_GAP <= size < end - start:
                continue
            for two in range(one, found):
                other = pairs[two, 1] - pairs[two, 0] if two > one else 0
                apart = pairs[two, 0] > pairs[one, 1] and pairs[two, 1] <= end and other >= MIN_GAP
                symbols = end - start - size - other + 1 + (two > one)
                width = high - low - (pairs[one, 3] - pairs[one, 2]) + 1
                width -= pairs[two, 3] - pairs[two, 2] - 1 if two > one else 0
                has_link = False
                for place in range(start, end if two == one or apart else start):
                    hidden = (
                        pairs[one, 0] <= place < pairs[one, 1]
                        or pairs[two, 0] <= place < pairs[two, 1]
                    )
                    has_link |= forward[place, 1] >= 0 and not hidden
                if (
                    has_link
                    and symbols <= MAX_SYMBOLS
                    and width <= MAX_PHRASE
                    and count < len(rules)
                ):
                    for edge in range(4):
                        rules[count, 0, edge], rules[count, 1, edge] = (
                            pairs[whole, edge],
                            pairs[one, edge],
                        )
                        rules[count, 2, edge] = pairs[two, edge] if two > one else -1
                    count += 1
    return count


@compiled
def _extract(
    corpus: Corpus,
    sentence: int,
    gapped: Array,
    sources: Array,
    targets: Array,
    owners: Array,
    spans: Array,
) -> tuple[int, int]:
    """Go on from `sentence` until the arrays are full. Gives the next sentence, and their size."""
    count, symbols = 0, np.empty(MAX_SPAN, np.int32)
    while sentence + 1 < len(corpus.source_starts) and count + _MOST_RULES_A_SENTENCE <= len(spans):
        here, there = corpus.source_starts[sentence], corpus.target_starts[sentence]
        forward = corpus.source_reach[here : corpus.source_starts[sentence + 1]]
        backward = corpus.target_reach[there : corpus.target_starts[sentence + 1]]
        for _ in range(
            _rules(
                forward, backward, gapped[sentence], spans[count : count + _MOST_RULES_A_SENTENCE]
            )
        ):
            source = target = 0
            for place in range(write_side(corpus.source[here:], spans[count], 0, symbols)):
                source = mix(source, symbols[place])
            for place in range(write_side(corpus.target[there:], spans[count], 2, symbols)):
                target = mix(target, symbols[place])
            sources[count], targets[count], owners[count] = source, target, sentence
            count += 1
        sentence += 1
    return sentence, count


@compiled
def target_sides(corpus: Corpus, owners: Array, spans: Array) -> Array:
    """[rules, MAX_PHRASE], padded with 0, which is no word's number."""
    sides = np.zeros((len(owners), MAX_PHRASE), np.int32)
    for rule in range(len(owners)):
        write_side(corpus.target[corpus.target_starts[owners[rule]] :], spans[rule], 2, sides[rule])
    return sides
