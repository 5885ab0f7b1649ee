"""The table of methods, and training and loading by name."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, NamedTuple

from iutools.errors import UserError, require_extra
from iutools.models import (
    BUNDLED_MORPHOLOGY,
    Model,
    check_replaceable,
    create_model,
    open_model,
    write_json,
)
from iutools.segmenters.base import Segmenter
from iutools.segmenters.material import Material, count_tokens
from iutools.segmenters.settings import Settings
from iutools.segmenters.stored import LETTERS, StoredSegmenter, TextSegmenter


class Method(NamedTuple):
    place: str
    """Its class in this package, which is imported only when it is chosen."""
    settings: str = ""
    """Those that it reads."""
    supervised: bool = False
    needs_torch: bool = False
    """Even to be applied."""


_MORFESSOR = "learn_from max_words morph_types seed"
METHODS = {
    "words": Method("words:Words"),
    "characters": Method("characters:Characters"),
    "bpe": Method("bpe:BytePairSegmenter", "merges"),
    "morfessor": Method("baseline:Baseline", _MORFESSOR),
    "flatcat": Method("flatcat:FlatCat", f"{_MORFESSOR} perplexity"),
    "categories-map": Method("categories_map:CategoriesMap", "max_words perplexity seed"),
    "lmvr": Method("lmvr:Lmvr", f"{_MORFESSOR} perplexity"),
    "compounds": Method("compounds:Compounds"),
    "crf": Method("crf:Crf", "learn_from", supervised=True),
    "transformer": Method("transformer:Speller", "epochs seed", supervised=True),
    "srnn": Method(
        "srnn:SegmentalRnn",
        "epochs labels unknown analyses seed",
        supervised=True,
        needs_torch=True,
    ),
    "ensemble": Method("ensemble:Ensemble", "learn_from seed", supervised=True),
    "informed-bpe": Method("informed:InformedBytePairs", "first merges"),
    "cascade": Method("cascade:Cascade", "first second vocabulary"),
}


def _class_of(name: str) -> type[Segmenter]:
    if name not in METHODS:
        raise UserError(f"unknown method {name!r}; choose from {', '.join(METHODS)}")
    if METHODS[name].needs_torch:
        require_extra("train", "torch")
    kind: type[Segmenter] = resolve_name(f"{__package__}.{METHODS[name].place}")
    return kind


def train_segmenter(
    method: str | None,
    texts: Sequence[Path],
    output: Path,
    *,
    annotated: Sequence[Path] = (),
    licence: str = "not stated",
    **settings: Any,
) -> None:
    """`settings` are fields of `Settings`."""
    from iutools.segmenters.annotations import read_annotated

    check_replaceable(output)
    material = Material(count_tokens(texts), read_annotated(annotated))
    fit_segmenter(material, Settings(method, **settings), output, [*annotated, *texts], licence)


def fit_segmenter(
    material: Material,
    settings: Settings,
    output: Path,
    sources: Sequence[Path] = (),
    licence: str = "not stated",
) -> None:
    """`train_segmenter`, from material that has been read."""
    material = material.only(settings.learn_from)
    name = settings.method or ("ensemble" if material.analysed else "bpe")
    kind, row = _class_of(name), METHODS[name]
    if row.supervised and not material.analysed:
        raise UserError(f"{name} learns from segmented words: give some with --annotated")
    if kind.finds_morphs and not (material.annotated or material.words):
        raise UserError("the text has no words to learn from")
    recorded = {key: getattr(settings, key) for key in row.settings.split()}
    with create_model(
        output,
        "segmenter",
        settings={"method": name, **recorded},
        preprocessing={"steps": ["lowercase"]},
        sources=sources,
        licence=licence,
    ) as folder:
        kind.train(material, replace(settings, method=name), folder)
        if kind.finds_morphs:
            write_json(folder / LETTERS, asdict(material.letters))


def load_segmenter(
    folder: Path | None = None, lexicons: Sequence[Path] = (), *, dictionary_only: bool = False
) -> TextSegmenter:
    """A stored segmenter or morphology; by default, the bundled morphology.

    With `dictionary_only`, a word whose root was guessed or learned from text stays whole.
    """
    model = open_model(folder or BUNDLED_MORPHOLOGY, "segmenter", "morphology")
    if model.kind == "morphology":
        from iutools.segmenters.morphology import MorphologySegmenter

        return MorphologySegmenter(model, lexicons, dictionary_only=dictionary_only)
    if lexicons or dictionary_only:
        raise UserError(f"{folder} is a {model.settings['method']} model: it has no lexicon")
    return StoredSegmenter(model, _class_of(model.settings["method"]))


def open_segmenter(
    folder: Path | None = None,
    *,
    to: str = "surface",
    lexicons: Sequence[Path] = (),
    dictionary_only: bool = False,
) -> tuple[Model, Callable[[str], str]]:
    """`load_segmenter`'s model, and its function from text to text in pieces.

    `to` is `surface`, `deep`, `analysis`, `tree`, `flat tree` or `induced tree`.
    """
    segmenter = load_segmenter(folder, lexicons, dictionary_only=dictionary_only)
    return segmenter.model, segmenter.text_filter(to)


def open_dropout(model: Model, rate: float, seed: int) -> Callable[[int, str], str]:
    """A function from a line's number and text to its pieces, with merges skipped at random."""
    from iutools.segmenters.bpe import BytePairs

    if (name := model.settings["method"]) != "bpe":
        raise UserError(f"dropout is for bpe models, and {model.folder} is a {name} model")
    codes = BytePairs.load(model.folder)
    return lambda number, line: codes.cut_with_dropout(line, rate, f"{seed} {number}")
