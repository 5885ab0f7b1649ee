"""Judging any language's spelling by a word list, and by a model for the words that it lacks."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import regex

from iutools.errors import UserError
from iutools.lm.base import Lines
from iutools.lm.kneser_ney import estimate
from iutools.lm.model import LanguageModel
from iutools.models import open_model
from iutools.segmenters.methods import load_segmenter
from iutools.spelling.edits import Letters
from iutools.spelling.judge import MAX_LETTERS, Judge, Verdict, Word
from iutools.text.normalize import normalizer
from iutools.text.tokenize import tokenizer

_ORDER = 5
_MAX_ALPHABET = 120
_LETTER_WORDS, _SEGMENTED_WORDS, _TRIAL_WORDS = 100_000, 20_000, 500
# An unlisted word is well formed if the model likes it as much as it does this share of rare words.
_ACCEPTED_SHARE = 0.9
_UNSEEN_MORPH_COST_A_LETTER = 2.5
_PLAIN_WORD = regex.compile(r"[\p{L}\p{M}'’ʼ&]+")

Costs = Callable[[Sequence[str]], list[float]]


class ListJudge(Judge):
    def __init__(self, language: str, tokens: Counter[str], model: Path | None = None) -> None:
        """`model` is a segmenter or a language model."""
        self._tokenizer, self._normalize = tokenizer(language), normalizer(language)
        counts: Counter[str] = Counter()
        for token, count in tokens.items():
            counts.update({word.key: count for word in self.words(token)})
        if not counts:
            raise UserError("another language needs a list of its words: give one with --words")
        total, words = counts.total(), [word for word, _ in counts.most_common()]
        self._listed = {word: math.log(total / count) for word, count in counts.items()}
        alphabet = dict(Counter("".join(words)).most_common(_MAX_ALPHABET)).keys()
        common = [word for word in words[:_LETTER_WORDS] if alphabet >= set(word)]
        self.letters = Letters(estimate(common, _ORDER))
        self._costs, self._limit = None, -math.inf
        if model:
            rare = words[len(words) // 2 :]
            trial = rare[:: len(rare) // _TRIAL_WORDS + 5]
            others = (counts - Counter({word: counts[word] for word in trial})).most_common()
            self._costs = _model_costs(model, [word for word, _ in others] or trial)
            rates = np.divide(self._costs(trial), [len(word) + 1 for word in trial])
            self._limit = float(np.quantile(rates, _ACCEPTED_SHARE))

    def words(self, token: str) -> list[Word]:
        found, end = [], 0
        for part in self._tokenizer.split(token):
            start = token.find(part, end)
            end = start + len(part)
            if 1 < len(part) <= MAX_LETTERS and _PLAIN_WORD.fullmatch(part):
                found.append(Word(start, end, self._normalize(part).lower()))
        return found

    def judge(self, keys: Sequence[str]) -> list[Verdict]:
        unlisted = [key for key in keys if key not in self._listed]
        guessed = zip(unlisted, self._costs(unlisted), strict=True) if self._costs else ()
        likely = {key: cost for key, cost in guessed if cost <= self._limit * (len(key) + 1)}
        costs = (self._listed.get(key, likely.get(key, math.inf)) for key in keys)
        return [Verdict(cost, cost < math.inf) for cost in costs]


def _model_costs(folder: Path, words: Sequence[str]) -> Costs:
    """By a language model, or by bigrams of the morphs that a segmenter finds in these words."""
    if open_model(folder, "lm", "segmenter").kind == "lm":
        model = LanguageModel(folder)
        return lambda keys: [score.bits * math.log(2) for score in model.score(keys)]
    segmenter = load_segmenter(folder)
    bigrams = estimate(segmenter.split(words[:_SEGMENTED_WORDS]), 2)

    def costs(keys: Sequence[str]) -> list[float]:
        cut: Lines = segmenter.split(keys)
        new = [sum(len(morph) for morph in word if morph not in bigrams.numbers) for word in cut]
        spelling = np.multiply(new, _UNSEEN_MORPH_COST_A_LETTER)
        return list((spelling - math.log(10) * bigrams.score_lines(cut)).tolist())

    return costs
