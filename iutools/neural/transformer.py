"""A pre-norm encoder-decoder with one embedding table, laid out as CTranslate2 runs it."""

from typing import Self

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from iutools.neural.examples import PAD, START, Job
from iutools.neural.settings import Architecture

MAX_POSITIONS = 1024


class Dropout(nn.Module):
    """Dropout that cuts its CPU masks from one stored sample: drawing them costs more than the
    matrix products do."""

    def __init__(self, rate: float) -> None:
        super().__init__()
        self.rate = rate
        self.sample = torch.empty(0)

    def forward(self, values: Tensor) -> Tensor:
        if not (self.training and self.rate) or values.is_cuda:
            return functional.dropout(values, self.rate, self.training)
        size = values.numel()
        if len(self.sample) < 2 * size or self.sample.dtype != values.dtype:
            # A generator of its own makes the sample the same after a run resumes.
            kept = torch.rand(2 * size, generator=torch.Generator().manual_seed(0)) >= self.rate
            self.sample = (kept / (1 - self.rate)).to(values.dtype)
        start = int(torch.randint(size, ()))
        return values * self.sample[start : start + size].view(values.shape)


class Attention(nn.Module):
    def __init__(self, architecture: Architecture) -> None:
        super().__init__()
        width, self.heads = architecture.width, architecture.heads
        self.norm = nn.LayerNorm(width)
        self.query, self.key, self.value, self.output = (
            nn.Linear(width, width, bias=False) for _ in range(4)
        )

    def forward(self, states: Tensor, mask: Tensor, memory: Tensor | None = None) -> Tensor:
        """states [batch, length, width]; mask is added to [batch, heads, length, keys]."""
        states = self.norm(states).to(mask.dtype)
        memory = states if memory is None else memory
        query, key, value = (
            projection.unflatten(2, (self.heads, -1)).transpose(1, 2)
            for projection in (self.query(states), self.key(memory), self.value(memory))
        )
        if states.is_cuda:
            mixed = functional.scaled_dot_product_attention(query, key, value, mask)
        else:
            # The fused CPU kernel's backward pass is several times slower on short sequences.
            scores = query @ key.mT * query.shape[-1] ** -0.5 + mask
            mixed = scores.softmax(dim=-1) @ value
        return self.output.forward(mixed.transpose(1, 2).flatten(2))


class FeedForward(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(width)
        self.inner = nn.Linear(width, 4 * width, bias=False)
        self.output = nn.Linear(4 * width, width, bias=False)

    def forward(self, states: Tensor) -> Tensor:
        return self.output.forward(self.inner(self.norm(states)).relu_())


class Layer(nn.Module):
    def __init__(self, architecture: Architecture, dropout: Dropout, *, decoder: bool) -> None:
        super().__init__()
        self.self_attention = Attention(architecture)
        self.cross_attention = Attention(architecture) if decoder else None
        self.feed_forward = FeedForward(architecture.width)
        self.dropout = dropout

    def forward(
        self,
        states: Tensor,
        mask: Tensor,
        memory: Tensor | None = None,
        memory_mask: Tensor | None = None,
    ) -> Tensor:
        states = states + self.dropout.forward(self.self_attention(states, mask))
        if self.cross_attention:
            states = states + self.dropout.forward(
                self.cross_attention(states, memory_mask, memory)
            )
        return states + self.dropout.forward(self.feed_forward.forward(states))


class Transformer(nn.Module):
    positions: Tensor
    vectors: Tensor | None

    def __init__(
        self,
        architecture: Architecture,
        vocabulary_size: int,
        output_size: int,
        dropout: float = 0,
        vectors: Tensor | None = None,
    ) -> None:
        """The first `output_size` embeddings are also the output layer.

        A learned map of any fixed `vectors` [vocabulary, size] is added to the embeddings.
        """
        super().__init__()
        self.width, self.output_size = architecture.width, output_size
        self.embedding = nn.Embedding(vocabulary_size, self.width)
        nn.init.normal_(self.embedding.weight, std=0.5 * self.width**-0.5)
        self.register_buffer("positions", _sinusoids(self.width), persistent=False)
        if vectors is not None:
            vectors = functional.normalize(vectors - vectors.mean(dim=0))
            self.vector_map = nn.Linear(vectors.shape[1], self.width, bias=False)
        self.register_buffer("vectors", vectors, persistent=False)
        self.dropout = Dropout(dropout)
        self.encoder = nn.ModuleList(
            Layer(architecture, self.dropout, decoder=False)
            for _ in range(architecture.encoder_layers)
        )
        self.decoder = nn.ModuleList(
            Layer(architecture, self.dropout, decoder=True)
            for _ in range(architecture.decoder_layers)
        )
        self.encoder_norm = nn.LayerNorm(self.width)
        self.decoder_norm = nn.LayerNorm(self.width)

    @classmethod
    def of(cls, job: Job) -> Self:
        settings, path = job.settings, job.token_vectors
        vectors = load_file(path)["vectors"] if path.exists() else None
        sizes = len(job.vocabulary), job.output_size
        return cls(settings.architecture, *sizes, settings.dropout, vectors)

    @property
    def table(self) -> Tensor:
        """Every token's embedding."""
        own = self.embedding.weight
        return own if self.vectors is None else own + self.vector_map.forward(self.vectors)

    @property
    def output_weight(self) -> Tensor:
        return self.table[: self.output_size]

    def forward(self, source: Tensor, target: Tensor, dtype: torch.dtype) -> Tensor:
        """From padded ids, the state that predicts each target token: [batch, length, width]."""
        source_mask = _additive((source == PAD)[:, None, None, :], dtype)
        steps = torch.arange(target.shape[1], device=target.device)
        causal_mask = _additive(steps > steps[:, None], dtype)

        memory = self._embed(source, dtype)
        for layer in self.encoder:
            memory = layer(memory, source_mask)
        memory = self.encoder_norm(memory).to(dtype)
        states = self._embed(functional.pad(target[:, :-1], (1, 0), value=START), dtype)
        for layer in self.decoder:
            states = layer(states, causal_mask, memory, source_mask)
        return self.decoder_norm.forward(states).to(dtype)

    def _embed(self, ids: Tensor, dtype: torch.dtype) -> Tensor:
        vectors = functional.embedding(ids, self.table) * self.width**0.5
        vectors = vectors + self.positions[: ids.shape[1]]
        return self.dropout.forward(vectors.to(dtype))


def _additive(hidden: Tensor, dtype: torch.dtype) -> Tensor:
    return torch.zeros_like(hidden, dtype=dtype).masked_fill(hidden, -torch.inf)


def _sinusoids(width: int) -> Tensor:
    angles = torch.arange(MAX_POSITIONS)[:, None] * 10_000 ** -torch.linspace(0, 1, width // 2)
    return torch.cat([angles.sin(), angles.cos()], dim=1)
