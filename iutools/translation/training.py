"""From two plain text files to a translator's folder."""

import logging
import random
import shutil
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from itertools import islice
from pathlib import Path

from tqdm import tqdm

from iutools.corpus.identity import digest
from iutools.errors import UserError, require_extra
from iutools.files import read_lines, read_parallel, require_files, staged, write_text
from iutools.models import check_replaceable, create_model, file_digest, fingerprint
from iutools.neural.examples import Job, Pair, prepare_job
from iutools.neural.settings import TrainingSettings
from iutools.segmenters.bpe import CODES, BytePairs
from iutools.segmenters.methods import DEFAULT_MERGES
from iutools.segmenters.pieces import MARKER
from iutools.text.casing import learn_case_forms, titled_names
from iutools.text.languages import OTHER, languages_of
from iutools.translation.carry import PLACEHOLDERS, Carrier, mask_pair
from iutools.translation.recipe import CASE_FORMS, NETWORK, STEPS, PieceEncoder, Side

MAX_TRAINING_WORDS = 150
_HELD_OUT_PAIRS = 1000
_HELD_OUT_SHARE = 0.02
_CASED_LINES = 300_000

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class TranslatorPlan:
    """Everything that decides what a training run produces."""

    source: Path
    target: Path
    dev: tuple[Path, Path] | None = None
    """By default, some training pairs are held out."""
    languages: Sequence[str] = ()
    """By default, the languages that the files' names state."""
    merges: int = DEFAULT_MERGES
    cased_text: Sequence[Path] = ()
    """Text to learn the target language's capitals from; by default, `target`."""
    licence: str = "not stated"
    training: TrainingSettings = field(default_factory=TrainingSettings)

    @property
    def codes(self) -> list[str]:
        return languages_of([self.source, self.target], self.languages)

    @property
    def files(self) -> list[Path]:
        return [self.source, self.target, *(self.dev or ()), *self.cased_text]


def train_translator(plan: TranslatorPlan, output: Path, threads: int | None = None) -> None:
    """Prepare, fit and export. Called again after a kill, it goes on where it stopped."""
    require_extra("train", "torch")
    job = prepare_translator(plan, output)
    from iutools.neural.export import export
    from iutools.neural.trainer import fit

    fit(job, threads)
    source, target = plan.codes
    lengths = sorted(job.examples("train").source.lengths.tolist())
    with create_model(
        output,
        "translator",
        settings={"method": "transformer", **asdict(plan.training)},
        preprocessing={
            "source_language": source,
            "target_language": target,
            "steps": STEPS,
            "merges": plan.merges,
            # A model ends its output early on sentences longer than those it has practised.
            "max_source_pieces": lengths[len(lengths) * 995 // 1000],
        },
        sources=plan.files,
        licence=plan.licence,
    ) as folder:
        export(job, folder / NETWORK)
        for name in (CODES, CASE_FORMS, job.log.name):
            shutil.copy(job.folder / name, folder)
    shutil.rmtree(job.folder)
    _remove_if_empty(job.folder.parent)


def prepare_translator(plan: TranslatorPlan, output: Path) -> Job:
    """The job for this plan, in `OUTPUT.training`; made unless it is there already."""
    check_replaceable(output)
    require_files(plan.files)
    digests = list(map(file_digest, plan.files))
    identity = fingerprint(digests, plan.codes, plan.merges, asdict(plan.training))
    folder = Path(f"{output.resolve()}.training") / identity
    if not folder.exists():
        if OTHER in plan.codes:
            log.info("a file's name states no language, so it gets only the general text rules")
        try:
            with staged(folder) as draft:
                draft.mkdir()
                _prepare(plan, draft)
        finally:
            _remove_if_empty(folder.parent)
    return Job(folder)


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


def _prepare(plan: TranslatorPlan, folder: Path) -> None:
    sides = Side(plan.codes[0]), Side(plan.codes[1])
    train = _distinct_pairs(sides, plan.source, plan.target)
    if plan.dev:
        dev = _distinct_pairs(sides, *plan.dev)
    else:
        random.Random(plan.training.seed).shuffle(train)
        held_out = min(_HELD_OUT_PAIRS, int(len(train) * _HELD_OUT_SHARE) + 1)
        dev, train = train[:held_out], train[held_out:]
    if not train:
        raise UserError(f"{plan.source} has too few distinct pairs to train on")
    log.info(f"{len(train):,} distinct training pairs, {len(dev):,} for validation")

    counts = Counter(token for pair in train for token in pair.decode().split())
    for placeholder in PLACEHOLDERS:
        del counts[placeholder]
    bpe = BytePairs.train(counts, {"merges": plan.merges})
    bpe.save(folder)
    encoder = PieceEncoder(bpe)

    def pieces(pairs: list[bytes]) -> Iterator[Pair]:
        for pair in pairs:
            source, target = pair.decode().split("\t")
            yield encoder.encode(source.split()), encoder.encode(target.split())

    letters = [letter + end for letter in sorted(set("".join(counts))) for end in ("", MARKER)]
    prepare_job(folder, pieces(train), pieces(dev), plan.training, [*PLACEHOLDERS, *letters])
    with write_text(folder / CASE_FORMS) as stream:
        stream.writelines(form + "\n" for form in _case_forms(plan, sides[1], train))


def _distinct_pairs(sides: tuple[Side, Side], source: Path, target: Path) -> list[bytes]:
    """Masked tokens, as `SOURCE TAB TARGET`; bytes take half the memory that text does."""
    carriers = [Carrier(side.language) for side in sides]
    pairs: dict[bytes, None] = {}
    seen: set[bytes] = set()
    for lines in tqdm(read_parallel(source, target), "tokenising", unit=" pairs", disable=None):
        identity = digest("\n".join(lines))
        if identity in seen or not all(
            0 < len(line.split()) <= MAX_TRAINING_WORDS for line in lines
        ):
            continue
        seen.add(identity)
        source_units, target_units = (
            carrier.units(side.tokens(line))
            for carrier, side, line in zip(carriers, sides, lines, strict=True)
        )
        if masked := mask_pair(source_units, target_units, first=identity[0] % len(PLACEHOLDERS)):
            pairs["\t".join(map(" ".join, masked)).encode()] = None
    if not pairs:
        raise UserError(f"{source} and {target} have no pair of 1 to {MAX_TRAINING_WORDS} words")
    return list(pairs)


def _case_forms(plan: TranslatorPlan, side: Side, pairs: list[bytes]) -> list[str]:
    if side.language.syllabary:
        return []
    lines = (line for path in plan.cased_text or [plan.target] for line in read_lines(path))
    cased = (line for line in lines if not line.islower())
    targets = (pair.decode().partition("\t")[2].split() for pair in pairs)
    # Of two forms of one word, the later counts.
    names = titled_names(targets, side.language)
    return names + learn_case_forms(map(side.tokens, islice(cased, _CASED_LINES)))
