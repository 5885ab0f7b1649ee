"""From two text files to a translator's folder."""

import logging
import os
import shutil
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

import numpy as np

from iutools.errors import require_extra
from iutools.files import require_files, staged
from iutools.models import check_replaceable, create_model, file_digest, fingerprint, write_json
from iutools.neural.examples import MAX_TOKENS, Job
from iutools.neural.sequences import NETWORK
from iutools.segmenters.bpe import CODES
from iutools.text.languages import OTHER
from iutools.translation.preparation import TranslatorPlan, prepare
from iutools.translation.recipe import CASE_FORMS, EFFORT, STATISTICAL, STEPS

__all__ = ["TranslatorPlan", "prepare_translator", "train_translator"]

_LONGEST_CHART = 100

log = logging.getLogger(__name__)


def train_translator(plan: TranslatorPlan, output: Path, threads: int | None = None) -> None:
    """Prepare, fit and export. Called again after a kill, it goes on where it stopped."""
    needs = ("statistical", "eflomal", "numba") if plan.is_statistical else ("train", "torch")
    require_extra(*needs)
    job = prepare_translator(plan, output)
    effort, made = _fit(plan, job, threads)
    (source, target), units, parent = plan.codes, plan.chosen_units, plan.parent
    examples = job.examples("train")
    # A model ends its output early on sentences longer than those it has practised.
    longest = int(np.quantile(examples.source.lengths, 0.995))
    longest = max(longest, parent.preprocessing["max_source_pieces"] if parent else 0)
    preprocessing = {
        "source_language": source,
        "target_language": target,
        "steps": STEPS[units],
        "max_source_pieces": _LONGEST_CHART
        if plan.is_statistical
        else MAX_TOKENS
        if units == "raw"
        else longest,
        "stretch": round(len(examples.target.ids) / len(examples.source.ids), 2),
    }
    with create_model(
        output,
        "translator",
        settings={"method": plan.method, **({} if plan.is_statistical else asdict(plan.training))},
        preprocessing=preprocessing,
        sources=plan.files,
        licence=plan.licence,
    ) as folder:
        write_json(folder / EFFORT, effort)
        made.rename(folder / made.name)
        for name in (CODES, CASE_FORMS, job.log.name):
            if (job.folder / name).exists():
                shutil.copy(job.folder / name, folder)
    shutil.rmtree(job.folder)
    _remove_if_empty(job.folder.parent)


def _fit(plan: TranslatorPlan, job: Job, threads: int | None) -> tuple[dict[str, float], Path]:
    """What fitting took, and the folder of weights that it made inside the job's."""
    made = job.folder / (STATISTICAL if plan.is_statistical else NETWORK)
    # A run that was killed may have left part of it.
    shutil.rmtree(made, ignore_errors=True)
    if plan.is_statistical:
        from iutools.statistical.training import fit_statistical

        before = os.times()
        fit_statistical(job, plan.method, made, threads)
        *processor, seconds = np.subtract(os.times(), before).tolist()
        return {"seconds": round(seconds, 1), "core_seconds": round(sum(processor), 1)}, made
    from iutools.neural.export import export
    from iutools.neural.trainer import fit

    fit(job, threads)
    export(job, made)
    return job.effort(), made


def prepare_translator(plan: TranslatorPlan, output: Path) -> Job:
    """The job for this plan, in `OUTPUT.training`; made unless it is there already."""
    check_replaceable(output)
    plan.check()
    require_files(plan.files)
    digests = list(map(file_digest, plan.files))
    choices = (
        plan.codes,
        plan.chosen_units,
        plan.merges,
        plan.vocabulary,
        plan.keep_misaligned,
    )
    identity = fingerprint(digests, choices, plan.is_statistical, asdict(plan.training))
    folder = Path(f"{output.resolve()}.training") / identity
    if not folder.exists():
        if OTHER in plan.codes and plan.chosen_units != "raw":
            log.info("a file's name states no language, so it gets only the general text rules")
        try:
            with staged(folder) as draft:
                draft.mkdir()
                prepare(plan, draft)
        finally:
            _remove_if_empty(folder.parent)
    return Job(folder)


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()
