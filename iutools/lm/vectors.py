"""Morpheme vectors, from which the morphemes can be read back. Using them needs no torch."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save

from iutools.errors import UserError, require_extra
from iutools.files import write_text
from iutools.lm.ngrams import Array
from iutools.lm.tensors import MAX_LETTERS, Binder, fits
from iutools.models import check_replaceable, create_model, open_model, read_json, write_json
from iutools.segmenters.material import count_tokens

WORD2VEC = "vectors.txt"
_BINDER, _WEIGHTS = "binder.json", "autoencoder.safetensors"
_BATCH = 256
# By default: so many passes, or for a small dictionary, enough to see so many morphemes.
_EPOCHS, _LEAST_EXAMPLES = 40, 20_000

log = logging.getLogger(__name__)


class MorphemeVectors:
    def __init__(self, folder: Path) -> None:
        self._binder = Binder(**read_json(folder / _BINDER))
        self._weights = load_file(folder / _WEIGHTS)
        self.size = len(self._weights["encoder.bias"])

    def encode(self, morphemes: Sequence[str]) -> Array:
        """[morphemes, size]. They need not be ones that training showed."""
        vectors = np.zeros((len(morphemes), self.size), np.float32)
        for rows in _batches(len(morphemes)):
            tensors = self._binder.bind(self._binder.assign(morphemes[rows]))
            vectors[rows] = self._layer("encoder", tensors.reshape(len(tensors), -1))
        return vectors

    def decode(self, vectors: Array) -> list[str]:
        """By unbinding: no dictionary is searched."""
        tensors = (self._layer("decoder", vectors[rows]) for rows in _batches(len(vectors)))
        shaped = (batch.reshape(-1, *self._binder.shape) for batch in tensors)
        return [morpheme for batch in shaped for morpheme in self._binder.unbind(batch)]

    def recovered(self, morphemes: Sequence[str]) -> float:
        """The percentage that come back from their vectors exactly."""
        decoded = self.decode(self.encode(morphemes))
        return 100 * sum(map(str.__eq__, morphemes, decoded)) / len(morphemes)

    def encode_lines(self, lines: Sequence[str]) -> list[str]:
        """Each line that is one morpheme, with its numbers after it. Others pass through."""
        morphemes = [line.strip() for line in lines if len(line.split()) == 1]
        rows = (" ".join(map("{:.5g}".format, row)) for row in self.encode(morphemes).tolist())
        return [
            f"{line.strip()} {next(rows)}" if len(line.split()) == 1 else line for line in lines
        ]

    def decode_lines(self, lines: Sequence[str]) -> list[str]:
        """The morpheme of each line that ends in a vector. Others pass through."""
        vectors = {}
        for number, line in enumerate(lines):
            if len(cells := line.split()) in (self.size, self.size + 1):
                with suppress(ValueError):
                    vectors[number] = list(map(float, cells[-self.size :]))
        found = dict(zip(vectors, self.decode(np.array(list(vectors.values()))), strict=True))
        return [found.get(number, line) for number, line in enumerate(lines)]

    def _layer(self, name: str, values: Array) -> Array:
        result: Array = values @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"]
        return result


def load_vectors(folder: Path) -> MorphemeVectors:
    return MorphemeVectors(open_model(folder, "vectors").folder)


def train_vectors(
    texts: Sequence[Path],
    output: Path,
    *,
    size: int = 64,
    loss: str = "unbinding",
    epochs: float | None = None,
    seed: int = 1,
    licence: str = "not stated",
) -> None:
    """Each token of `texts` is a morpheme. With no text, those of the bundled morphology."""
    require_extra("train", "torch")
    from iutools.lm.autoencoder import fit_autoencoder

    check_replaceable(output)
    morphemes = read_morphemes(texts)
    binder, epochs = (
        Binder.covering(morphemes),
        epochs or max(_EPOCHS, _LEAST_EXAMPLES / len(morphemes)),
    )
    with create_model(
        output,
        "vectors",
        settings={"size": size, "loss": loss, "epochs": epochs, "seed": seed},
        preprocessing={},
        sources=texts,
        licence=licence,
    ) as folder:
        assigned = binder.assign(morphemes)
        weights = fit_autoencoder(binder, assigned, size=size, loss=loss, epochs=epochs, seed=seed)
        write_json(folder / _BINDER, asdict(binder))
        (folder / _WEIGHTS).write_bytes(save(weights))
        vectors = MorphemeVectors(folder)
        with write_text(folder / WORD2VEC) as table:
            print(len(morphemes), size, file=table)
            for rows in _batches(len(morphemes)):
                print(*vectors.encode_lines(morphemes[rows]), sep="\n", file=table)
        log.info(f"{vectors.recovered(morphemes):.1f}% of {len(morphemes):,} morphemes come back")


def read_morphemes(texts: Sequence[Path]) -> list[str]:
    """The distinct tokens, the commonest first."""
    if texts:
        tokens = [token for token, _ in count_tokens(texts).most_common()]
    else:
        from iutools.morphology.model import load_morphology

        tokens = [m.id for m in load_morphology().morphemes[1:] if "/?" not in m.id]
    if not (morphemes := list(filter(fits, tokens))):
        raise UserError(f"the text has no morphemes of up to {MAX_LETTERS} letters")
    if len(morphemes) < len(tokens):
        log.warning(f"{len(tokens) - len(morphemes):,} tokens are too long, and are left out")
    return morphemes


def _batches(count: int) -> Iterator[slice]:
    return (slice(start, start + _BATCH) for start in range(0, count, _BATCH))
