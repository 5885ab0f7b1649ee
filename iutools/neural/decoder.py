"""Beam search over an exported Transformer, by CTranslate2."""

import math
import os
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import ctranslate2

from iutools.errors import UserError
from iutools.neural.examples import MAX_TOKENS, SPECIALS

_LEAST_STRETCH = 4
_CPU_BATCH_TOKENS = 512
_GPU_BATCH_TOKENS = 8192


class Hypothesis(NamedTuple):
    tokens: list[str]
    log_probability: float


def _hypothesis(tokens: list[str], score: float, length_penalty: float) -> Hypothesis:
    """CTranslate2 divides by a power of the length, in which the end counts as a token."""
    return Hypothesis(tokens, score * math.pow(len(tokens) + 1, length_penalty))


class Decoder:
    def __init__(
        self, folder: Path, threads: int | None = None, *, gpu: bool = False, stretch: float = 1
    ) -> None:
        """Runs in int8 on `threads` cores (by default, all), or in float16 on a GPU.

        `stretch` is how many times longer than their sources the outputs usually are.
        A GPU is not used unasked: CTranslate2 finds one even where its CUDA libraries are missing.
        """
        if gpu and not ctranslate2.get_cuda_device_count():
            raise UserError("CTranslate2 finds no CUDA device")
        self._batch_tokens = _GPU_BATCH_TOKENS if gpu else _CPU_BATCH_TOKENS
        self._engine = ctranslate2.Translator(
            str(folder),
            device="cuda" if gpu else "cpu",
            compute_type="float16" if gpu else "int8",
            inter_threads=1 if gpu else threads or os.cpu_count() or 1,
            intra_threads=1,
        )
        self._most_stretch = max(_LEAST_STRETCH, math.ceil(2 * stretch))

    def decode(
        self,
        sources: Sequence[Sequence[str]],
        beam: int,
        *,
        length_penalty: float = 0,
        no_repeat: int = 0,
        patience: int = 1,
    ) -> list[list[Hypothesis]]:
        """For each source of at most `MAX_TOKENS`, its hypotheses, the best first.

        With no `length_penalty`, the search waits for its best hypothesis to end. With one, it
        stops once `patience` times `beam` have ended, however poor, and short ones end first.
        No run of `no_repeat` tokens occurs twice in a hypothesis.
        """
        # A limit on length applies to a whole call, and must not depend on a source's neighbours.
        by_limit = defaultdict(list)
        for number, source in enumerate(sources):
            by_limit[self._most_stretch * max(16, 1 << len(source).bit_length())].append(number)
        pending: dict[int, ctranslate2.AsyncTranslationResult] = {}
        for limit, numbers in sorted(by_limit.items(), reverse=True):
            results = self._engine.translate_batch(
                [sources[number] for number in numbers],
                asynchronous=True,
                max_batch_size=self._batch_tokens,
                batch_type="tokens",
                beam_size=beam,
                patience=patience,
                num_hypotheses=beam * patience,
                return_scores=True,
                length_penalty=length_penalty,
                no_repeat_ngram_size=no_repeat,
                suppress_sequences=[[SPECIALS[0]]],
                disable_unk=True,
                # The defaults would silently cut the input at 1,024 tokens and the output at 256.
                max_input_length=0,
                max_decoding_length=min(limit, 2 * MAX_TOKENS),
            )
            pending.update(zip(numbers, results, strict=True))
        results = (pending[number].result() for number in range(len(sources)))
        hypothesis = partial(_hypothesis, length_penalty=length_penalty)
        return [list(map(hypothesis, result.hypotheses, result.scores)) for result in results]

    def sample(self, sources: Sequence[Sequence[str]], longest: int, seed: int) -> list[list[str]]:
        """A random output for each source. A thread takes its seed once, when it first samples."""
        ctranslate2.set_random_seed(seed)
        results = self._engine.translate_batch(
            sources,
            max_batch_size=self._batch_tokens // 8,
            beam_size=1,
            sampling_topk=0,
            suppress_sequences=[[SPECIALS[0]]],
            disable_unk=True,
            max_decoding_length=longest,
        )
        return [result.hypotheses[0] for result in results]

    def log_probabilities(
        self, sources: Sequence[Sequence[str]], targets: Sequence[Sequence[str]]
    ) -> list[float]:
        """Of each target, given its source. Either is cut off after `MAX_TOKENS`."""
        results = self._engine.score_batch(
            sources,
            targets,
            # Scoring holds the whole vocabulary's scores for every token of a batch at once.
            max_batch_size=self._batch_tokens // 4,
            batch_type="tokens",
            max_input_length=MAX_TOKENS,
        )
        return [sum(result.log_probs) for result in results]
