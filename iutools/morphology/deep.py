"""Reading deep morphemes in any notation, and writing the words that they make."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache

import numpy as np

from iutools.morphology.arcs import CLIPPED, FINAL_LETTERS, UNUSUAL, decode
from iutools.morphology.generator import Generator, Morph
from iutools.morphology.model import Morphology
from iutools.morphology.morpheme import (
    GUESSED,
    NAME_ID,
    ROOT_KINDS,
    citation_form,
    kind_of,
    make_id,
)
from iutools.morphology.notation import Literal, split_deep
from iutools.text.roman import fold_variants, is_spellable

MAX_MORPHEMES = 100
_BROKEN_RULE_COST = 25.0
_UNKNOWN_COST = 40.0
_VARIANT_FORM_COST = 6.0
# An affix that the model lacks is treated as one of these by its neighbours.
_STAND_INS = {"nn": "paaq/1nn", "nv": "tuq/1nv", "vn": "paluk/1vn", "vv": "saali/1vv"}

Word = list[Morph]
Speller = Callable[[Sequence[Word]], Sequence[str | None]]
"""Spells words in the grammar's place. Those that it gives no spelling are left to the grammar."""


class DeepReader:
    """Finds the morphemes meant by ids, or by forms alone."""

    def __init__(self, morphology: Morphology) -> None:
        self._model = morphology
        self._morph = lru_cache(1 << 16)(self._morph_of_id)

    def read(self, pieces: Sequence[str]) -> list[Word | str]:
        """The words in a token's pieces (each may be an analysis, or have `+`), and the rest."""
        parts: list[list[str] | str] = []
        items = split_deep(pieces)
        if len(items) > MAX_MORPHEMES:
            return list(pieces)
        for item in items:
            if isinstance(item, Literal):
                parts.append(str(item))
            elif parts and isinstance(parts[-1], list) and kind_of(item) not in ROOT_KINDS:
                parts[-1].append(item)
            else:
                parts.append([item])
        return [self.resolve(part) if isinstance(part, list) else part for part in parts]

    def resolve(self, items: Sequence[str]) -> Word:
        """Look up ids; of the morphemes that bare forms may be, take the likeliest sequence."""
        if all("/" in item for item in items):
            return list(map(self._morph, items))
        pair_costs, history = self._model.costs[1], self._model.transitions.history

        def step(before: Morph, number: int) -> float:
            is_affix = number < pair_costs.shape[1]
            cost = pair_costs[history[before.number], number] if is_affix else _BROKEN_RULE_COST
            return min(float(cost), _BROKEN_RULE_COST)

        paths = [(cost, [morph]) for morph, cost in self._options(items[0], first=True)]
        for item in items[1:]:
            paths = [
                min(
                    (cost + own + step(path[-1], morph.number), [*path, morph])
                    for cost, path in paths
                )
                for morph, own in self._options(item, first=False)
            ]
        return min((cost + step(path[-1], 0), path) for cost, path in paths)[1]

    def _options(self, item: str, *, first: bool) -> list[tuple[Morph, float]]:
        if "/" in item:
            return [(self._morph(item), 0)]
        form = fold_variants(item.lower())
        morphemes = self._model.morphemes
        options = [
            (Morph(number, form), cost + _BROKEN_RULE_COST * (morphemes[number].is_root != first))
            for number, cost in sorted(self._by_form.get(form, {}).items())
            if first or not morphemes[number].is_root
        ]
        if first or not options:
            stand_ins = ("n", "v") if first else ("nn", "nv", "vn", "vv")
            options += [
                (self._morph(f"{item}/{GUESSED}{kind}"), _UNKNOWN_COST) for kind in stand_ins
            ]
        return options

    @cached_property
    def _by_form(self) -> dict[str, dict[int, float]]:
        """Each morpheme under its form, and under its usual variants."""
        arcs, morphemes = self._model.arcs, self._model.morphemes
        least = np.full(len(morphemes), np.inf)
        np.minimum.at(least, arcs.morpheme, self._model.costs[0])
        # A dual ending lengthens its stem, so its form typed alone more likely means the singular.
        least += [_VARIANT_FORM_COST * 2 * ("number-d" in m.tags) for m in morphemes]
        plain = arcs.select((arcs.slips == 0) & (arcs.exit != CLIPPED) & (arcs.prior < UNUSUAL))
        columns = plain.text, plain.tail, plain.exit, plain.morpheme
        found: dict[str, dict[int, float]] = defaultdict(dict)
        for text, tail, final, number in set(zip(*(c.tolist() for c in columns), strict=True)):
            form = decode(text)[tail:] + FINAL_LETTERS[final]
            found[form][number] = least[number] + _VARIANT_FORM_COST
        for number, morpheme in enumerate(morphemes):
            found[citation_form(morpheme.id)][number] = least[number]
        return found

    def _morph_of_id(self, morpheme_id: str) -> Morph:
        numbers, (written, _, signature) = self._model.numbers, morpheme_id.rpartition("/")
        form, kind = fold_variants(written.lower()), kind_of(morpheme_id)
        for spelling in (morpheme_id, make_id(form, signature)):
            if spelling in numbers:
                return Morph(numbers[spelling], form)
        if kind in ROOT_KINDS:
            native = is_spellable(form)
            stand_in = f"/{GUESSED}{'v' if kind == 'v' else 'n'}" if native else NAME_ID
            return Morph(numbers[stand_in], form if native else written, is_known=False)
        # An id that is wrong only in its number or features still names a sound behaviour.
        alike = (n for n in self._by_form.get(form, ()) if self._model.morphemes[n].kind == kind)
        if number := min(alike, default=0):
            return Morph(number, form)
        return Morph(numbers[_STAND_INS.get(kind, _STAND_INS["nn"])], form, is_known=False)


def id_of(morph: Morph, morphology: Morphology) -> str:
    """Empty for a foreign stem, and for an affix that the morphology lacks."""
    known = morphology.morphemes[morph.number].id
    if morph.is_known:
        return known
    return make_id(morph.text, known[1:]) if known.startswith("/") else ""


class DeepToSurface:
    """Writes tokens of deep morphemes as words."""

    def __init__(
        self, morphology: Morphology, *, all_spellings: bool = False, speller: Speller | None = None
    ) -> None:
        self._reader, self._generator = DeepReader(morphology), Generator(morphology)
        self._all_spellings, self._speller = all_spellings, speller

    def __call__(self, tokens: Sequence[Sequence[str]]) -> list[str]:
        """Each token is a list of pieces. With `all_spellings`, a word's are joined by `|`."""
        readings = list(map(self._reader.read, tokens))
        sequences = [part for reading in readings for part in reading if isinstance(part, list)]
        if self._all_spellings:
            words: Iterator[str] = map("|".join, self._generator.spellings(sequences))
        else:
            learned = self._speller(sequences) if self._speller else [None] * len(sequences)
            rest = [word for word, found in zip(sequences, learned, strict=True) if not found]
            generated = iter(self._generator.generate(rest))
            words = (found or next(generated) for found in learned)
        return [
            "".join([next(words) if isinstance(part, list) else part for part in reading])
            for reading in readings
        ]
