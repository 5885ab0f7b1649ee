"""A stored language model, with the steps that lead from text to its tokens."""

import shutil
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from iutools.errors import UserError
from iutools.files import read_lines
from iutools.lm.base import Settings, TokenModel
from iutools.lm.ngrams import BITS
from iutools.models import check_replaceable, create_model, import_method, open_model
from iutools.segmenters.methods import load_segmenter
from iutools.segmenters.pieces import join_pieces
from iutools.text.normalize import normalizer
from iutools.text.tokenize import detokenize, tokenize

METHODS = {"ngram": "counted:CountedModel", "neural": "network:NetworkModel"}
BUNDLED_SEGMENTER = Path("morphology")
_SEGMENTER = "segmenter"


class LineScore(NamedTuple):
    bits: float
    """Everything is paid for: the tokens, the spelling of new ones, and the end."""
    characters: int
    """Of the line's words once their pieces are joined, with the spaces and the end."""
    log10: float
    """As KenLM scores the tokens, which leaves out the spelling of <unk>."""
    tokens: Sequence[str]

    @property
    def bits_a_character(self) -> float:
        return self.bits / self.characters


def train_lm(
    texts: Sequence[Path],
    output: Path,
    *,
    language: str | None = None,
    segmenter: Path | None = None,
    licence: str = "not stated",
    **options: Any,
) -> None:
    """`options` are fields of `Settings`.

    Args:
        language: Normalise, tokenise and lower-case text by its rules. With none, the tokens are
            whatever stands between spaces.
        segmenter: Cut words by this model, or by `BUNDLED_SEGMENTER`; the folder keeps a copy.
    """
    check_replaceable(output)
    settings = Settings(**options)
    kind, is_neural = _class_of(settings.method), settings.method == "neural"
    if not is_neural and (settings.vectors or settings.epochs or settings.core_minutes):
        raise UserError("vectors and budgets are for --method neural")
    stored = None if segmenter in (None, BUNDLED_SEGMENTER) else segmenter
    cut = _cutter(language, segmenter)
    if not (lines := [line for path in texts for line in cut(read_lines(path)) if line]):
        raise UserError("the text has no words to learn from")
    recorded = {"vectors": bool(settings.vectors)} if is_neural else {"order": settings.order}
    with create_model(
        output,
        "lm",
        settings={"method": settings.method, **recorded},
        preprocessing={"language": language, "segmenter": segmenter and _name_of(segmenter)},
        sources=texts,
        licence=licence,
    ) as folder:
        if stored:
            shutil.copytree(stored, folder / _SEGMENTER)
        kind.train(lines, settings, folder)


class LanguageModel:
    def __init__(self, folder: Path) -> None:
        model = open_model(folder, "lm")
        self._language, name = model.preprocessing["language"], model.preprocessing["segmenter"]
        segmenter = folder / name if name == _SEGMENTER else name and BUNDLED_SEGMENTER
        self._cut = _cutter(self._language, segmenter)
        self._model = _class_of(model.settings["method"])(folder)

    def score(self, lines: Sequence[str]) -> list[LineScore]:
        tokens = self._cut(lines)
        return [
            LineScore(spelling - BITS * log10, len(join_pieces(" ".join(line))) + 1, log10, line)
            for line, (log10, spelling) in zip(tokens, self._model.costs(tokens), strict=True)
        ]

    def summarize(self, lines: Sequence[str]) -> dict[str, float]:
        scores = self.score(lines)
        characters = sum(score.characters for score in scores)
        return {
            "bits a character": sum(score.bits for score in scores) / characters,
            "characters": characters,
            "tokens": sum(len(score.tokens) for score in scores),
        }

    def sample(self, count: int, seed: int = 1) -> list[str]:
        lines = [join_pieces(" ".join(tokens)) for tokens in self._model.sample(count, seed)]
        return [detokenize(line, self._language) for line in lines] if self._language else lines


def _class_of(method: str) -> type[TokenModel]:
    kind: type[TokenModel] = import_method(method, METHODS, __package__)
    return kind


def _name_of(segmenter: Path) -> str:
    return str(segmenter) if segmenter == BUNDLED_SEGMENTER else _SEGMENTER


def _cutter(
    language: str | None, segmenter: Path | None
) -> Callable[[Iterable[str]], list[list[str]]]:
    normalize = normalizer(language) if language else str
    folder = None if segmenter == BUNDLED_SEGMENTER else segmenter
    segment = load_segmenter(folder).text_filter() if segmenter else str

    def cut(lines: Iterable[str]) -> list[list[str]]:
        ready = [
            tokenize(normalize(line), language).lower() if language else line for line in lines
        ]
        return [line.split() for line in segment("\n".join(ready)).split("\n")[: len(ready)]]

    return cut
