"""From two text files to a job for the trainer."""

import logging
import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from iutools.errors import UserError
from iutools.files import read_lines, write_text
from iutools.models import MANIFEST, Model, open_model
from iutools.morphology.morpheme import citation_form
from iutools.neural.examples import SPECIALS, UNKNOWN, prepare_job, start_from
from iutools.neural.sequences import NETWORK
from iutools.neural.settings import DEFAULT_VOCABULARY, TrainingSettings
from iutools.neural.stored import read_vocabulary
from iutools.segmenters.bpe import BytePairs
from iutools.segmenters.pieces import MARKER
from iutools.segmenters.settings import DEFAULT_MERGES
from iutools.text.casing import learn_case_forms, titled_names
from iutools.text.languages import languages_of
from iutools.translation.carry import PLACEHOLDERS
from iutools.translation.pairs import Pairs, Rewrite, read_pairs
from iutools.translation.recipe import CASE_FORMS, STEPS, TRANSFORMER, Side, units_of
from iutools.translation.units import Codec, Units, count_units, divide_units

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
    units: str | None = None
    """`bpe`, `deep`, `words` or `raw`; by default, those of `init`, or as suits the method."""
    vocabulary: int = DEFAULT_VOCABULARY
    """Of raw tokens, how many a network keeps on each side."""
    init: Path | None = None
    """A translator to start from. `training` must have its architecture."""
    keep_misaligned: bool = False
    method: str = TRANSFORMER
    """Or `phrase` or `hiero`, which take only the seed from `training`."""

    @property
    def parent(self) -> Model | None:
        return open_model(self.init, "translator") if self.init else None

    @property
    def codes(self) -> list[str]:
        return languages_of([self.source, self.target], self.languages)

    @property
    def chosen_units(self) -> str:
        if self.is_statistical:
            # Counting needs no small vocabulary, and a whole unit can be copied if it is unknown.
            units = self.units or ("deep" if "iu" in self.codes else "words")
            return "whole morphemes" if units == "deep" else units
        parent = self.parent
        return self.units or (units_of(parent.preprocessing["steps"]) if parent else "bpe")

    @property
    def is_statistical(self) -> bool:
        return self.method != TRANSFORMER

    @property
    def files(self) -> list[Path]:
        inherited = [self.init / MANIFEST] if self.init else []
        return [self.source, self.target, *(self.dev or ()), *self.cased_text, *inherited]

    def check(self) -> None:
        if self.chosen_units == "words" and not self.is_statistical:
            raise UserError("a Transformer needs pieces: whole words are for phrase and hiero")
        if "deep" in STEPS[self.chosen_units] and "iu" not in self.codes:
            raise UserError("deep morphemes are for Inuktitut, and neither file is named as iu")
        if parent := self.parent:
            if self.is_statistical or parent.settings["method"] != TRANSFORMER:
                raise UserError("--init is for Transformers alone")
            recipe = parent.preprocessing
            codes = [recipe["source_language"], recipe["target_language"]]
            if codes != self.codes:
                pairs = " to ".join(codes), " to ".join(self.codes)
                raise UserError(f"{self.init} translates {pairs[0]}, but the files are {pairs[1]}")
            if (self.chosen_units == "raw") != (not recipe["steps"]):
                raise UserError("--init cannot go between raw tokens and plain text")


def prepare(plan: TranslatorPlan, folder: Path) -> None:
    """Write the job, and the tables that the model's folder will need."""
    units, parent = plan.chosen_units, plan.parent
    sides = [] if units == "raw" else [Side(code, units) for code in plan.codes]
    train = read_pairs(plan.source, plan.target, sides)
    dev = read_pairs(*plan.dev, sides) if plan.dev else _hold_out(train, plan.training.seed)
    if not train:
        raise UserError(f"{plan.source} has too few distinct pairs to train on")
    log.info(f"{len(train):,} distinct training pairs, {len(dev):,} for validation")

    # A parent with other units has many pieces that would never be used again.
    inherits = parent and units_of(parent.preprocessing["steps"]) == units
    inputs, outputs = (
        read_vocabulary(parent.folder / NETWORK, side) if parent and inherits else []
        for side in ("source", "target")
    )
    if sides:
        with write_text(folder / CASE_FORMS) as stream:
            stream.writelines(form + "\n" for form in _case_forms(plan, sides[1], train))
        rewrites, letters = _learn_pieces(plan, sides, train, inputs, folder)
        inputs += [*PLACEHOLDERS, *letters]
    else:
        size = None if plan.is_statistical else plan.vocabulary
        rewrites = [_keep_commonest(train.count_tokens(n), size, inputs) for n in (0, 1)]
    train.rewrite(*rewrites)
    dev.rewrite(*rewrites)
    if sides and not plan.keep_misaligned:
        train.drop_misaligned()
    job = prepare_job(folder, train.weighted(), dev, plan.training, inputs, outputs)
    if parent and sides:
        old = Codec(Units(), BytePairs.load(folder), set(read_vocabulary(parent.folder / NETWORK)))
        start_from(job, parent.folder / NETWORK, lambda piece: old.pieces(_letters_of(piece)))
    elif parent:
        start_from(job, parent.folder / NETWORK, lambda token: [token])


def _letters_of(piece: str) -> str:
    return citation_form(piece) or piece.removesuffix(MARKER)


def _hold_out(train: Pairs, seed: int) -> Pairs:
    random.Random(seed).shuffle(train.counts)
    size = min(_HELD_OUT_PAIRS, int(len(train) * _HELD_OUT_SHARE) + 1)
    dev, train.counts = Pairs(train.counts[:size]), train.counts[size:]
    return dev


def _learn_pieces(
    plan: TranslatorPlan, sides: Sequence[Side], train: Pairs, known: list[str], folder: Path
) -> tuple[list[Rewrite], list[str]]:
    """Each side's encoder, and the single letters that any word can fall back on."""
    counts: Counter[str] = Counter()
    for number, side in enumerate(sides):
        counts += count_units(side.units, train.count_tokens(number))
    whole, spelled = divide_units(counts)
    bpe = None
    if "bpe" in STEPS[plan.chosen_units]:
        bpe = BytePairs.load(plan.init) if plan.init else BytePairs.learn(spelled, plan.merges)
        bpe.save(folder)
    whole.update(known)
    letters = [letter + end for letter in sorted(set("".join(spelled))) for end in ("", MARKER)]
    return [Codec(side.units, bpe, whole, closed=False).encode for side in sides], letters


def _keep_commonest(counts: Counter[str], size: int | None, known: list[str]) -> Rewrite:
    kept = {*known, *(token for token, _ in counts.most_common(size))}
    unknown = SPECIALS[UNKNOWN]
    return lambda lines: [[token if token in kept else unknown for token in line] for line in lines]


def _case_forms(plan: TranslatorPlan, side: Side, pairs: Pairs) -> list[str]:
    if side.language.syllabary:
        return []
    lines = (line for path in plan.cased_text or [plan.target] for line in read_lines(path))
    cased = (line for line in lines if not line.islower())
    forms = [
        *(read_lines(plan.init / CASE_FORMS) if plan.init else []),
        *titled_names((target for _, target in pairs), side.language),
        *learn_case_forms(map(side.tokens, islice(cased, _CASED_LINES))),
    ]
    # Of two forms of one word, the later counts.
    return list({form.lower(): form for form in forms}.values())
