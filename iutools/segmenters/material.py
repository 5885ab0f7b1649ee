"""What a segmenter learns from."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Self

from iutools.files import read_lines
from iutools.morphology.gold import GoldWord
from iutools.segmenters.letters import Letters, is_cuttable, lower_case
from iutools.text.words import count_words


@dataclass(frozen=True)
class Material:
    tokens: Counter[str] = field(default_factory=Counter)
    """Of the raw text, as written."""
    annotated: Sequence[GoldWord] = ()
    """In lower case."""

    @cached_property
    def letters(self) -> Letters:
        return Letters.learn(self.tokens, [entry.word for entry in self.annotated])

    @cached_property
    def lower_tokens(self) -> Counter[str]:
        """The tokens that could be cut, with any punctuation, and the annotated words."""
        counts = Counter(entry.word for entry in self.annotated)
        for token, count in self.tokens.items():
            if is_cuttable(token):
                counts[lower_case(token)] += count
        return counts

    @cached_property
    def words(self) -> Counter[str]:
        """The lower-case words of the raw text, without punctuation, numbers and names."""
        counts: Counter[str] = Counter()
        for token, count in self.tokens.items():
            for word in self.letters.divide(token)[1::2]:
                counts[lower_case(word)] += count
        return counts

    def commonest_words(self, limit: int) -> Counter[str]:
        """So many of `words`, and the annotated words."""
        return Counter(dict(self.words.most_common(limit))) + Counter(
            e.word for e in self.annotated
        )

    def only(self, part: str) -> Self:
        """See `Settings.learn_from`."""
        if part == "text":
            return replace(self, annotated=[e._replace(analyses=[]) for e in self.annotated])
        return replace(self, tokens=Counter()) if part == "annotated" else self

    @cached_property
    def analysed(self) -> list[GoldWord]:
        return [entry for entry in self.annotated if entry.analyses]


def count_tokens(texts: Iterable[Path]) -> Counter[str]:
    """The tokens of running text, or of a list whose every line is `count word`."""
    tokens: Counter[str] = Counter()
    for path in texts:
        listed, as_text = Counter[str](), Counter[str]()
        lines = read_lines(path)
        for line in lines:
            if len(cells := line.split()) == 2 and cells[0].isdecimal() and len(cells[0]) < 12:
                listed[cells[1]] += int(cells[0])
                as_text.update(cells)
            elif cells:
                listed = as_text + count_words(chain([line], lines))
        tokens += listed
    return tokens
