"""From sequences of morphemes to words, along the same arcs that analysis follows."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from iutools.morphology.arcs import (
    FINAL_LETTERS,
    FINALS,
    START,
    UNUSUAL,
    VOWEL,
    Array,
    decode,
    entry_of,
)
from iutools.morphology.model import Morphology
from iutools.morphology.spelling import VOWELS
from iutools.morphology.usage import Choices, Context, letter_code

MAX_SPELLINGS = 50
_BATCH_WORDS = 4000
# An unusual spelling counts as valid if a fifth of writers use it.
_COMMON_COST = 1.6
# Where writers are divided, lean to the standard spelling.
_PRIOR_WEIGHT = 0.25
_TWO_VOWELS = frozenset(first + second for first in VOWELS for second in VOWELS)


class Morph(NamedTuple):
    number: int
    """In the model; for a root or affix that it lacks, of the one that behaves most like it."""
    text: str
    is_known: bool = True


class _Draft(NamedTuple):
    word: int
    text: str = ""
    exit: int = VOWEL
    forbids: int = 0
    cost: float = 0


class Generator:
    def __init__(self, morphology: Morphology, *, careful: bool = False) -> None:
        """With `careful`, never write a slip or an unusual form, however common: -ii for -iik."""
        self._model, arcs = morphology, morphology.arcs
        self._standard = (arcs.slips == 0) & (arcs.prior < UNUSUAL)
        self._usual = Choices(morphology, self._standard if careful else None)

    @cached_property
    def _valid(self) -> Choices:
        arcs = self._model.arcs
        common = (arcs.slips == 0) & (arcs.entry != START) & (arcs.cost < _COMMON_COST)
        return Choices(self._model, self._standard | common)

    def generate(self, sequences: Sequence[Sequence[Morph]]) -> list[str]:
        """Today's usual spelling of each sequence. One that breaks the grammar is joined anyway."""
        return [spellings[0] for spellings in self._spell(sequences, self._usual, 1)]

    def spellings(self, sequences: Sequence[Sequence[Morph]]) -> list[list[str]]:
        """The usual spelling, then those that some dialect writes, up to `MAX_SPELLINGS` in all."""
        valid = self._spell(sequences, self._valid, MAX_SPELLINGS)
        return [
            list(dict.fromkeys([usual, *others]))[:MAX_SPELLINGS]
            for usual, others in zip(self.generate(sequences), valid, strict=True)
        ]

    def _spell(
        self, sequences: Sequence[Sequence[Morph]], choices: Choices, keep: int
    ) -> Iterator[list[str]]:
        size = max(_BATCH_WORDS // keep, 1)
        for start in range(0, len(sequences), size):
            batch = [[*sequence, Morph(0, "")] for sequence in sequences[start : start + size]]
            results: list[list[str]] = [[] for _ in batch]
            drafts, step = list(map(_Draft, range(len(batch)))), 0
            while drafts:
                drafts = self._extend(batch, drafts, step, choices, keep)
                step += 1
                for draft in drafts:
                    if len(batch[draft.word]) == step:
                        results[draft.word].append(draft.text.removesuffix("$"))
                drafts = [draft for draft in drafts if len(batch[draft.word]) > step]
            yield from results

    def _extend(
        self, batch: list[list[Morph]], drafts: list[_Draft], step: int, choices: Choices, keep: int
    ) -> list[_Draft]:
        """Add each word's next morpheme to its drafts, and keep the best drafts of each word."""
        rows = [_context(batch[draft.word], step, draft) for draft in drafts]
        context = Context(*np.array(rows).T)
        owners, arcs = choices.of(context)
        known = np.array([batch[draft.word][step].is_known for draft in drafts])[owners]
        owners, arcs = owners[known], arcs[known]
        costs = choices.costs(self._model.usage, choices.features(context, owners, arcs), arcs)
        costs += _PRIOR_WEIGHT * choices.arcs.prior[arcs]
        costs += np.array([draft.cost for draft in drafts])[owners]
        words = np.array([draft.word for draft in drafts])[owners]
        best = _best(words, costs, keep)
        table, arcs = choices.arcs, arcs[best]
        columns = owners[best], table.text[arcs], table.exit[arcs], table.forbids[arcs], costs[best]
        longer = [
            _Draft(drafts[owner].word, drafts[owner].text + decode(text), final, forbids, cost)
            for owner, text, final, forbids, cost in zip(
                *(c.tolist() for c in columns), strict=True
            )
        ]
        spelled = set(words.tolist())
        stuck = {draft.word: draft for draft in reversed(drafts) if draft.word not in spelled}
        return longer + [_append(draft, batch[word][step].text) for word, draft in stuck.items()]


def _context(sequence: list[Morph], step: int, draft: _Draft) -> tuple[int, ...]:
    return (
        sequence[step].number,
        entry_of(draft.exit, draft.text[-2:] in _TWO_VOWELS) if step else START,
        draft.forbids,
        letter_code(draft.text[-1:]),
        sequence[0].number,
        sequence[step - 2].number if step > 1 else 0,
        sequence[step - 1].number if step else 0,
        sequence[step + 1].number if step + 1 < len(sequence) else 0,
    )


def _best(words: Array, costs: Array, keep: int) -> Array:
    order = np.lexsort((costs, words))
    first = np.ones(len(order), bool)
    first[keep:] = words[order][keep:] != words[order][:-keep]
    return order[first]


def _append(draft: _Draft, form: str) -> _Draft:
    """Join a form that the grammar has no seam for, changing nothing but a cluster of three."""
    tail = FINAL_LETTERS[draft.exit]
    if form[1:] and set(form.replace("ng", "ŋ")[:2]).isdisjoint(VOWELS):
        tail = ""
    final = FINALS.index(form[-1]) if form[-1:] in FINALS[1:] and form[-2:-1] in VOWELS else VOWEL
    return _Draft(
        draft.word, draft.text + tail + (form[:-1] if final else form), final, 0, draft.cost
    )
