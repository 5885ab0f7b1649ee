"""The training loop of the small networks."""

import random
from collections.abc import Callable, Iterator, Sequence
from itertools import count, islice

import torch
from torch import Tensor, nn
from tqdm import tqdm

_RATE = 0.006
_WARMUP_STEPS = 30


def fit_small(
    network: nn.Module,
    loss: Callable[[list[int]], Tensor],
    lengths: Sequence[int],
    epochs: float,
    seed: int,
    batch: int = 32,
) -> None:
    """`loss` is given the numbers of examples that have one length, so nothing is padded."""
    draw = random.Random(seed)
    steps = max(round(epochs * len(equal_batches(lengths, batch))), 1)

    def stream() -> Iterator[list[int]]:
        for _ in count():
            batches = equal_batches(lengths, batch, draw.sample(range(len(lengths)), len(lengths)))
            yield from draw.sample(batches, len(batches))

    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    network.train()
    for step, rows in enumerate(tqdm(islice(stream(), steps), total=steps, delay=1, disable=None)):
        optimizer.param_groups[0]["lr"] = _RATE * min((step + 1) / _WARMUP_STEPS, 1 - step / steps)
        optimizer.zero_grad()
        (loss(rows) / batch).backward()  # type: ignore[no-untyped-call]
        nn.utils.clip_grad_norm_(network.parameters(), 5.0)
        optimizer.step()
    network.eval()


def equal_batches(lengths: Sequence[int], size: int, order: Sequence[int] = ()) -> list[list[int]]:
    groups: dict[int, list[int]] = {}
    for number in order or range(len(lengths)):
        groups.setdefault(lengths[number], []).append(number)
    return [rows[at : at + size] for rows in groups.values() for at in range(0, len(rows), size)]
