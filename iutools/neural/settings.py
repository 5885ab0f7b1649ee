"""What a training run can be told. Importing this needs no torch."""

from dataclasses import dataclass, field
from typing import Any, Self

from iutools.errors import UserError

DEFAULT_EPOCHS = 30
DEFAULT_VOCABULARY = 30_000


@dataclass(frozen=True)
class Architecture:
    width: int = 192
    encoder_layers: int = 3
    decoder_layers: int = 2
    heads: int = 4

    def __post_init__(self) -> None:
        if self.width % (2 * self.heads):
            raise UserError(f"the width, {self.width}, must be a multiple of twice the heads")


@dataclass(frozen=True)
class Budget:
    """Training ends at whichever limit comes first; with none, after `DEFAULT_EPOCHS`."""

    minutes: float | None = None
    epochs: float | None = None
    steps: int | None = None
    core_minutes: float | None = None
    """Of processor time, which other jobs on the machine do not use up."""

    def share_spent(
        self, seconds: float, epochs: float, steps: int, core_seconds: float = 0
    ) -> float:
        spent = [
            (seconds / 60, self.minutes),
            (epochs, self.epochs),
            (steps, self.steps),
            (core_seconds / 60, self.core_minutes),
        ]
        shares = [used / limit for used, limit in spent if limit]
        return max(shares, default=epochs / DEFAULT_EPOCHS)


@dataclass(frozen=True)
class TrainingSettings:
    architecture: Architecture = field(default_factory=Architecture)
    budget: Budget = field(default_factory=Budget)
    batch_tokens: int = 3000
    learning_rate: float = 0.003
    dropout: float = 0.1
    label_smoothing: float = 0.1
    weight_decay: float = 0.1
    patience: int = 8
    """Validations without improvement before training winds down."""
    seed: int = 1

    @classmethod
    def from_dict(cls, values: dict[str, Any]) -> Self:
        """The inverse of `dataclasses.asdict`."""
        nested: dict[str, Any] = {
            "architecture": Architecture(**values["architecture"]),
            "budget": Budget(**values["budget"]),
        }
        return cls(**(values | nested))


SIZES = {
    "tiny": TrainingSettings(Architecture(64, 2, 2, 2), batch_tokens=1000),
    "small": TrainingSettings(),
    "medium": TrainingSettings(Architecture(256, 4, 2, 4)),
    "base": TrainingSettings(Architecture(512, 6, 6, 8), batch_tokens=16000, learning_rate=0.001),
}


def fine_tuning(stored: dict[str, Any]) -> TrainingSettings:
    """Gentle settings for going on from a model, given the settings in its manifest."""
    architecture = Architecture(**stored["architecture"])
    return TrainingSettings(architecture, batch_tokens=700, learning_rate=0.001, dropout=0.2)
