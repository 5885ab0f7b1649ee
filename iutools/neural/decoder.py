"""Beam search over an exported Transformer, by CTranslate2."""

import json
import os
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import ctranslate2

from iutools.errors import UserError
from iutools.neural.examples import MAX_TOKENS, SPECIALS

_MAX_STRETCH = 4
# At 1, translations of the dev sets come out a tenth shorter than their references.
_LENGTH_PENALTY = 1.3
_CPU_BATCH_TOKENS = 512
_GPU_BATCH_TOKENS = 8192


class Decoder:
    def __init__(self, folder: Path, threads: int | None = None, *, gpu: bool = False) -> None:
        """Runs in int8 on `threads` cores (by default, all), or in float16 on a GPU.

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
        # CTranslate2 writes one shared file when the sides have the same tokens.
        names = ("source_vocabulary.json", "shared_vocabulary.json")
        listing = next(folder / name for name in names if (folder / name).exists())
        self.vocabulary: frozenset[str] = frozenset(json.loads(listing.read_bytes()))

    def decode(
        self, sources: Sequence[Sequence[str]], beam: int, *, no_repeat: int = 0
    ) -> list[list[list[str]]]:
        """For each source of at most `MAX_TOKENS`, its `beam` hypotheses, the best first.

        No run of `no_repeat` tokens occurs twice in a hypothesis.
        """
        # A limit on length applies to a whole call, and must not depend on a source's neighbours.
        by_limit = defaultdict(list)
        for number, source in enumerate(sources):
            by_limit[_MAX_STRETCH * max(16, 1 << len(source).bit_length())].append(number)
        pending: dict[int, ctranslate2.AsyncTranslationResult] = {}
        for limit, numbers in sorted(by_limit.items(), reverse=True):
            results = self._engine.translate_batch(
                [sources[number] for number in numbers],
                asynchronous=True,
                max_batch_size=self._batch_tokens,
                batch_type="tokens",
                beam_size=beam,
                num_hypotheses=beam,
                length_penalty=_LENGTH_PENALTY,
                no_repeat_ngram_size=no_repeat,
                suppress_sequences=[[SPECIALS[0]]],
                disable_unk=True,
                # The defaults would silently cut the input at 1,024 tokens and the output at 256.
                max_input_length=0,
                max_decoding_length=min(limit, 2 * MAX_TOKENS),
            )
            pending.update(zip(numbers, results, strict=True))
        return [pending[number].result().hypotheses for number in range(len(sources))]
