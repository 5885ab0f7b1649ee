"""Seeded train, dev and test sets that share no sentence."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path

from iutools.corpus.identity import digest, sentence_key
from iutools.corpus.parallel import ParallelText
from iutools.errors import UserError
from iutools.files import require_files

LEAKED = "left out"


def split_corpus(
    corpus: ParallelText, folder: Path, *, dev: int, test: int, seed: int = 1
) -> dict[str, int]:
    """Write `train`, `dev` and `test` files in `folder`, and count the rows of each."""
    require_files(corpus.paths)
    parts = assign_parts(corpus.rows(), corpus.languages, {"test": test, "dev": dev}, seed)
    counts = dict.fromkeys(("train", "dev", "test"), 0)
    with ExitStack() as stack:
        writers = {part: stack.enter_context(corpus.writer(folder / part)) for part in counts}
        counts[LEAKED] = 0
        for part, row in zip(parts, corpus.rows(), strict=True):
            counts[part] += 1
            if part != LEAKED:
                writers[part](row)
    return counts


def assign_parts(
    rows: Iterable[Sequence[str]], languages: Sequence[str], sizes: Mapping[str, int], seed: int = 1
) -> Iterator[str]:
    """Name the part of each row: a key of `sizes`, `train`, or `LEAKED`.

    A row is left out when either of its sides is also in a held-out row. Rows whose sentences
    occur once are held out first, so that stock phrases stay in training and little is lost.
    """
    keys = [sentence_key(language) for language in languages]
    blank = digest("")
    identities = [
        tuple(digest(key(line)) for key, line in zip(keys, row, strict=True)) for row in rows
    ]
    occurrences = Counter(side for identity in identities for side in set(identity))
    order = [index for index, identity in enumerate(identities) if blank not in identity]
    random.Random(seed).shuffle(order)
    order.sort(key=lambda index: max(occurrences[side] for side in identities[index]) > 1)

    held_out: dict[int, str] = {}
    taken: set[bytes] = set()
    candidates = (index for index in order if taken.isdisjoint(identities[index]))
    for part, size in sizes.items():
        for _, index in zip(range(size), candidates, strict=False):
            held_out[index] = part
            taken.update(identities[index])
    if next(candidates, None) is None:
        wanted = " and ".join(f"{size} for {part}" for part, size in sizes.items())
        raise UserError(f"too few distinct sentences to hold out {wanted} and still train")
    return (
        held_out.get(index) or ("train" if taken.isdisjoint(identity) else LEAKED)
        for index, identity in enumerate(identities)
    )
