"""Where CTranslate2 keeps each of the Transformer's weights, and reading them back from it."""

import struct
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from iutools.models import read_json
from iutools.neural.settings import Architecture

EMBEDDING = "embedding.weight"
# In the order of CTranslate2's DataType.
_DTYPES = ("float32", "int8", "int16", "int32", "float16")
# CTranslate2 fuses the projections that share an input.
_BLOCKS = {
    "self_attention": ("self_attention", ["query key value", "output"]),
    "cross_attention": ("attention", ["query", "key value", "output"]),
    "feed_forward": ("ffn", ["inner", "output"]),
}

Weights = dict[str, NDArray[np.float32]]


def layout(architecture: Architecture) -> Iterator[tuple[str, list[str]]]:
    """Each variable of CTranslate2's, with the parameters that are stacked in it."""
    yield "encoder/embeddings_0/weight", [EMBEDDING]
    depths = {"encoder": architecture.encoder_layers, "decoder": architecture.decoder_layers}
    for stack, depth in depths.items():
        yield from _norm(stack, f"{stack}_norm")
        for layer in range(depth):
            for block, (their_block, linears) in _BLOCKS.items():
                if (stack, block) == ("encoder", "cross_attention"):
                    continue
                theirs, ours = f"{stack}/layer_{layer}/{their_block}", f"{stack}.{layer}.{block}"
                yield from _norm(theirs, f"{ours}.norm")
                for number, names in enumerate(linears):
                    parts = [f"{ours}.{name}.weight" for name in names.split()]
                    yield f"{theirs}/linear_{number}/weight", parts


def _norm(theirs: str, ours: str) -> Iterator[tuple[str, list[str]]]:
    yield f"{theirs}/layer_norm/gamma", [f"{ours}.weight"]
    yield f"{theirs}/layer_norm/beta", [f"{ours}.bias"]


def read_vocabulary(folder: Path, side: str = "source") -> list[str]:
    """The source's tokens are all the tokens, and the target's come first among them."""
    # CTranslate2 writes one shared file when the sides have the same tokens.
    names = (f"{side}_vocabulary.json", "shared_vocabulary.json")
    listing = next(folder / name for name in names if (folder / name).exists())
    return list(read_json(listing))


def read_weights(folder: Path, architecture: Architecture) -> Weights:
    """An exported network's parameters, as rounding to 8 bits has left them."""
    with (folder / "model.bin").open("rb") as stream:
        variables = _read_variables(stream)
    weights: Weights = {}
    for name, parts in layout(architecture):
        value = variables[name].astype(np.float32)
        if f"{name}_scale" in variables:
            value /= variables[f"{name}_scale"][:, None]
        weights.update(zip(parts, np.split(value, len(parts)), strict=True))
    return weights


def _read_variables(stream: BinaryIO) -> dict[str, NDArray[Any]]:
    """CTranslate2 has no reader in Python. This mirrors its `ModelSpec._serialize`."""

    def number(code: str) -> int:
        return int(struct.unpack(code, stream.read(struct.calcsize(code)))[0])

    def text() -> str:
        return stream.read(number("H"))[:-1].decode()

    _version, _spec, _revision = number("I"), text(), number("I")
    variables = {}
    for _ in range(number("I")):
        name, shape = text(), [number("I") for _ in range(number("B"))]
        dtype = _DTYPES[number("B")]
        variables[name] = np.frombuffer(stream.read(number("I")), dtype).reshape(shape)
    for _ in range(number("I")):
        alias, name = text(), text()
        variables[alias] = variables[name]
    return variables
