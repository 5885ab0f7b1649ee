"""BLEU, m-BLEU (Luong et al. 2010) and chrF, counted by sacreBLEU."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from sacrebleu.metrics.base import Metric
from sacrebleu.metrics.bleu import BLEU
from sacrebleu.metrics.chrf import CHRF

from iutools import __version__
from iutools.errors import UserError
from iutools.segmenters.methods import open_segmenter
from iutools.segmenters.pieces import JOINER, join_pieces
from iutools.text.languages import get_language
from iutools.text.normalize import normalizer
from iutools.text.tokenize import tokenize

NAMES = {"bleu": "BLEU", "mbleu": "m-BLEU", "chrf": "chrF"}
# sacreBLEU keeps every reference n-gram of a call in memory.
_LINES_AT_ONCE = 250
MAX_LINE_LETTERS = 1_000_000

Counts = dict[str, list[list[int]]]
Mapper = Callable[[Callable[[int], Counts], Iterator[int]], Iterable[Counts]]


@dataclass(frozen=True)
class Result:
    """One system under one metric."""

    metric: Metric
    statistics: list[list[int]]
    """Each sentence's counts."""
    signature: str

    def score_of(self, counts: list[int]) -> float:
        return float(self.metric._compute_score_from_stats(counts).score)

    @cached_property
    def totals(self) -> list[int]:
        return [sum(column) for column in zip(*self.statistics, strict=True)]

    @property
    def score(self) -> float:
        return self.score_of(self.totals)

    def sentence_scores(self) -> list[float]:
        """BLEU here ignores the n-gram orders that a short sentence lacks, as sacreBLEU advises."""
        metric = BLEU(effective_order=True) if isinstance(self.metric, BLEU) else self.metric
        return [metric._compute_score_from_stats(counts).score for counts in self.statistics]

    @property
    def is_too_short(self) -> bool:
        """Whether BLEU is 0 only because no line has four tokens."""
        return isinstance(self.metric, BLEU) and self.totals[0] > 0 and self.totals[-1] == 0


class Scorer:
    def __init__(
        self,
        references: Sequence[Sequence[str]],
        language: str = "iu",
        segmenter: Path | None = None,
        *,
        script: str | None = None,
        lowercase: bool = False,
        as_is: bool = False,
        mapper: Mapper = map,
    ) -> None:
        """
        Args:
            references: One or more translations of the whole test set, each a list of lines.
            segmenter: The model for m-BLEU; by default the bundled one for Inuktitut, and whole
                tokens for other languages.
            script: Where BLEU and chrF compare Inuktitut; `roman` by default.
            as_is: Give BLEU and chrF the text untouched, so that they equal sacreBLEU's.
            mapper: Like `map`; it may spread the counting over processes.
        """
        if not references or isinstance(references[0], str) or not references[0]:
            raise UserError("there are no reference lines to score against")
        self._size = len(references[0])
        entry = get_language(language)
        self._language, self._as_is, self._mapper = entry.code, as_is, mapper
        inuktitut = bool(entry.syllabary)
        to_script = normalizer(language, script) if inuktitut or script else str
        self._to_script: Callable[[str], str] = to_script
        self._to_roman = normalizer(language) if inuktitut and script else to_script
        # Syllabics have no capitals, so case cannot count when scripts are mixed.
        lowercase |= inuktitut and not as_is
        # `force` stops sacreBLEU from warning about tokenised input.
        self._metrics: dict[str, Metric] = {
            "bleu": BLEU(lowercase, force=True),
            "mbleu": BLEU(lowercase, force=True, tokenize="none"),
            "chrf": CHRF(lowercase=lowercase),
        }

        self._segment: Callable[[str], str] = str
        pieces = "none"
        if segmenter or inuktitut:
            model, self._segment = open_segmenter(segmenter)
            pieces = f"{model.settings['method']}-{model.fingerprint}"
        spelling = f"{entry.code}-{script or entry.scripts[0]}" if inuktitut else "none"
        words = "" if as_is else f"|norm:{spelling}|iutools:{__version__}"
        morphs = f"|seg:{pieces}|lang:{entry.code}|iutools:{__version__}"
        self._settings = {"bleu": words, "mbleu": morphs, "chrf": words}
        self._references = [self._views(lines) for lines in references]

    def score(self, hypotheses: Sequence[str]) -> dict[str, Result]:
        """A result for each key of `NAMES`."""
        views = self._views(hypotheses)

        def count(start: int, size: int = _LINES_AT_ONCE) -> Counts:
            lines = slice(start, start + size)
            return {
                name: metric._extract_corpus_statistics(
                    views[name][lines], [reference[name][lines] for reference in self._references]
                )
                for name, metric in self._metrics.items()
            }

        # A metric learns the number of references, for its signature, only by counting.
        parts = [count(0, 1), *self._mapper(count, iter(range(1, self._size, _LINES_AT_ONCE)))]
        return {
            name: Result(
                metric,
                [counts for part in parts for counts in part[name]],
                f"{metric.get_signature()}{self._settings[name]}",
            )
            for name, metric in self._metrics.items()
        }

    def _views(self, lines: Sequence[str]) -> dict[str, Sequence[str]]:
        """The text as each metric sees it."""
        if len(lines) != self._size:
            raise UserError(
                f"unequal line counts: {len(lines)}, where a reference has {self._size}"
            )
        if any(len(line) > MAX_LINE_LETTERS for line in lines):
            raise UserError(f"a line has over {MAX_LINE_LETTERS:,} letters: give a sentence a line")
        text = join_pieces("\n".join(line.replace("\n", " ") for line in lines))
        roman = self._to_roman(text)
        written = roman if self._to_script is self._to_roman else self._to_script(text)
        words = lines if self._as_is else written.split("\n")
        tokens = (tokenize(line, self._language) for line in roman.split("\n"))
        morphs = self._segment("\n".join(tokens)).replace(JOINER, " ").split("\n")
        return {"bleu": words, "mbleu": morphs, "chrf": words}
