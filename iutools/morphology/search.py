"""Beam search for the cheapest paths of arcs through words.

A batch of words moves letter by letter in step, so that each operation is one numpy call for all.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from iutools.morphology import guesser
from iutools.morphology.arcs import (
    ALPHABET,
    ECHOES,
    FINALS,
    START,
    Arcs,
    Array,
    encode,
    entry_of,
    letter_codes,
    ranges,
)
from iutools.morphology.transitions import CATEGORIES, Transitions
from iutools.morphology.trie import ArcIndex

MAX_WORD_LETTERS = 100
_BATCH_WORDS = 6000
_NARROW_BEAM = 10.0
_WIDE_BEAM = 16.0
_WIDEST_BEAM = 36.0
# A path that costs more than this for each letter may be worse than one with a guessed root.
_DOUBTFUL_COST, _DOUBTFUL_COST_A_LETTER = 12.0, 1.6
_IS_VOWEL = np.array([letter in "aiu" for letter in ALPHABET])


class Paths(NamedTuple):
    """Analyses, in order of word and then of cost. The last arc of each ends the word."""

    word: Array
    cost: Array
    length: Array
    """[paths]: how many arcs."""
    arc: Array
    end: Array
    """[all arcs of all paths]: the arc, and how many of the word's letters are read after it."""

    @property
    def starts(self) -> Array:
        """[paths]: where each begins in `arc` and `end`."""
        starts: Array = np.cumsum(self.length) - self.length
        return starts

    def select(self, paths: Array) -> "Paths":
        _, steps = ranges(self.starts[paths], self.length[paths])
        return Paths(
            self.word[paths], self.cost[paths], self.length[paths], self.arc[steps], self.end[steps]
        )


def concatenate(parts: Sequence[Paths]) -> Paths:
    return Paths(*map(np.concatenate, zip(*parts, strict=True)))


def posteriors(word: Array, cost: Array) -> Array:
    """Each path's share of its word's probability."""
    least = np.full(word.max(initial=0) + 1, np.inf)
    np.minimum.at(least, word, cost)
    odds = np.exp(least[word] - cost)
    shares: Array = odds / np.bincount(word, odds)[word]
    return shares


class _Partial(NamedTuple):
    """Paths that have reached one position."""

    word: Array
    cost: Array
    arc: Array
    parent: Array

    def take(self, rows: Array) -> "_Partial":
        return _Partial(*(column.take(rows) for column in self))


class Searcher:
    def __init__(
        self, arcs: Arcs, transitions: Transitions, pair_costs: Array, letter_costs: Array
    ) -> None:
        """`pair_costs` is the matrix of `transitions`, perhaps adjusted."""
        self.pair_costs, self.letter_costs = pair_costs.ravel(), letter_costs
        history = transitions.history[arcs.morpheme]
        category = transitions.class_category[transitions.history_class]
        self.cost, self.morpheme, self.needs = arcs.cost, arcs.morpheme, arcs.needs
        self.forbids = arcs.forbids
        self.letters = np.strings.str_len(arcs.text).astype(np.int32)
        self.row = history * np.int32(pair_costs.shape[1])
        self.state = history * np.int32(len(FINALS)) + arcs.exit
        self.state_count = len(pair_costs) * len(FINALS)
        self.key = category[history].astype(np.int32) * START + entry_of(arcs.exit, 0)
        self.guesses = np.flatnonzero(arcs.text == b"_")
        self.guess_final = arcs.exit[self.guesses]

        roots = np.flatnonzero((arcs.entry == START) & (arcs.text != b"_"))
        self.roots = _index(arcs, roots, np.zeros_like(roots), 1)
        affixes, allowed = np.flatnonzero(arcs.entry != START), np.isfinite(transitions.class_costs)
        follows = [allowed[transitions.class_category == kind].any(axis=0) for kind in CATEGORIES]
        filed, kinds = np.nonzero(np.array(follows).T[arcs.morpheme[affixes]])
        keys = kinds * START + arcs.entry[affixes[filed]]
        self.affixes = _index(arcs, affixes[filed], keys, len(CATEGORIES) * START)

    def best(self, words: Sequence[str], keep: int = 1) -> Paths:
        """Search narrowly for known roots; then widely, with guesses, where that did badly."""
        first = self.search(words, keep, _NARROW_BEAM, guess=False)
        letters = np.fromiter(map(len, words), int, len(words))
        costs = np.full(len(words), np.inf)
        np.minimum.at(costs, first.word, first.cost)
        doubtful = costs > _DOUBTFUL_COST + _DOUBTFUL_COST_A_LETTER * letters
        again = np.flatnonzero(doubtful)
        second = self.thorough([words[index] for index in again.tolist()], keep)
        sure = first.select(np.flatnonzero(~doubtful[first.word]))
        return _merged(sure, second, again)

    def thorough(self, words: Sequence[str], keep: int, beam: float = _WIDE_BEAM) -> Paths:
        """With guesses; a known root that leads nowhere can crowd those out, so try twice."""
        first = self.search(words, keep, beam)
        again = np.setdiff1d(np.arange(len(words)), first.word)
        return _merged(
            first, self.search([words[i] for i in again.tolist()], keep, _WIDEST_BEAM), again
        )

    def search(self, words: Sequence[str], keep: int, beam: float, *, guess: bool = True) -> Paths:
        """The `keep` best paths for each word, of at most `MAX_WORD_LETTERS` lower-case letters."""
        size = max(_BATCH_WORDS // keep // (1 + 2 * guess), 50)
        parts = [Paths(*(np.zeros(0, int) for _ in Paths._fields))]
        for start in range(0, len(words), size):
            paths = _Batch(self, words[start : start + size], keep, beam).run(guess)
            parts.append(paths._replace(word=paths.word + start))
        return concatenate(parts)


def _merged(paths: Paths, more: Paths, words_of_more: Array) -> Paths:
    paths = concatenate([paths, more._replace(word=words_of_more[more.word])])
    return paths.select(np.argsort(paths.word, kind="stable"))


def _index(arcs: Arcs, rows: Array, keys: Array, key_count: int) -> ArcIndex:
    texts, text_of = np.unique(arcs.text[rows], return_inverse=True)
    return ArcIndex(texts, text_of, keys, rows.astype(np.int32), key_count)


class _Batch:
    def __init__(self, searcher: Searcher, words: Sequence[str], keep: int, beam: float) -> None:
        self.model, self.keep, self.beam = searcher, keep, beam
        self.codes = np.pad(letter_codes(encode(word + "$" for word in words)), ((0, 0), (0, 1)))
        self.count, self.width = self.codes.shape
        self.best = np.full(self.count * self.width, np.inf, np.float32)
        self.waiting: dict[int, list[_Partial]] = defaultdict(list)
        self.kept: list[_Partial] = []
        self.positions: list[int] = []
        self.kept_count = 0

    def run(self, guess: bool) -> Paths:
        self._start(guess)
        for position in range(1, self.width):
            if parts := self.waiting.pop(position, None):
                paths = self._prune(
                    _Partial(*map(np.concatenate, zip(*parts, strict=True))), position
                )
                self._advance(paths, position)
        return self._trace()

    def _start(self, guess: bool) -> None:
        model = self.model
        words, texts = model.roots.matches(self.codes.ravel(), np.arange(self.count) * self.width)
        owners, arcs = model.roots.arcs(texts, np.zeros_like(texts))
        roots = _Partial(words[owners], model.cost[arcs], arcs, np.full(len(arcs), -1))
        self._queue(roots, model.letters[arcs])
        if guess:
            costs = guesser.prefix_costs(model.letter_costs, self.codes)[..., model.guess_final]
            words, last, kind = np.nonzero(np.isfinite(costs))
            arcs = model.guesses[kind].astype(np.int32)
            costs = costs[words, last, kind] + model.cost[arcs]
            self._queue(_Partial(words, costs, arcs, np.full(len(arcs), -1)), last + 1)

    def _queue(self, paths: _Partial, ends: Array) -> None:
        cells = paths.word * self.width + ends
        np.minimum.at(self.best, cells, paths.cost)
        rows = (paths.cost < self.best.take(cells) + self.beam).nonzero()[0]
        ends = ends.take(rows).astype(np.uint8)
        paths, start = paths.take(rows.take(ends.argsort(kind="stable"))), 0
        for end, count in enumerate(np.bincount(ends).tolist()):
            if count:
                self.waiting[end].append(_Partial(*(a[start : start + count] for a in paths)))
                start += count

    def _prune(self, paths: _Partial, position: int) -> _Partial:
        """Keep those within the beam, and only the best few that have the same future."""
        excess = paths.cost - self.best.take(paths.word * self.width + position)
        rows = (excess < self.beam).nonzero()[0]
        futures = paths.word.take(rows) * self.model.state_count
        futures += self.model.state.take(paths.arc.take(rows))
        # Sorting one integer is much faster than sorting by two keys. The arc settles ties, so
        # that a word's analysis does not depend on the others in its batch.
        rank = (excess.take(rows).clip(-16) * 1024 + 16384).astype(np.int64) << 12
        rank |= paths.arc.take(rows) & 0xFFF
        order = (futures << 28 | rank).argsort(kind="stable")
        futures, first = futures.take(order), np.ones(len(order), bool)
        first[self.keep :] = futures[self.keep :] != futures[: -self.keep]
        return paths.take(rows.take(order[first]))

    def _advance(self, paths: _Partial, position: int) -> None:
        model = self.model
        before = self.codes[:, position - 1]
        two_vowels = _IS_VOWEL[before] & _IS_VOWEL[self.codes[:, position - 2]]
        no_echo = (before != self.codes[:, position]) * np.int8(ECHOES)

        # An ending such as the plural -t is all last consonant, so its arc reads no letter.
        numbers = self._record(paths, position)
        keys = model.key.take(paths.arc) + two_vowels.take(paths.word)
        owners, arcs = model.affixes.arcs(model.affixes.empty_text, keys)
        silent = self._extend(paths, numbers, owners, arcs, no_echo)
        silent = self._prune(silent, position) if len(silent.word) else silent
        numbers = np.concatenate([numbers, self._record(silent, position)])
        paths = _Partial(*map(np.concatenate, zip(paths, silent, strict=True)))
        keys = model.key.take(paths.arc) + two_vowels.take(paths.word)

        live = np.bincount(paths.word, minlength=1).nonzero()[0]
        if not len(live):
            return
        matched, texts = model.affixes.matches(self.codes.ravel(), live * self.width + position)
        counts = np.bincount(live.take(matched), minlength=self.count)
        starts = np.cumsum(counts) - counts
        pairs, places = ranges(starts.take(paths.word), counts.take(paths.word))
        owners, arcs = model.affixes.arcs(texts.take(places), keys.take(pairs))
        longer = self._extend(paths, numbers, pairs.take(owners), arcs, no_echo)
        self._queue(longer, model.letters.take(longer.arc) + position)

    def _extend(
        self, paths: _Partial, numbers: Array, owners: Array, arcs: Array, no_echo: Array
    ) -> _Partial:
        model = self.model
        cells = model.row.take(paths.arc).take(owners) + model.morpheme.take(arcs)
        costs = paths.cost.take(owners) + model.pair_costs.take(cells) + model.cost.take(arcs)
        lacks = no_echo.take(paths.word) | model.forbids.take(paths.arc)
        costs[(model.needs.take(arcs) & lacks.take(owners)).nonzero()] = np.inf
        return _Partial(paths.word.take(owners), costs, arcs, numbers.take(owners))

    def _record(self, paths: _Partial, position: int) -> Array:
        self.kept.append(paths)
        self.positions.append(position)
        self.kept_count += len(paths.word)
        return np.arange(self.kept_count - len(paths.word), self.kept_count)

    def _trace(self) -> Paths:
        """Follow the parents back from each path that has ended its word."""
        self._record(_Partial(*(np.zeros(0, np.int32) for _ in _Partial._fields)), 0)
        kept = _Partial(*map(np.concatenate, zip(*self.kept, strict=True)))
        ends = np.repeat(self.positions, [len(paths.word) for paths in self.kept])
        finished = np.flatnonzero(self.model.morpheme.take(kept.arc) == 0)
        finished = finished[np.argsort(kept.word[finished], kind="stable")]
        columns = [finished]
        while (columns[-1] >= 0).any():
            columns.append(np.where(columns[-1] < 0, -1, kept.parent.take(columns[-1])))
        table = np.stack(columns[::-1], axis=1)
        steps = table[table >= 0]
        lengths = np.count_nonzero(table >= 0, axis=1)
        return Paths(
            kept.word[finished], kept.cost[finished], lengths, kept.arc[steps], ends[steps]
        )
