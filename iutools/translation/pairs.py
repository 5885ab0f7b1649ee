"""The pairs that a translator learns from."""

import logging
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import compress, islice
from pathlib import Path

from tqdm import tqdm

from iutools.corpus.identity import digest
from iutools.errors import UserError
from iutools.files import read_parallel
from iutools.neural.examples import MAX_TOKENS, SPECIALS, Examples, Pair, number_pairs
from iutools.translation.carry import PLACEHOLDERS, Carrier, mask_pair
from iutools.translation.misaligned import LEAST_PAIRS, translation_odds
from iutools.translation.recipe import Side

MAX_TRAINING_WORDS = 150
# A short pair may just have rare words, but a long one should show that it matches.
_LEAST_ODDS, _ODDS_A_PIECE = -1.0, 0.06
_BATCH_PAIRS = 5000

Rewrite = Callable[[Sequence[Sequence[str]]], list[list[str]]]

log = logging.getLogger(__name__)


class Pairs:
    """Distinct pairs of token lists, with how often each occurred.

    Each is held as `SOURCE TAB TARGET` in bytes, which take half the memory that text does.
    """

    def __init__(self, counts: Iterable[tuple[bytes, int]]) -> None:
        self.counts = list(counts)

    def __len__(self) -> int:
        return len(self.counts)

    def __iter__(self) -> Iterator[Pair]:
        return (_unpack(pair) for pair, _ in self.counts)

    def weighted(self) -> Iterator[Pair]:
        """Each pair once for every doubling of its count: a stock phrase then outweighs a
        misaligned pair, without crowding out the rest."""
        return (_unpack(pair) for pair, count in self.counts for _ in range(count.bit_length()))

    def count_tokens(self, side: int) -> Counter[str]:
        return Counter(token for pair in self for token in pair[side])

    def rewrite(self, source: Rewrite, target: Rewrite) -> None:
        pairs = iter(self)
        for start in tqdm(range(0, len(self), _BATCH_PAIRS), "cutting", delay=2, disable=None):
            sources, targets = zip(*islice(pairs, _BATCH_PAIRS), strict=True)
            for at, pair in enumerate(zip(source(sources), target(targets), strict=True), start):
                self.counts[at] = _pack(pair), self.counts[at][1]

    def drop_misaligned(self) -> None:
        if len(self) >= LEAST_PAIRS:
            ids = {token: number for number, token in enumerate(SPECIALS)}
            examples = Examples(*number_pairs(self, ids))
            pieces = (examples.source.lengths + examples.target.lengths) / 2
            kept = translation_odds(examples) > _LEAST_ODDS + _ODDS_A_PIECE * pieces
            log.info(f"{len(self) - kept.sum():,} pairs look misaligned, and are left out")
            self.counts = list(compress(self.counts, kept))


def _pack(pair: Pair) -> bytes:
    return "\t".join(map(" ".join, pair)).encode()


def _unpack(pair: bytes) -> Pair:
    source, target = pair.decode().split("\t")
    return source.split(), target.split()


def read_pairs(source: Path, target: Path, sides: Sequence[Side] = ()) -> Pairs:
    """Masked lower-case tokens or, with no `sides`, the files' own tokens."""
    limit = MAX_TRAINING_WORDS if sides else MAX_TOKENS
    carriers = [Carrier(side.language) for side in sides]
    counts: Counter[bytes] = Counter()
    seen: dict[bytes, bytes | None] = {}

    def tokenize(lines: Sequence[str], identity: bytes) -> Pair | None:
        pair = lines[0].split(), lines[1].split()
        if not all(0 < len(tokens) <= limit for tokens in pair):
            return None
        if not sides:
            return pair if set(SPECIALS[:2]).isdisjoint([*pair[0], *pair[1]]) else None
        source_units, target_units = (
            carrier.units(side.tokens(line))
            for carrier, side, line in zip(carriers, sides, lines, strict=True)
        )
        return mask_pair(source_units, target_units, first=identity[0] % len(PLACEHOLDERS))

    for lines in tqdm(read_parallel(source, target), "tokenising", unit=" pairs", disable=None):
        if (identity := digest("\n".join(lines))) not in seen:
            pair = tokenize(lines, identity)
            seen[identity] = _pack(pair) if pair else None
        if packed := seen[identity]:
            counts[packed] += 1
    if not counts:
        raise UserError(f"{source} and {target} have no pair of 1 to {limit} words")
    return Pairs(counts.items())
