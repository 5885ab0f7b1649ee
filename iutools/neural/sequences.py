"""The Transformer for jobs that take minutes: pairs of token lists in, a network's folder out."""

import logging
import random
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import save

from iutools.errors import require_extra
from iutools.neural.examples import Pair, prepare_job
from iutools.neural.settings import TrainingSettings

NETWORK = "ctranslate2"
_HELD_OUT_PAIRS = 300
_HELD_OUT_SHARE = 0.05


def train_network(
    pairs: Sequence[Pair],
    settings: TrainingSettings,
    folder: Path,
    made_up: Sequence[Pair] = (),
    *,
    outputs: Sequence[str] = (),
    vectors: Callable[[list[str]], NDArray[np.float32]] | None = None,
) -> None:
    """Some `pairs` are held out for validation. `made_up` ones are only trained on.

    Args:
        outputs: Tokens that the network must be able to write, whether or not a pair has them.
        vectors: Gives fixed vectors of tokens, for the network to read beside its embeddings.
    """
    require_extra("train", "torch")
    from iutools.neural import trainer
    from iutools.neural.export import export

    shuffled = random.Random(settings.seed).sample(pairs, len(pairs))
    size = min(_HELD_OUT_PAIRS, int(len(pairs) * _HELD_OUT_SHARE))
    with TemporaryDirectory() as scratch:
        train, dev = [*shuffled[size:], *made_up], shuffled[:size] or shuffled
        job = prepare_job(Path(scratch), train, dev, settings, extra_outputs=outputs)
        if vectors:
            job.token_vectors.write_bytes(save({"vectors": vectors(job.vocabulary)}))
        trainer.Trainer(job, log_level=logging.DEBUG).run()
        export(job, folder / NETWORK)
