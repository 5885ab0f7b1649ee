"""Tokens to the pieces that a network reads and writes, and back."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from iutools.morphology.morpheme import GUESSED, ROOT_KINDS, kind_of
from iutools.morphology.notation import is_id
from iutools.segmenters.bpe import BytePairs
from iutools.segmenters.pieces import JOINER, MARKER, join_pieces, mark
from iutools.text.words import WordMapper
from iutools.translation.carry import GLUE, PLACEHOLDERS

if TYPE_CHECKING:
    from iutools.morphology.analyzer import Analyzer
    from iutools.morphology.deep import DeepToSurface
    from iutools.morphology.model import Morphology

# A morpheme that is rarer than this is spelled out, so that the network learns to spell any.
_LEAST_MORPHEME_COUNT = 8
# The morphology knows the ending of a number, but not of the sign that stands for one.
_ANY_STEM = "0"
_WORD = re.compile(rf"(?:\S+{JOINER})*\S+")


class Units:
    """What a language's tokens are made of before BPE: here, each is one unit."""

    def cut(self, tokens: Sequence[str]) -> list[list[str]]:
        return [[token] for token in tokens]

    def group(self, units: Iterable[str]) -> list[list[str]]:
        """The units of each word."""
        return [[unit] for unit in units]

    def spell(self, words: Sequence[list[str]]) -> list[str]:
        return list(map("".join, words))


class DeepMorphemes(Units):
    """Inuktitut words are the ids of their morphemes, which old and new spellings share."""

    @cached_property
    def _morphology(self) -> "Morphology":
        from iutools.morphology.model import load_morphology

        return load_morphology()

    @cached_property
    def _analyzer(self) -> "Analyzer":
        from iutools.morphology.analyzer import Analyzer

        return Analyzer(self._morphology)

    @cached_property
    def _generate(self) -> "DeepToSurface":
        from iutools.morphology.deep import DeepToSurface

        return DeepToSurface(self._morphology)

    def cut(self, tokens: Sequence[str]) -> list[list[str]]:
        readings = self._analyzer.read([token.replace(GLUE, _ANY_STEM) for token in tokens])
        words = []
        for token, reading in zip(tokens, readings, strict=True):
            if len(reading) > 1 or isinstance(reading[0], str):
                words.append([token])
                continue
            root, *affixes = (piece.id for piece in reading[0])
            words.append([GLUE + root[1:] if token.startswith(GLUE) else root, *affixes])
        return words

    def group(self, units: Iterable[str]) -> list[list[str]]:
        words: list[list[str]] = []
        for unit in units:
            if not is_id(unit) or kind_of(unit) in ROOT_KINDS:
                words.append([unit])
            elif words and is_id(words[-1][-1]):
                words[-1].append(unit)
            elif words and (words[-1][-1].isalpha() or words[-1][-1] in PLACEHOLDERS):
                words.append([f"{GLUE}-/{GUESSED}n", unit])
        return words

    def spell(self, words: Sequence[list[str]]) -> list[str]:
        distinct = list(dict.fromkeys(tuple(word) for word in words if is_id(word[0])))
        spelled = dict(zip(distinct, self._generate(distinct), strict=True))
        return [spelled.get(tuple(word), word[0]) for word in words]


def count_units(units: Units, tokens: Mapping[str, int], batch: int = 30_000) -> Counter[str]:
    counts: Counter[str] = Counter()
    listed = list(tokens)
    for start in range(0, len(listed), batch):
        part = listed[start : start + batch]
        for token, word in zip(part, units.cut(part), strict=True):
            for unit in word:
                counts[unit] += tokens[token]
    return counts


def divide_units(counts: Mapping[str, int]) -> tuple[set[str], Counter[str]]:
    """The units that get a piece of their own, and the counts of what BPE must spell."""
    whole, spelled = set(PLACEHOLDERS), Counter[str]()
    for unit, count in counts.items():
        if is_id(unit) and count >= _LEAST_MORPHEME_COUNT:
            whole.add(unit)
        elif unit not in whole:
            spelled[_form_and_class(unit)[0]] += count
    return whole, spelled


def _form_and_class(unit: str) -> tuple[str, str]:
    if not is_id(unit):
        return unit, ""
    form, slash, signature = unit.rpartition("/")
    return form.lower(), slash + signature


class Codec:
    """One language's tokens to pieces, and back."""

    def __init__(
        self, units: Units, bpe: BytePairs | None, known: Container[str], *, closed: bool = True
    ) -> None:
        """With `closed`, `known` is every piece that may be given; without, only whole units.

        With no `bpe`, every unit is one piece.
        """
        self.units, self._bpe, self._known, self._closed = units, bpe, known, closed
        self._encode = WordMapper(self._encode_tokens)

    def encode(self, sentences: Sequence[Sequence[str]]) -> list[list[str]]:
        lines = self._encode("\n".join(map(" ".join, sentences)).lower()).split("\n")
        return list(map(str.split, lines[: len(sentences)]))

    def _encode_tokens(self, tokens: list[str]) -> list[str]:
        return [
            " ".join([piece for unit in word for piece in self.pieces(unit)])
            for word in self.units.cut(tokens)
        ]

    def pieces(self, unit: str) -> list[str]:
        form, word_class = _form_and_class(unit)
        if not self._bpe or unit in PLACEHOLDERS or (word_class and unit in self._known):
            return [unit]
        pieces = mark([*self._bpe.cut(form), *filter(None, [word_class])])
        letters = pieces[:-1] if word_class else pieces
        known = [part for piece in letters for part in self._known_parts(piece)]
        return [*known, *pieces[len(letters) :]]

    def _known_parts(self, piece: str) -> list[str]:
        """BPE can give a piece that was merged away everywhere in training; cut that further."""
        letters = piece.removesuffix(MARKER)
        if not self._closed or piece in self._known or len(letters) == 1:
            return [piece]
        sizes = range(len(letters) - 1, 0, -1)
        size = next((size for size in sizes if letters[:size] + MARKER in self._known), 1)
        return [letters[:size] + MARKER, *self._known_parts(piece[size:])]

    def words(self, pieces: Sequence[str]) -> list[list[str]]:
        """The units of each word. A whole unit is never the end of an unfinished one."""
        spaced = (f" {p}" if p in PLACEHOLDERS or is_id(p) else p for p in pieces)
        return self.units.group(join_pieces(" ".join(spaced)).split())

    def decode(self, outputs: Sequence[Sequence[str]]) -> list[list[str]]:
        sentences = list(map(self.words, outputs))
        tokens = iter(self.units.spell([word for words in sentences for word in words]))
        return [[next(tokens) for _ in words] for words in sentences]

    def read(self, line: str) -> list[str]:
        """The pieces of words that may be whole, or cut as `iu-segment` or `write` cuts them."""
        if MARKER in line and all(piece in self._known for piece in line.split()):
            return line.split()
        words = [word.split(" ") for word in _WORD.findall(" ".join(line.split()))]
        plain = self.encode([[join_pieces(" ".join(word))] for word in words])
        pieces = []
        for word, encoded in zip(words, plain, strict=True):
            units = [unit.removesuffix(MARKER) for unit in word]
            is_deep = isinstance(self.units, DeepMorphemes) and any(map(is_id, units))
            pieces += (
                [piece for unit in units for piece in self.pieces(unit)] if is_deep else encoded
            )
        return pieces

    def write(self, pieces: Sequence[str]) -> list[str]:
        """As `iu-segment` writes them: BPE's pieces, or deep morphemes."""
        if not isinstance(self.units, DeepMorphemes):
            return list(pieces)
        return [piece for word in self.words(pieces) for piece in mark(word)]
