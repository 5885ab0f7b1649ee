"""Learning from raw text: how likely morphemes and spellings are, and which roots there are."""

import logging
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np
from tqdm import tqdm

from iutools.morphology.arcs import START, UNUSUAL, Arcs
from iutools.morphology.compiler import compile_arcs
from iutools.morphology.discovery import discover_roots
from iutools.morphology.estimation import Counts, count, estimate, no_counts
from iutools.morphology.grammar import grammar_morphemes
from iutools.morphology.model import Morphology
from iutools.morphology.morpheme import Morpheme
from iutools.morphology.search import posteriors
from iutools.morphology.tokens import NAME, find_spans
from iutools.text.syllabics import syllabary
from iutools.text.words import count_words

# Each round analyses this many of the commonest words, and may then learn new roots.
_ROUNDS = (
    (20_000, False),
    (40_000, False),
    (80_000, True),
    (None, True),
    (None, True),
    (None, False),
)
_PATHS = 3
_ATTESTED = 0.5
_UNUSED_ARC_COST = 19.0

log = logging.getLogger(__name__)


def count_queries(lines: Iterable[str]) -> Counter[str]:
    """The Inuktitut words of raw text, as the search reads them."""
    counts: Counter[str] = Counter()
    for token, frequency in count_words(lines).items():
        for span in find_spans(token := syllabary().to_roman(token)):
            if not span.looks_foreign:
                ending = span.may_be_ending and not token[: span.start - 1].isalpha()
                counts[NAME * ending + span.spelling] += frequency
    return counts


def learn(
    frequencies: Mapping[str, int], roots: Sequence[Morpheme], *, keep_unattested: bool = False
) -> Morphology:
    """A morphology with those of the dictionary's `roots` that the words attest, and new ones."""
    grammar = grammar_morphemes()
    known = {morpheme.id for morpheme in grammar}
    morphemes = grammar + [root for root in roots if root.id not in known]
    arcs = compile_arcs(morphemes)
    words = sorted(frequencies, key=lambda word: (-frequencies[word], word))
    # Between counting types and tokens: a few stock words must not decide everything.
    weights = np.log2([1 + frequencies[word] for word in words])
    counts = no_counts(arcs)
    for size, adds_roots in tqdm(_ROUNDS, "learning", unit=" rounds", disable=None):
        model = estimate(morphemes, arcs, counts)
        paths = model.searcher.best(words[:size], _PATHS)
        shares = posteriors(paths.word, paths.cost) * weights[paths.word]
        counts = count(arcs, paths, shares)
        if adds_roots and (new := discover_roots(model, paths, words, weights)):
            added = compile_arcs(list(new), len(morphemes))
            uses = np.array(list(new.values()))[added.morpheme - len(morphemes)] * (
                added.prior == 0
            )
            morphemes, arcs = [*morphemes, *new], arcs.extend(added)
            counts = counts._replace(arcs=np.append(counts.arcs, uses))
    model = _pruned(morphemes, arcs, counts, len(morphemes) if keep_unattested else len(grammar))
    learned = sum("learned" in morpheme.tags for morpheme in model.morphemes)
    kept = len(model.morphemes) - len(grammar) - learned
    log.info(
        f"{len(words):,} distinct words; {kept:,} roots from dictionaries, {learned:,} learned"
    )
    return model


def _pruned(morphemes: Sequence[Morpheme], arcs: Arcs, counts: Counts, always: int) -> Morphology:
    """Drop the roots that the text lacks, and the slips that are too unlikely ever to matter."""
    uses = np.bincount(arcs.morpheme, counts.arcs, len(morphemes))
    kept = (uses >= _ATTESTED) | (np.arange(len(morphemes)) < always)
    kept |= ["own" in morpheme.tags for morpheme in morphemes]
    numbers = (np.cumsum(kept) - 1).astype(np.int32)
    rows, pairs = kept[arcs.morpheme], kept[counts.first]
    arcs = arcs.select(rows)
    counts = Counts(
        counts.arcs[rows], numbers[counts.first[pairs]], counts.second[pairs], counts.pairs[pairs]
    )
    model = estimate(
        [morpheme for morpheme, keep in zip(morphemes, kept, strict=True) if keep],
        replace(arcs, morpheme=numbers[arcs.morpheme]),
        counts,
    )
    rarity = np.log((uses.sum() + 1) / (uses[kept] + 1))[model.arcs.morpheme]
    costs = model.arcs.cost + np.where(arcs.entry == START, 0, rarity)
    needed = (
        (costs < _UNUSED_ARC_COST)
        | (counts.arcs > 0.1)
        | ((arcs.slips == 0) & (arcs.prior < UNUSUAL))
    )
    return replace(model, arcs=model.arcs.select(needed))
