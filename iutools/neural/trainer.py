"""The fit stage. It needs only torch, numpy, safetensors and tqdm."""

import json
import logging
import math
import time
from dataclasses import asdict
from pathlib import Path
from typing import Any

import torch
from safetensors import safe_open
from safetensors.torch import load_file, save
from torch import Tensor, nn
from tqdm import tqdm

from iutools.errors import UserError
from iutools.files import staged
from iutools.neural.examples import PAD, Examples, Ids, Job
from iutools.neural.loss import output_loss
from iutools.neural.optimizer import Optimizer
from iutools.neural.progress import Progress
from iutools.neural.team import Team
from iutools.neural.transformer import Transformer

CHECKPOINT_SECONDS = 60

log = logging.getLogger(__name__)


def fit(job: Job, threads: int | None = None) -> None:
    """Train from the job's last checkpoint, if it has one, and write its final weights."""
    if threads:
        torch.set_num_threads(threads)
    if not job.weights.exists():
        Trainer(job).run()


def _fastest_dtype(device: torch.device) -> torch.dtype:
    """bfloat16 where the hardware has it: it needs no loss scaling, but emulating it is slow."""
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    return torch.bfloat16 if native else torch.float32


class _Objective(nn.Module):
    """DistributedDataParallel must see every use of a parameter inside one `forward`."""

    def __init__(self, model: Transformer, smoothing: float, dtype: torch.dtype) -> None:
        super().__init__()
        self.model, self.smoothing, self.dtype = model, smoothing, dtype

    def forward(self, examples: Examples, rows: Ids) -> Tensor:
        device = self.model.positions.device
        source, target = (
            torch.from_numpy(side.padded(rows)).to(device)
            for side in (examples.source, examples.target)
        )
        with torch.autocast(device.type, self.dtype, enabled=self.dtype != torch.float32):
            states = self.model(source, target, self.dtype)
        real = target != PAD
        return output_loss(states[real], self.model.output_weight, target[real], self.smoothing)


class Trainer:
    def __init__(self, job: Job, log_level: int = logging.INFO) -> None:
        self.log_level = log_level
        self.job, self.settings, self.team = job, job.settings, Team()
        self.train, self.dev = job.examples("train"), job.examples("dev")
        self.dtype = _fastest_dtype(self.team.device)
        torch.manual_seed(self.settings.seed)
        self.model = Transformer.of(job).to(self.team.device)
        if job.initial_weights.exists():
            self.model.load_state_dict(load_file(job.initial_weights))
        self.objective = _Objective(self.model, self.settings.label_smoothing, self.dtype)
        self.shared_objective = self.team.share(self.objective)
        self.optimizer = Optimizer(self.model, self.settings.weight_decay, self.dtype)
        self.progress = Progress()

    def run(self) -> None:
        if self.job.checkpoint.exists():
            self._resume()
        else:
            parameters = sum(parameter.numel() for parameter in self.model.parameters())
            devices = f"{self.team.size} x " * (self.team.size > 1) + self.team.device.type
            self._report(f"{parameters:,} parameters on {devices} in {self.dtype}")
        layout = "{l_bar}{bar}| {elapsed}<{remaining}{postfix}"
        hidden = None if self.team.leads else True
        with tqdm(total=1, initial=self.progress.share, bar_format=layout, disable=hidden) as bar:
            while self.progress.remaining:
                self._epoch(bar)
        self.team.disband()
        if self.team.leads:
            self._keep_best_weights()

    def _epoch(self, bar: "tqdm[Any]") -> None:
        progress, settings = self.progress, self.settings
        batches = self.train.batches(settings.batch_tokens, seed=(settings.seed, progress.epoch))
        clock, core_clock, saved = time.monotonic(), time.process_time(), progress.seconds
        for rows in batches[progress.batch :]:
            self._step(rows)
            before, clock, core_clock = (clock, core_clock), time.monotonic(), time.process_time()
            seconds, core_seconds = self.team.agree(clock - before[0], core_clock - before[1])
            progress.seconds += seconds
            progress.core_seconds += core_seconds * self.team.size
            progress.advance(settings, len(batches))
            bar.set_postfix_str(f"epoch {progress.epoch + 1}", refresh=False)
            bar.update(min(progress.share, 1) - bar.n)
            if validating := progress.validation_due:
                self._validate()
            if self.team.leads and (validating or progress.seconds - saved > CHECKPOINT_SECONDS):
                self._save_checkpoint()
                saved = progress.seconds
            if not progress.remaining:
                return

    def _step(self, rows: Ids) -> None:
        """A team divides each batch, so that its size changes the speed and not the result."""
        progress, team = self.progress, self.team
        # Seeding each step makes a resumed run repeat an unbroken one.
        torch.manual_seed((self.settings.seed * 1_000_003 + progress.step) * team.size + team.rank)
        tokens, own = int(self.train.target.lengths[rows].sum()), rows[team.rank :: team.size]
        # A process with no rows must still take part in the averaging.
        loss = self.shared_objective(self.train, own if len(own) else rows) * bool(len(own))
        (loss * team.size / tokens).backward()
        torch.nn.utils.clip_grad_norm_(self.model.parameters(), 1.0)
        self.optimizer.step(progress.learning_rate(self.settings))
        progress.target_tokens += tokens

    @torch.no_grad()
    def _dev_loss(self) -> float:
        self.model.eval()
        batches = self.dev.batches(self.settings.batch_tokens)
        total = sum(float(self.objective(self.dev, rows)) for rows in batches)
        self.model.train()
        return total / len(self.dev.target.ids)

    def _validate(self) -> None:
        progress, (loss,) = self.progress, self.team.agree(self._dev_loss())
        if not math.isfinite(loss):
            raise UserError(f"training diverged at step {progress.step}; lower the learning rate")
        was_stalled = progress.stalled_at
        progress.record(loss, self.settings.patience)
        if self.team.leads:
            _save(self.model.state_dict(), self._snapshot(progress.step))
        self._report(
            f"step {progress.step}, epoch {progress.epoch + 1}, {progress.seconds / 60:.1f} min: "
            f"dev loss {loss:.3f}, {progress.target_tokens / progress.seconds:.0f} target tokens/s"
        )
        if progress.stalled_at != was_stalled:
            self._report("the dev loss no longer falls: stopping early")

    def _snapshot(self, step: int) -> Path:
        return self.job.folder / f"step-{step}.safetensors"

    def _save_checkpoint(self) -> None:
        tensors = {f"model.{name}": value for name, value in self.model.state_dict().items()}
        metadata = {"progress": json.dumps(asdict(self.progress))}
        _save(tensors | self.optimizer.state(), self.job.checkpoint, metadata)
        kept = {self._snapshot(step) for _, step in self.progress.best}
        for snapshot in set(self.job.folder.glob("step-*.safetensors")) - kept:
            snapshot.unlink()

    def _resume(self) -> None:
        with safe_open(self.job.checkpoint, "pt") as checkpoint:
            self.progress = Progress(**json.loads(checkpoint.metadata()["progress"]))
        tensors = load_file(self.job.checkpoint)
        weights = {name: tensors.pop(f"model.{name}") for name in self.model.state_dict()}
        self.model.load_state_dict(weights)
        self.optimizer.restore(tensors)
        self._report(f"resuming at step {self.progress.step}")

    def _keep_best_weights(self) -> None:
        """Average the best checkpoints: as many of them as the dev loss favours."""
        snapshots = [load_file(self._snapshot(step)) for _, step in self.progress.best]
        candidates = []
        for count in range(1, len(snapshots) + 1):
            average = {
                name: torch.stack([snapshot[name] for snapshot in snapshots[:count]]).mean(dim=0)
                for name in snapshots[0]
            }
            self.model.load_state_dict(average)
            candidates.append((self._dev_loss(), count, average))
        loss, count, weights = min(candidates, key=lambda candidate: candidate[:2])
        self._report(f"kept the average of the best {count} checkpoint(s): dev loss {loss:.3f}")
        _save(weights, self.job.weights)

    def _report(self, message: str) -> None:
        if not self.team.leads:
            return
        with tqdm.external_write_mode():
            log.log(self.log_level, message)
        with self.job.log.open("a", encoding="utf-8") as stream:
            print(message, file=stream)


def _save(tensors: dict[str, Tensor], path: Path, metadata: dict[str, str] | None = None) -> None:
    with staged(path) as draft:
        # Its own way to save a file reports a full disk with an error of its own.
        draft.write_bytes(save(tensors, metadata))
