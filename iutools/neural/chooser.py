"""A BiLSTM that chooses, at each position of a sequence, one of the labels offered there."""

import torch
from torch import Tensor, nn
from torch.nn import functional

_WIDTH = 96
_DROPOUT = 0.2


class Chooser(nn.Module):
    def __init__(self, features: int, labels: int) -> None:
        """Feature 0 is an unknown one, and label 0 pads the offers."""
        super().__init__()
        self.features = nn.Embedding(features, _WIDTH, padding_idx=0)
        self.reader = nn.LSTM(_WIDTH, _WIDTH, batch_first=True, bidirectional=True)
        self.mix = nn.Linear(2 * _WIDTH, _WIDTH)
        self.labels, self.places = nn.Embedding(labels, _WIDTH), nn.Parameter(torch.zeros(()))
        for table in (self.features, self.labels):
            table.weight.data.mul_(0.2)

    def forward(self, features: Tensor, offers: Tensor) -> Tensor:
        """From [words, positions, features] and [words, positions, offers], each offer's score.

        Offers come in order of frequency, which is the best guess for a rare label.
        """
        if self.training:
            features = features * (torch.rand(features.shape) > _DROPOUT / 2)
        states = self.reader(self.features(features).sum(dim=2))[0]
        states = self.mix(functional.dropout(states, _DROPOUT, self.training)).relu()
        scores: Tensor = (self.labels(offers) @ states[..., None])[..., 0]
        scores = scores - (1 + self.places) * torch.arange(offers.shape[2]).log1p()
        return scores.masked_fill(offers == 0, -1e4)
