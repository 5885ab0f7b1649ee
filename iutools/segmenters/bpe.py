"""Byte-pair encoding (Sennrich et al. 2016), with codes in subword-nmt's format."""

import random
import re
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise, repeat
from pathlib import Path
from typing import Self

from iutools.errors import UserError
from iutools.files import read_lines, write_text
from iutools.segmenters.base import Segmenter
from iutools.segmenters.letters import is_cuttable, lower_case, recut
from iutools.segmenters.material import Material
from iutools.segmenters.pieces import JOINER, escape
from iutools.segmenters.settings import Settings

CODES = "bpe.codes"
_HEADER = "#version: 0.2"
_WORD_END = "</w>"

Merge = tuple[str, str]


class BytePairs:
    def __init__(self, merges: Sequence[Merge]) -> None:
        self.merges = merges
        # Of two equal merges, subword-nmt keeps the first.
        self._ranks = {merge: rank for rank, merge in reversed(list(enumerate(merges)))}

    @classmethod
    def learn(cls, counts: Mapping[str, int], size: int) -> Self:
        from iutools.segmenters.merges import learn_merges

        if not (counts and (merges := learn_merges(counts, size, _WORD_END))):
            raise UserError("too little text to learn BPE from: no pair of letters occurs twice")
        return cls(merges)

    @classmethod
    def load(cls, folder: Path) -> Self:
        _, *lines = read_lines(folder / CODES)
        return cls([(left, right) for left, right in map(str.split, lines)])

    def save(self, folder: Path) -> None:
        with write_text(folder / CODES) as stream:
            print(_HEADER, *map(" ".join, self.merges), sep="\n", file=stream)

    def cut(self, word: str, skips: Callable[[], bool] | None = None) -> list[str]:
        """At each step, a possible merge is passed over if `skips` says so."""
        rank_of, never = self._ranks.get, len(self.merges)
        pieces = [*word[:-1], word[-1] + _WORD_END]
        ranks = [*map(rank_of, pairwise(pieces), repeat(never)), never]
        while True:
            allowed = [never if r == never or skips() else r for r in ranks] if skips else ranks
            if (best := min(allowed)) == never:
                break
            at = allowed.index(best)
            pieces[at] = merged = pieces[at] + pieces.pop(at + 1)
            del ranks[at]
            if at + 1 < len(pieces):
                ranks[at] = rank_of((merged, pieces[at + 1]), never)
            if at:
                ranks[at - 1] = rank_of((pieces[at - 1], merged), never)
        pieces[-1] = pieces[-1].removesuffix(_WORD_END)
        return pieces

    def cut_with_dropout(self, line: str, rate: float, seed: str) -> str:
        """A line in pieces, by BPE-dropout (Provilkov et al. 2020)."""
        draw = random.Random(seed).random

        def cut(match: re.Match[str]) -> str:
            if not is_cuttable(token := escape(match[0])):
                return token
            return JOINER.join(recut(token, self.cut(lower_case(token), lambda: draw() < rate)))

        return re.sub(r"\S+", cut, line)


class BytePairSegmenter(Segmenter):
    finds_morphs = False

    @classmethod
    def train(cls, material: Material, settings: Settings, folder: Path) -> None:
        BytePairs.learn(material.lower_tokens, settings.merges).save(folder)

    def __init__(self, folder: Path) -> None:
        self._codes = BytePairs.load(folder)

    def cut(self, words: Sequence[str]) -> list[list[str]]:
        return list(map(self._codes.cut, words))
