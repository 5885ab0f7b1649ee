"""Byte-pair encoding (Sennrich et al. 2016), with codes in subword-nmt's format."""

import io
import sys
from collections.abc import Mapping, Sequence
from contextlib import redirect_stderr
from itertools import pairwise, repeat
from pathlib import Path
from typing import Any, Self

from iutools.errors import UserError
from iutools.files import read_lines, write_text
from iutools.segmenters.base import Segmenter

DEFAULT_MERGES = 4000
CODES = "bpe.codes"
_HEADER = "#version: 0.2"
_WORD_END = "</w>"

Merge = tuple[str, str]


class BytePairs(Segmenter):
    def __init__(self, merges: Sequence[Merge]) -> None:
        self.merges = merges
        # Of two equal merges, subword-nmt keeps the first.
        self._ranks = {merge: rank for rank, merge in reversed(list(enumerate(merges)))}

    @classmethod
    def train(cls, counts: Mapping[str, int], settings: Mapping[str, Any]) -> Self:
        from subword_nmt.learn_bpe import learn_bpe

        codes = io.StringIO()
        if any(len(word) > 1 for word in counts):
            listing = [f"{word} {count}" for word, count in counts.items()]
            # subword-nmt draws its progress bar whether or not anyone is watching.
            with redirect_stderr(sys.stderr if sys.stderr.isatty() else io.StringIO()):
                learn_bpe(listing, codes, settings["merges"], is_dict=True)
        if not (merges := _parse(codes.getvalue().split("\n")[:-1])):
            raise UserError("too little text to learn BPE from: no pair of letters occurs twice")
        return cls(merges)

    @classmethod
    def learn(cls, counts: Mapping[str, int], merges: int) -> Self:
        return cls.train(counts, {"merges": merges})

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(_parse(list(read_lines(folder / CODES))))

    def save(self, folder: Path) -> None:
        with write_text(folder / CODES) as stream:
            print(_HEADER, *map(" ".join, self.merges), sep="\n", file=stream)

    def cut(self, words: Sequence[str]) -> list[list[str]]:
        return list(map(self._cut, words))

    def _cut(self, word: str) -> list[str]:
        rank_of, never = self._ranks.get, len(self.merges)
        pieces = [*word[:-1], word[-1] + _WORD_END]
        ranks = [*map(rank_of, pairwise(pieces), repeat(never)), never]
        while (best := min(ranks)) < never:
            at = ranks.index(best)
            pieces[at] = merged = pieces[at] + pieces.pop(at + 1)
            del ranks[at]
            if at + 1 < len(pieces):
                ranks[at] = rank_of((merged, pieces[at + 1]), never)
            if at:
                ranks[at - 1] = rank_of((pieces[at - 1], merged), never)
        pieces[-1] = pieces[-1].removesuffix(_WORD_END)
        return pieces


def _parse(lines: Sequence[str]) -> list[Merge]:
    return [(left, right) for left, right in map(str.split, lines[1:])]
