"""The table of deep-to-surface methods, and opening a model by name."""

from collections.abc import Callable, Sequence
from pathlib import Path
from pkgutil import resolve_name

from iutools.errors import UserError, require_extra
from iutools.generation.base import Learner
from iutools.models import BUNDLED_MORPHOLOGY, open_model

GRAMMAR = "grammar"
LEARNERS = {
    "morpheme-morpheme": "sequences:Sequences",
    "morpheme-character": "sequences:Sequences",
    "character-morpheme": "sequences:Sequences",
    "character-character": "sequences:Sequences",
    "tagger": "tagging:Tagger",
    "sound-rules": "tagging:SoundRules",
}
METHODS = [GRAMMAR, *LEARNERS]


def learner_of(method: str) -> type[Learner]:
    if method not in LEARNERS:
        raise UserError(f"unknown method {method!r}; choose from {', '.join(METHODS)}")
    if LEARNERS[method].startswith("tagging"):
        require_extra("train", "torch")
    kind: type[Learner] = resolve_name(f"{__package__}.{LEARNERS[method]}")
    return kind


def open_generator(
    folder: Path | None = None, lexicons: Sequence[Path] = (), *, all_spellings: bool = False
) -> Callable[[str], str]:
    """A function from text in deep morphemes to words; by default, the bundled morphology's."""
    from iutools.morphology.deep import Word, id_of
    from iutools.morphology.model import load_morphology
    from iutools.segmenters.morphology import surface_filter

    model = open_model(folder or BUNDLED_MORPHOLOGY, "morphology", "deep2surf")
    if model.kind == "morphology":
        return surface_filter(load_morphology(model, lexicons), all_spellings=all_spellings)
    method = model.settings["method"]
    if all_spellings:
        raise UserError(f"{folder} is a {method} model: it gives one spelling, so --all is no use")
    morphology, learner = load_morphology(None, lexicons), learner_of(method)(model.folder, method)

    def spell(words: Sequence[Word]) -> list[str | None]:
        ids = [[id_of(morph, morphology) for morph in word] for word in words]
        # The grammar copies a name or a number exactly.
        native = [number for number, word in enumerate(ids) if all(word)]
        found = dict(zip(native, learner.spell([ids[number] for number in native]), strict=True))
        return list(map(found.get, range(len(words))))

    return surface_filter(morphology, speller=spell)
