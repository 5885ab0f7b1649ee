"""Squeezing morpheme tensors into short vectors (Schwartz 2019)."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from iutools.lm.ngrams import Array
from iutools.lm.tensors import Binder
from iutools.neural.small import fit_small

_BATCH = 128
# Cosines lie too close together for a softmax ever to be sure.
_SHARPNESS = 12


def unbinding_loss(tensors: Tensor, fillers: Tensor) -> Tensor:
    """Unbind each role, and ask that the result be nearer its own filler than any other."""
    cosines = functional.normalize(tensors, dim=2)
    return functional.cross_entropy(
        _SHARPNESS * cosines.flatten(0, 1), fillers.flatten(), reduction="sum"
    )


def fit_autoencoder(
    binder: Binder, assigned: Array, *, size: int, loss: str, epochs: float, seed: int
) -> dict[str, Array]:
    """Only a batch's tensors are ever made."""
    torch.manual_seed(seed)
    roles, fillers = binder.shape
    layers = {
        "encoder": nn.Linear(roles * fillers, size),
        "decoder": nn.Linear(size, roles * fillers),
    }
    network = nn.ModuleDict(layers)

    def batch_loss(rows: list[int]) -> Tensor:
        tensors = torch.from_numpy(binder.bind(assigned[rows]))
        rebuilt = layers["decoder"](layers["encoder"](tensors.flatten(1))).view_as(tensors)
        if loss == "squared":
            return functional.mse_loss(rebuilt, tensors, reduction="sum")
        return unbinding_loss(rebuilt, torch.from_numpy(assigned[rows]).long())

    fit_small(network, batch_loss, [1] * len(assigned), epochs, seed, _BATCH)
    return {name: weights.numpy() for name, weights in network.state_dict().items()}
