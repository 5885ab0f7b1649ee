"""Counting and scoring rules. They pass through files, so that memory holds only a part."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np

from iutools.lm.ngrams import Array
from iutools.statistical.extraction import OCCURRENCE, extract, target_sides
from iutools.statistical.lexical import Aligned

RULE_FEATURES = ("direct", "inverse", "lexical", "inverse lexical", "rarity")
_TOKENS_A_PART = 150_000
_TRANSLATIONS = 20
# A longer source, or one with gaps, that was translated so only once is hardly ever of use.
_LONGEST_SINGLETON = 4
_DISCOUNT = 0.8


class RuleTable(NamedTuple):
    sources: Array
    """The hash of each rule's source side, sorted."""
    targets: Array
    features: Array


def build_table(aligned: Aligned, gapped: Array, scratch: Path) -> RuleTable:
    """`gapped` says which sentences give rules with gaps, as well as phrases."""
    corpus = aligned.corpus
    parts = len(corpus.source) // _TOKENS_A_PART + 1
    # Target sides are counted by their hashes' last bits, with room for few to collide.
    target_counts = np.zeros(1 << min((32 * len(corpus.source)).bit_length(), 27), np.float32)
    with TemporaryDirectory(dir=scratch) as folder:
        paths = [Path(folder, str(part)) for part in range(parts)]
        for found in extract(corpus, gapped):
            np.add.at(target_counts, found["target"] % len(target_counts), np.float32(1))
            part_of = found["source"] % parts
            for part, path in enumerate(paths):
                with path.open("ab") as stream:
                    stream.write(found[part_of == part].tobytes())
        tables = [_score(np.fromfile(path, OCCURRENCE), aligned, target_counts) for path in paths]
    table = RuleTable(*map(np.concatenate, zip(*tables, strict=True)))
    order = np.argsort(table.sources, kind="stable")
    return RuleTable(*(column[order] for column in table))


def _score(found: Array, aligned: Aligned, target_counts: Array) -> RuleTable:
    _, firsts, counts = np.unique(found["source"] * 31 + found["target"], True, False, True)
    rules = found[firsts]
    source_of = np.unique(rules["source"], return_inverse=True)[1]
    totals = np.bincount(source_of, counts)[source_of]
    spans = rules["spans"].astype(np.int32)
    is_short = (spans[:, 1, 0] < 0) & (spans[:, 0, 1] - spans[:, 0, 0] <= _LONGEST_SINGLETON)
    useful = is_short | (counts > 1)
    rules, counts, totals, spans = rules[useful], counts[useful], totals[useful], spans[useful]

    def lexical(sums: Array, starts: Array, side: int) -> Array:
        edges = sums[starts[rules["sentence"], None, None] + spans[:, :, side : side + 2].clip(0)]
        inside: Array = (edges[..., 1] - edges[..., 0]) @ [1, -1, -1]
        return inside

    features = np.column_stack(
        [
            np.log((counts - _DISCOUNT) / totals),
            np.log((counts - _DISCOUNT) / target_counts[rules["target"] % len(target_counts)]),
            lexical(aligned.target_sums, aligned.corpus.target_starts, 2),
            lexical(aligned.source_sums, aligned.corpus.source_starts, 0),
            1 / counts,
        ]
    )
    order = np.lexsort((-features @ [2, 0.5, 0.3, 0.5, 0], rules["source"]))
    sources = rules["source"][order]
    kept = order[np.arange(len(order)) - np.searchsorted(sources, sources) < _TRANSLATIONS]
    targets = target_sides(aligned.corpus, rules["sentence"][kept], rules["spans"][kept])
    return RuleTable(rules["source"][kept], targets, features[kept].astype(np.float16))
