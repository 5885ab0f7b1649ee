"""From a prepared job's pairs to a statistical system's files."""

import logging
from pathlib import Path

import numpy as np
from safetensors.numpy import save

from iutools.alignment.links import find_links, grow_diagonal_final
from iutools.alignment.units import stem_of
from iutools.errors import UserError
from iutools.lm.kneser_ney import estimate
from iutools.lm.ngrams import Array
from iutools.models import write_json
from iutools.neural.examples import Job, Sequences
from iutools.statistical.chart import FEATURES
from iutools.statistical.decoder import FLUENCY, TABLES, WEIGHTS, ChartDecoder
from iutools.statistical.extraction import MAX_SENTENCE
from iutools.statistical.lexical import count_turns, index_corpus
from iutools.statistical.table import build_table
from iutools.statistical.tuning import FIRST_WEIGHTS, tune

_ORDER = 5
_SYMMETRIES = (grow_diagonal_final, set.intersection)

log = logging.getLogger(__name__)


def fit_statistical(job: Job, method: str, folder: Path, threads: int | None = None) -> None:
    folder.mkdir()
    write_json(folder / "source_vocabulary.json", job.vocabulary)
    write_json(folder / "target_vocabulary.json", job.vocabulary[: job.output_size])
    write_json(folder / WEIGHTS, FIRST_WEIGHTS)
    _count(job, method, folder)
    dev = job.examples("dev")
    pairs = zip(_words(job, dev.source), _words(job, dev.target), strict=True)
    usable = [pair for pair in pairs if len(pair[0]) <= MAX_SENTENCE]
    weights = tune(ChartDecoder(folder, method, threads), usable, job.settings.seed)
    write_json(folder / WEIGHTS, dict(zip(FEATURES, weights.round(4).tolist(), strict=True)))


def _count(job: Job, method: str, folder: Path) -> None:
    train = job.examples("train")
    estimate(_words(job, train.target), _ORDER).save(folder, FLUENCY)
    pairs = zip(_lines(train.source), _lines(train.target), strict=True)
    if not (usable := [pair for pair in pairs if max(map(len, pair)) <= MAX_SENTENCE]):
        raise UserError(f"no training pair has at most {MAX_SENTENCE} tokens a side")
    sources, targets = zip(*usable, strict=True)
    log.info("aligning words")
    _, stems = np.unique(list(map(stem_of, job.vocabulary)), return_inverse=True)
    stemmed = ([stems[line].tolist() for line in side] for side in (sources, targets))
    # Each pair is read twice: with as many links as seem right, and with only the surest.
    links = (join(*both) for both in find_links(*stemmed) for join in _SYMMETRIES)
    first, second = ([line for line in side for _ in _SYMMETRIES] for side in (sources, targets))
    aligned = index_corpus(first, second, links)
    # The surest links allow too many gaps.
    gapped = np.tile([method == "hiero", False], len(sources))
    table = build_table(aligned, gapped, job.folder)
    if not len(table.sources):
        raise UserError("the pairs give no phrases: there are too few, or they do not match")
    log.info(f"{len(table.sources):,} rules")
    arrays = table._asdict() | {"turns": count_turns(aligned.corpus, len(job.vocabulary))}
    (folder / TABLES).write_bytes(save(arrays))


def _lines(side: Sequences) -> list[Array]:
    return [line[:-1] for line in np.split(side.ids, side.ends[:-1])]


def _words(job: Job, side: Sequences) -> list[list[str]]:
    return [[job.vocabulary[number] for number in line.tolist()] for line in _lines(side)]
