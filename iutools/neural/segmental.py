"""The segmental RNN (Kong et al. 2016): a BiLSTM scores every span of a word with each label.

A span is a start and a length, and is numbered in the order of [word, start, length - 1].
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

_LETTER_WIDTH, _STATE_WIDTH, _SPAN_WIDTH = 32, 96, 64
_DROPOUT, _FORGOTTEN_SEGMENTS = 0.2, 0.15


class Spans(NamedTuple):
    """Spans with a label each."""

    span: Tensor
    label: Tensor


class Batch(NamedTuple):
    letters: Tensor
    """[words, letters + 2], with the edges."""
    segments: Tensor
    """[words, letters, longest]: the number of the span's text, or 0."""
    listed: Spans
    """The labels, beyond those open to any span, that each span's text has been seen with."""


class SegmentalNetwork(nn.Module):
    def __init__(
        self, letters: int, segments: int, labels: int, open_labels: int, longest: int
    ) -> None:
        """The first `open_labels` labels may go on any span."""
        super().__init__()
        self.open_labels, self.longest = open_labels, longest
        self.letters = nn.Embedding(letters, _LETTER_WIDTH)
        self.reader = nn.LSTM(_LETTER_WIDTH, _STATE_WIDTH, batch_first=True, bidirectional=True)
        self.edges = nn.Linear(4 * _STATE_WIDTH, 2 * _SPAN_WIDTH)
        self.lengths = nn.Parameter(torch.zeros(longest, _SPAN_WIDTH))
        self.segments = nn.Embedding(segments, _SPAN_WIDTH)
        nn.init.normal_(self.segments.weight, std=0.1)
        self.labels = nn.Linear(_SPAN_WIDTH, labels)

    def _vectors(self, batch: Batch) -> Tensor:
        """[spans, width]. Spans that run past the word's end are never used."""
        letters = functional.dropout(self.letters(batch.letters), _DROPOUT, self.training)
        states = functional.dropout(self.reader(letters)[0], _DROPOUT, self.training)
        starts, ends = self.edges(torch.cat([states[:, :-1], states[:, 1:]], dim=2)).chunk(2, dim=2)
        ends = functional.pad(ends[:, 1:], (0, 0, 0, self.longest - 1)).unfold(1, self.longest, 1)
        segments = batch.segments
        if self.training:
            segments = segments * (torch.rand(segments.shape) > _FORGOTTEN_SEGMENTS)
        total = starts[:, :-1, None] + ends.mT + self.lengths + self.segments(segments)
        return torch.relu(total).flatten(0, 2)

    def _scores(self, vectors: Tensor, spans: Spans) -> Tensor:
        weights = self.labels.weight.index_select(0, spans.label)
        products = vectors.index_select(0, spans.span) * weights
        return products.sum(dim=1) + self.labels.bias.index_select(0, spans.label)

    def _open_scores(self, vectors: Tensor) -> Tensor:
        size = self.open_labels
        return functional.linear(vectors, self.labels.weight[:size], self.labels.bias[:size])

    def loss(self, batch: Batch, gold: Spans, analysis_of: Tensor, word_of: Tensor) -> Tensor:
        """The negative log of the probability of any right analysis.

        `analysis_of` numbers each gold span's analysis, and `word_of` each analysis's word.
        """
        vectors, (words, size, _) = self._vectors(batch), batch.segments.shape
        totals = self._open_scores(vectors).logsumexp(dim=1)
        totals = _add_in_logs(totals, batch.listed.span, self._scores(vectors, batch.listed))
        forward = vectors.new_zeros(words, 1)
        for ending in _by_end(totals.view(words, size, -1)):
            reached = (forward + ending).logsumexp(dim=1, keepdim=True)
            forward = torch.cat([reached, forward[:, : self.longest - 1]], dim=1)
        right = vectors.new_zeros(len(word_of)).index_add(
            0, analysis_of, self._scores(vectors, gold)
        )
        return (forward[:, 0] - _add_in_logs(vectors.new_full([words], -1e9), word_of, right)).sum()

    @torch.no_grad()
    def best(self, batch: Batch) -> list[list[tuple[int, int, int]]]:
        """The start, end and label of each word's pieces."""
        vectors, (words, size, _) = self._vectors(batch), batch.segments.shape
        scores, labels = self._open_scores(vectors).max(dim=1)
        listed = self._scores(vectors, batch.listed)
        scores = scores.scatter_reduce(0, batch.listed.span, listed, "amax")
        wins = listed == scores[batch.listed.span]
        labels[batch.listed.span[wins]] = batch.listed.label[wins]
        forward, choices = vectors.new_zeros(words, 1), []
        for ending in _by_end(scores.view(words, size, -1)):
            reached, choice = (forward + ending).max(dim=1, keepdim=True)
            forward = torch.cat([reached, forward[:, : self.longest - 1]], dim=1)
            choices.append(choice)
        results = []
        tables = torch.cat(choices, dim=1).tolist(), labels.view(words, size, -1).numpy()
        for extra_letters, label_of in zip(*tables, strict=True):
            pieces, end = [], size
            while end:
                start = end - 1 - extra_letters[end - 1]
                pieces.append((start, end, int(label_of[start, end - start - 1])))
                end = start
            results.append(pieces[::-1])
        return results


def _by_end(scores: Tensor) -> list[Tensor]:
    """From [words, start, length - 1], for each end the spans that fit: [words, length - 1]."""
    _, size, longest = scores.shape
    extra = torch.arange(longest)
    ends = scores[:, (torch.arange(size)[:, None] - extra).clamp(min=0), extra].unbind(1)
    return [ending[:, :fitting] for fitting, ending in enumerate(ends, 1)]


def _add_in_logs(totals: Tensor, places: Tensor, values: Tensor) -> Tensor:
    peak = totals.detach().scatter_reduce(0, places, values.detach(), "amax")
    return (totals - peak).exp().index_add(0, places, (values - peak[places]).exp()).log() + peak
