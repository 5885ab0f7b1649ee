"""Type-token curves, and the surface forms of deep morphemes."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count, islice
from typing import Any

from iutools.morphology.notation import Piece, Reading
from iutools.text.normalize import normalizer
from iutools.text.tokenize import tokenizer
from iutools.text.words import has_letter

_BATCH_LINES = 10_000
_TABLE_STEPS = (1, 2, 5)
_PLOT_STEPS = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8, 9)

Table = list[list[str]]


class Curve:
    def __init__(self) -> None:
        self.tokens, self._types, self._points = 0, set[str](), dict[int, int]()
        self._marks = (round(step * 10**power) for power in count(2) for step in _PLOT_STEPS)
        self._next = next(self._marks)

    def add(self, tokens: Sequence[str]) -> None:
        start = 0
        while (end := self._next - self.tokens) <= len(tokens):
            self._types.update(tokens[start:end])
            self._points[self._next] = len(self._types)
            start, self._next = end, next(self._marks)
        self._types.update(tokens[start:])
        self.tokens += len(tokens)

    @property
    def points(self) -> dict[int, int]:
        """Types after each round number of tokens, and after the last."""
        return self._points | {self.tokens: len(self._types)}


@dataclass
class Statistics:
    curves: dict[str, Curve] = field(default_factory=lambda: defaultdict(Curve))
    pieces: Counter[tuple[str, str]] = field(default_factory=Counter)
    """By deep morpheme and surface form."""

    def forms(self) -> dict[str, dict[str, int]]:
        """The morphemes with the most forms first, and each one's commonest form first."""
        forms: dict[str, dict[str, int]] = defaultdict(dict)
        for (morpheme, form), number in self.pieces.most_common():
            forms[morpheme][form] = number
        return dict(sorted(forms.items(), key=lambda entry: -len(entry[1])))

    def as_json(self) -> dict[str, Any]:
        return {"types": {unit: c.points for unit, c in self.curves.items()}, "forms": self.forms()}


def measure(
    lines: Iterable[str], language: str, read: Callable[[list[str]], list[Reading]] | None = None
) -> Statistics:
    """Words are lower-case tokens that have a letter. One that `read` cannot analyse is a morph."""
    normalize, split, result = normalizer(language), tokenizer(language).split, Statistics()
    analyses: dict[str, list[Piece]] = {}
    rest, curve = iter(lines), result.curves["words"]
    while batch := list(islice(rest, _BATCH_LINES)):
        tokens = (token.lower() for line in batch for token in split(normalize(line)))
        words = list(filter(has_letter, tokens))
        curve.add(words)
        if not read:
            continue
        new = [word for word in dict.fromkeys(words) if word not in analyses]
        for word, reading in zip(new, read(new), strict=True):
            found = [piece for part in reading if isinstance(part, list) for piece in part]
            analyses[word] = found
        pieces = [piece for word in words for piece in analyses[word] or [Piece(word, word)]]
        result.curves["surface morphs"].add([piece.surface for piece in pieces])
        result.curves["deep morphemes"].add([piece.id for piece in pieces])
        result.pieces.update([(p.id, p.surface) for word in words for p in analyses[word]])
    return result


def curves(texts: Mapping[str, Statistics]) -> dict[str, dict[int, int]]:
    return {f"{name}: {unit}": c.points for name in texts for unit, c in texts[name].curves.items()}


def tables(texts: Mapping[str, Statistics]) -> list[Table]:
    """The curves; and, if there are morphemes, how many have each number of forms."""
    found = curves(texts)
    marks = sorted({m for points in found.values() for m in list(points)[:-1] if _is_round(m)})
    growth = [
        ["types after", *found],
        *([str(mark), *(str(points.get(mark, "")) for points in found.values())] for mark in marks),
        ["all types", *(str(max(points.values())) for points in found.values())],
        ["all tokens", *(str(max(points)) for points in found.values())],
    ]
    spread = {name: Counter(map(len, t.forms().values())) for name, t in texts.items() if t.pieces}
    sizes = sorted({size for counts in spread.values() for size in counts})
    rows = [[str(size), *(str(counts[size]) for counts in spread.values())] for size in sizes]
    header = ["surface forms", *(f"{name}: deep morphemes" for name in spread)]
    return [growth, [header, *rows]] if spread else [growth]


def forms_table(texts: Mapping[str, Statistics]) -> Table:
    """Each morpheme, its number of forms, and each form with its count."""
    together = Statistics(pieces=sum((text.pieces for text in texts.values()), Counter()))
    return [
        [morpheme, str(len(forms)), " ".join(f"{form}:{number}" for form, number in forms.items())]
        for morpheme, forms in together.forms().items()
    ]


def _is_round(number: int) -> bool:
    return int(str(number).rstrip("0")) in _TABLE_STEPS
