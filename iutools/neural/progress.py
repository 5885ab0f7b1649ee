"""How far a run has come, and what follows from that: its learning rate and when it ends."""

from dataclasses import dataclass, field

from iutools.neural.settings import TrainingSettings

VALIDATIONS = 40
AVERAGED_CHECKPOINTS = 4
_WARMUP_STEPS = 150
_WARMUP_SHARE = 0.1


@dataclass
class Progress:
    """Saved with each checkpoint."""

    step: int = 0
    epoch: int = 0
    batch: int = 0
    seconds: float = 0
    core_seconds: float = 0
    target_tokens: int = 0
    share: float = 0
    """The part of the budget that is spent."""
    validations: int = 0
    stale_validations: int = 0
    best: list[tuple[float, int]] = field(default_factory=list)
    """Validation loss and step of the checkpoints that are kept, the best first."""
    stalled_at: int = 0

    def advance(self, settings: TrainingSettings, batches: int) -> None:
        self.step += 1
        self.batch = (self.batch + 1) % batches
        self.epoch += not self.batch
        epochs = self.epoch + self.batch / batches
        self.share = settings.budget.share_spent(self.seconds, epochs, self.step, self.core_seconds)

    @property
    def remaining(self) -> float:
        """Falls from 1 to 0. A run that stalls spends a tenth more steps cooling down, since much
        of the gain comes as the learning rate nears zero."""
        remaining = 1 - self.share
        if self.stalled_at:
            remaining *= 1 - 10 * (self.step - self.stalled_at) / self.stalled_at
        return max(remaining, 0)

    def learning_rate(self, settings: TrainingSettings) -> float:
        warmth = max((self.step + 1) / _WARMUP_STEPS, self.share / _WARMUP_SHARE)
        return settings.learning_rate * min(warmth, 1) * self.remaining

    @property
    def validation_due(self) -> bool:
        return int(self.share * VALIDATIONS) > self.validations or not self.remaining

    def record(self, loss: float, patience: int) -> None:
        self.validations = int(self.share * VALIDATIONS)
        improved = not self.best or loss < self.best[0][0]
        self.stale_validations = 0 if improved else self.stale_validations + 1
        if self.stale_validations >= patience and not self.stalled_at:
            self.stalled_at = self.step
        ranked = sorted([*self.best, (loss, self.step)], key=lambda entry: entry[0])
        self.best = ranked[:AVERAGED_CHECKPOINTS]
