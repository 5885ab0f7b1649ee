"""A stored translator's network or tables: lower-case tokens in, and candidate translations out."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from iutools.errors import UserError
from iutools.models import open_model
from iutools.neural.decoder import Decoder, Hypothesis
from iutools.neural.stored import read_vocabulary
from iutools.segmenters.bpe import BytePairs
from iutools.text.sentences import split_long
from iutools.translation.recipe import STEPS, TRANSFORMER, Side, units_of, weights_of
from iutools.translation.units import Codec

_LEAST_PART_PIECES = 16
# At 1, translations of the dev sets come out a tenth shorter than their references.
_LENGTH_PENALTY = 1.3
# No run of so many pieces may repeat, and patience finds translations that leave less out.
# Raw tokens may be letters, whose runs do repeat.
_PLAIN_TEXT_SEARCH: dict[str, Any] = {"no_repeat": 5, "patience": 2}

Tokens = Sequence[str]


class Likelihood(NamedTuple):
    log_probability: float
    pieces: int
    """The end of the sentence counts as one."""

    @property
    def mean(self) -> float:
        return self.log_probability / self.pieces


Beam = list[tuple[Tokens, Likelihood]]


def _likelihood(hypothesis: Hypothesis) -> Likelihood:
    return Likelihood(hypothesis.log_probability, len(hypothesis.tokens) + 1)


class Network:
    def __init__(self, folder: Path, threads: int | None = None, *, gpu: bool = False) -> None:
        model = open_model(folder, "translator")
        recipe, method = model.preprocessing, model.settings["method"]
        self.folder, self.units = folder, units_of(recipe["steps"])
        self.source = Side(recipe["source_language"], self.units)
        self.target = Side(recipe["target_language"], self.units)
        self.max_pieces = max(recipe["max_source_pieces"], _LEAST_PART_PIECES)
        self._weights = weights_of(model)
        self.vocabulary = frozenset(read_vocabulary(self._weights))
        self._decoder: Decoder | None = None
        self._search: Callable[[list[list[str]], int], list[list[Hypothesis]]]
        if method == TRANSFORMER:
            self._decoder = Decoder(
                self._weights, threads, gpu=gpu, stretch=recipe.get("stretch", 1)
            )
            search = {} if self.units == "raw" else _PLAIN_TEXT_SEARCH
            self._search = partial(self._decoder.decode, length_penalty=_LENGTH_PENALTY, **search)
        else:
            from iutools.statistical.decoder import ChartDecoder

            self._search = ChartDecoder(self._weights, method, threads).decode

    @cached_property
    def _bpe(self) -> BytePairs | None:
        return BytePairs.load(self.folder) if "bpe" in STEPS[self.units] else None

    @cached_property
    def reader(self) -> Codec:
        return Codec(self.source.units, self._bpe, self.vocabulary)

    @cached_property
    def _writer(self) -> Codec:
        outputs = frozenset(read_vocabulary(self._weights, "target"))
        return Codec(self.target.units, self._bpe, outputs)

    def reverses(self, other: "Network") -> bool:
        languages = other.target.language, other.source.language
        is_plain = "raw" not in (self.units, other.units)
        return is_plain and (self.source.language, self.target.language) == languages

    def propose(self, sources: Sequence[Tokens], beam: int) -> list[Beam]:
        """Each source's translations, the best first."""
        beams = self._decode(self.reader.encode(sources), beam)
        tokens = iter(self._writer.decode([h.tokens for hypotheses in beams for h in hypotheses]))
        return [[(next(tokens), _likelihood(h)) for h in hypotheses] for hypotheses in beams]

    def judge_beams(
        self, sources: Sequence[Tokens], beams: Sequence[Beam]
    ) -> list[list[Likelihood]]:
        """Of each source, as the translation of each of another network's translations of it."""
        if not self._decoder:
            raise UserError(f"{self.folder} is statistical, and only a Transformer can rerank")
        encoded = zip(self._writer.encode(sources), beams, strict=True)
        targets = [pieces for pieces, beam in encoded for _ in beam]
        given = self.reader.encode([tokens for beam in beams for tokens, _ in beam])
        scores = self._decoder.log_probabilities(given, targets)
        found = (Likelihood(score, len(t) + 1) for score, t in zip(scores, targets, strict=True))
        return [list(islice(found, len(beam))) for beam in beams]

    def propose_raw(self, lines: Sequence[str], beam: int) -> list[list[Beam]]:
        """For each part of each line, its translations in the model's own tokens."""
        read, write = (
            (str.split, list) if self.units == "raw" else (self.reader.read, self._writer.write)
        )
        plans = [
            [part for part in split_long(read(line), lambda _: 1, self.max_pieces) if part]
            for line in lines
        ]
        beams = self._decode([part for parts in plans for part in parts], beam)
        written: Iterator[Beam] = (
            [(write(h.tokens), _likelihood(h)) for h in found] for found in beams
        )
        return [list(islice(written, len(parts))) for parts in plans]

    def _decode(self, sources: Sequence[Tokens], beam: int) -> list[list[Hypothesis]]:
        distinct = list(dict.fromkeys(map(tuple, sources)))
        beams = self._search(list(map(list, distinct)), beam)
        by_source = dict(zip(distinct, beams, strict=True))
        return [by_source[tuple(source)] for source in sources]
