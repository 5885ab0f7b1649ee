"""The table of methods, and training and loading by name."""

from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from pkgutil import resolve_name

from iutools.errors import UserError
from iutools.files import read_lines
from iutools.models import BUNDLED_MORPHOLOGY, Model, check_replaceable, create_model, open_model
from iutools.segmenters.base import Segmenter, is_cuttable, lower_case
from iutools.text.words import count_words

DEFAULT_MERGES = 4000

# A method is imported only when it is chosen.
METHODS = {
    "bpe": "iutools.segmenters.bpe:BytePairs",
    "characters": "iutools.segmenters.characters:Characters",
}


def _method(name: str) -> type[Segmenter]:
    if name not in METHODS:
        raise UserError(f"unknown method {name!r}; choose from {', '.join(METHODS)}")
    method: type[Segmenter] = resolve_name(METHODS[name])
    return method


def train_segmenter(
    method: str,
    texts: Sequence[Path],
    output: Path,
    *,
    merges: int = DEFAULT_MERGES,
    licence: str = "not stated",
) -> None:
    check_replaceable(output)
    counts: Counter[str] = Counter()
    for word, count in count_words(line for path in texts for line in read_lines(path)).items():
        if is_cuttable(word):
            counts[lower_case(word)] += count
    kind = _method(method)
    settings = {"method": method} | ({"merges": merges} if method == "bpe" else {})
    segmenter = kind.train(counts, settings)
    with create_model(
        output,
        "segmenter",
        settings=settings,
        preprocessing={"steps": ["lowercase"]},
        sources=texts,
        licence=licence,
    ) as folder:
        segmenter.save(folder)


def open_segmenter(
    folder: Path | None = None, *, to: str = "surface", lexicons: Sequence[Path] = ()
) -> tuple[Model, Callable[[str], str]]:
    """A model, by default the bundled morphology, and its function from text to text in pieces."""
    model = open_model(folder or BUNDLED_MORPHOLOGY, "segmenter", "morphology")
    if model.kind == "morphology":
        from iutools.morphology.model import load_morphology
        from iutools.segmenters.morphology import segment_filter

        return model, segment_filter(load_morphology(model, lexicons), to)
    if to != "surface" or lexicons:
        method = model.settings["method"]
        raise UserError(
            f"{folder} is a {method} model: it gives surface pieces, and takes no lexicon"
        )
    return model, _method(model.settings["method"]).load(model.folder).text_filter()
