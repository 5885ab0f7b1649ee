"""The output layer and its label-smoothed cross-entropy, in one pass."""

from typing import Any

import torch
from torch import Tensor

# On a CPU, logits for a slice of this many cells stay in the cache.
_CPU_CELLS = 1 << 20


class _OutputLoss(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, states: Tensor, weight: Tensor, labels: Tensor, smooth: float) -> Tensor:
        rows = len(states) if states.is_cuda else max(128, _CPU_CELLS // len(weight) // 64 * 64)
        narrow = weight.to(states.dtype)
        loss, weight_gradient, state_gradients = weight.new_zeros(()), torch.zeros_like(weight), []
        for part, right in zip(
            torch.split(states, rows), torch.split(labels[:, None], rows), strict=True
        ):
            errors = (part @ narrow.T).softmax(dim=1)
            likelihoods = errors.gather(1, right)
            loss -= likelihoods.float().clamp(min=1e-30).log().sum()
            errors.scatter_(1, right, likelihoods - (1 - smooth)).sub_(smooth / len(weight))
            state_gradients.append(errors @ narrow)
            weight_gradient += errors.T @ part
        ctx.save_for_backward(torch.cat(state_gradients), weight_gradient)
        return loss

    @staticmethod
    def backward(ctx: Any, *scales: Tensor) -> tuple[Tensor, Tensor, None, None]:
        state_gradient, weight_gradient = ctx.saved_tensors
        return state_gradient * scales[0], weight_gradient * scales[0], None, None


def output_loss(states: Tensor, weight: Tensor, labels: Tensor, smoothing: float) -> Tensor:
    """The summed negative log-likelihood, whose gradient is that of the label-smoothed loss.

    states [tokens, width]; weight [outputs, width]; labels [tokens].
    """
    loss: Tensor = _OutputLoss.apply(states, weight, labels, smoothing)  # type: ignore[no-untyped-call]
    return loss
