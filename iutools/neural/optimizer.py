"""Muon for the layers' matrices, and AdamW for everything else."""

from collections import defaultdict
from typing import Any

import torch
from torch import Tensor

from iutools.neural.transformer import Transformer

_MOMENTUM = 0.95
# Jordan et al. (2024): a quintic iteration that drives singular values close to 1.
_NEWTON_SCHULZ = 3.4445, -4.7750, 2.0315


class Optimizer:
    """`torch.optim.Muon` always works in bfloat16, which many CPUs emulate slowly, and takes the
    matrices one at a time; this takes a `dtype`, and stacks those of one shape."""

    def __init__(self, model: Transformer, weight_decay: float, dtype: torch.dtype) -> None:
        self.weight_decay, self.dtype = weight_decay, dtype
        self.matrices: dict[str, list[Tensor]] = defaultdict(list)
        vectors = []
        for parameter in model.parameters():
            if parameter.ndim == 1:
                vectors.append(parameter)
            elif parameter is not model.embedding.weight:
                self.matrices["muon.{}x{}".format(*parameter.shape)].append(parameter)
        self.momenta = {
            name: torch.zeros_like(torch.stack(group)) for name, group in self.matrices.items()
        }
        groups: list[dict[str, Any]] = [
            {"params": [model.embedding.weight]},
            {"params": vectors, "weight_decay": 0},
        ]
        self.adam = torch.optim.AdamW(
            groups, betas=(0.9, 0.98), weight_decay=weight_decay, fused=True
        )

    @torch.no_grad()
    def step(self, rate: float) -> None:
        """Apply the gradients, and clear them."""
        for adam_group in self.adam.param_groups:
            adam_group["lr"] = rate
        self.adam.step()
        self.adam.zero_grad()
        for name, group in self.matrices.items():
            gradients = torch.stack([matrix.grad for matrix in group if matrix.grad is not None])
            momentum = self.momenta[name].lerp_(gradients, 1 - _MOMENTUM)
            updates = _orthogonalize(gradients.lerp_(momentum, _MOMENTUM).to(self.dtype))
            # Liu et al. (2025): this scale lets one learning rate serve both methods.
            scale = 0.2 * max(group[0].shape) ** 0.5
            for matrix, update in zip(group, updates, strict=True):
                matrix.mul_(1 - rate * self.weight_decay).sub_(update, alpha=rate * scale)
                matrix.grad = None

    def state(self) -> dict[str, Tensor]:
        moments = self.adam.state_dict()["state"]
        return self.momenta | {
            f"adam.{index}.{key}": value
            for index, values in moments.items()
            for key, value in values.items()
        }

    def restore(self, state: dict[str, Tensor]) -> None:
        moments: dict[int, dict[str, Tensor]] = defaultdict(dict)
        for name, value in state.items():
            if name in self.momenta:
                self.momenta[name].copy_(value)
            else:
                _, index, key = name.split(".")
                moments[int(index)][key] = value
        self.adam.load_state_dict(self.adam.state_dict() | {"state": moments})


def _orthogonalize(matrices: Tensor) -> Tensor:
    """[count, rows, columns], each moved near the closest semi-orthogonal matrix."""
    if matrices.shape[1] > matrices.shape[2]:
        return _orthogonalize(matrices.mT.contiguous()).mT
    linear, cubic, quintic = _NEWTON_SCHULZ
    matrices = matrices / (matrices.norm(dim=(1, 2), keepdim=True) + 1e-7)
    for _ in range(5):
        gram = matrices @ matrices.mT
        polynomial = torch.baddbmm(gram, gram, gram, beta=cubic, alpha=quintic)
        matrices = torch.baddbmm(matrices, polynomial, matrices, beta=linear)
    return matrices
