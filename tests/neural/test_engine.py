import random
from dataclasses import replace

import ctranslate2
import numpy as np
import pytest
import torch
from safetensors.torch import load_file

from iutools.neural import trainer
from iutools.neural.examples import END, Job, prepare_job
from iutools.neural.export import export, load_transformer
from iutools.neural.loss import output_loss
from iutools.neural.settings import SIZES, Budget


def make_job(folder, steps, *, learnable=True, **settings):
    draw = random.Random(1)
    sources = [draw.choices("abcdefgh", k=draw.randint(1, 9)) for _ in range(540)]
    targets = sources if learnable else draw.sample(sources, len(sources))
    pairs = [
        (source, [t.upper() for t in target])
        for source, target in zip(sources, targets, strict=True)
    ]
    settings = replace(SIZES["tiny"], budget=Budget(steps=steps), batch_tokens=300, **settings)
    folder.mkdir()
    prepare_job(folder, pairs[40:] if learnable else pairs[500:], pairs[:40], settings)
    return Job(folder)


def test_the_fused_loss_has_the_gradients_of_torchs():
    torch.manual_seed(1)
    inputs = torch.randn(300, 8, requires_grad=True), torch.randn(9000, 8, requires_grad=True)
    labels, logits = torch.randint(9000, (300,)), inputs[0] @ inputs[1].T
    ours = output_loss(*inputs, labels, 0.1)
    plain, smoothed = (
        torch.nn.functional.cross_entropy(logits, labels, reduction="sum", label_smoothing=rate)
        for rate in (0, 0.1)
    )
    torch.testing.assert_close(ours, plain)
    gradients = (torch.autograd.grad(loss / 3, inputs) for loss in (ours, smoothed))
    torch.testing.assert_close(*gradients, atol=1e-4, rtol=1e-3)


def test_batches_hold_every_pair_once_with_little_padding(tmp_path):
    examples = make_job(tmp_path / "job", 1).examples("train")
    batches = examples.batches(100, seed=(1, 2))
    assert sorted(np.concatenate(batches)) == list(range(500))
    padded = [examples.target.padded(rows).size for rows in batches]
    assert max(padded) <= 100
    assert sum(padded) < 1.15 * len(examples.target.ids)


def test_the_exported_network_is_the_trained_one(tmp_path):
    job = make_job(tmp_path / "job", 40)
    trainer.fit(job, threads=1)
    export(job, tmp_path / "exported")
    source, target = list("abcde"), list("ABCED")
    ids = [torch.tensor([[*map(job.vocabulary.index, side), END]]) for side in (source, target)]
    model = load_transformer(job)
    scores = (model(*ids, torch.float32)[0] @ model.output_weight.T).log_softmax(dim=1)
    exported = ctranslate2.Translator(str(tmp_path / "exported")).score_batch([source], [target])[0]
    assert exported.log_probs == pytest.approx(
        scores.gather(1, ids[1].T).ravel().tolist(), abs=0.15
    )


def test_a_resumed_run_ends_as_an_unbroken_one(tmp_path, monkeypatch):
    whole, broken = make_job(tmp_path / "whole", 30), make_job(tmp_path / "broken", 30)
    trainer.fit(whole, threads=1)
    save = trainer.Trainer._save_checkpoint

    def save_or_die(self):
        if self.progress.step == 17:
            raise KeyboardInterrupt
        save(self)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(trainer.Trainer, "_save_checkpoint", save_or_die)
        trainer.fit(broken, threads=1)
    trainer.fit(broken, threads=1)
    assert "resuming at step 16" in broken.log.read_text()
    torch.testing.assert_close(load_file(broken.weights), load_file(whole.weights), atol=0, rtol=0)


def test_training_stops_early_when_it_only_memorises(tmp_path):
    job = make_job(tmp_path / "job", 800, learnable=False, patience=2)
    run = trainer.Trainer(job)
    run.run()
    assert "stopping early" in job.log.read_text()
    assert run.progress.step < 400


def test_a_budget_ends_at_its_first_limit():
    assert Budget(minutes=2, steps=100).share_spent(seconds=60, epochs=9, steps=10) == 0.5
    assert Budget(epochs=10).share_spent(seconds=60, epochs=9, steps=10) == 0.9
