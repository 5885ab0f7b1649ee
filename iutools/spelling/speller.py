"""Deciding whether a word is wrong, and what was meant: a noisy channel."""

import math
from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

from iutools.spelling.edits import Edit, Editor
from iutools.spelling.judge import Judge, Verdict

SUGGESTIONS = 5

# Tuned on dev text, with and without made-up slips. Costs are negative natural logs.
_JUDGE_WEIGHT, _LETTERS_WEIGHT = 0.5, 0.6
# Edits are judged only if the letter model alone does not find them this much worse than the word.
# For slips of the finger, that depends on whether the word is well formed.
_HABIT_SLACK, _TYPO_SLACKS = 3.0, {True: 0.0, False: 5.0}
_EDITS = 6
# Slips of the finger are not looked for in a word that is as ordinary as this.
_PLAIN_COST, _PLAIN_COST_A_LETTER = 10.0, 1.2
# How much likelier a correction must be than a well-formed word.
_WORD_MARGIN = 2.5
# A foreign name costs no more than this, unless a mistake as cheap as a habit explains it.
_NAME_COST, _NAME_COST_A_LETTER = 10.0, 2.2
_NAME_SURCHARGE = 3.0
_HABIT_PRICE = 7.0
_SURE = 0.9
# Edited text has many small slips and many names, so only a common word is put in unseen.
_COMMON_COST, _COMMON_COST_A_LETTER = 12.0, 0.4
_ACCEPTED_COST = 14.0


class Option(NamedTuple):
    cost: float
    word: str
    price: float
    """The part of the cost that is the mistake's."""
    is_word: bool


class Opinion(NamedTuple):
    suggestions: list[str]
    is_sure: bool = False
    """The first suggestion can be put in unseen."""


class Speller:
    def __init__(self, judge: Judge, accepted: Container[str] = ()) -> None:
        self._judge, self._accepted = judge, accepted
        self._habits = Editor(judge.letters, judge.habit_spans, judge.habits)
        self._typos = Editor(judge.letters, judge.typo_spans, judge.typos)

    def review(self, keys: Sequence[str]) -> tuple[dict[str, Opinion], dict[str, str]]:
        """Of these distinct words, the errors; and the variants, each with the usual spelling."""
        known = self._assess(keys)
        usual = self._judge.usual_spellings([key for key in keys if known[key].is_respelled])
        known |= self._assess(list(usual.values()))
        options: dict[str, dict[str, float]] = {key: {} for key in keys}

        def consider(edited: Iterable[tuple[str, list[Edit]]]) -> None:
            fresh = {}
            for key, edits in edited:
                for word, cost in edits:
                    options[key][word] = min(cost, options[key].get(word, math.inf))
                    fresh[word] = word not in known
            known.update(self._assess([word for word, is_new in fresh.items() if is_new]))

        def ranked(key: str) -> list[Option]:
            # A word that is well formed is not taken for a misspelled name.
            surcharge = math.inf if known[key].is_word else _NAME_SURCHARGE
            found = (
                Option(price + cost + (0 if is_word else surcharge), word, price, is_word)
                for word, price in options[key].items()
                for cost, is_word, _ in [known[word]]
            )
            return sorted(o for o in found if o.cost < math.inf and o.word != key)

        consider(zip(keys, self._habits.edits(keys, _EDITS, _HABIT_SLACK), strict=True))
        odd = [key for key in keys if not _is_plain(key, known[key])]
        for is_word, slack in _TYPO_SLACKS.items():
            some = [key for key in odd if known[key].is_word == is_word]
            consider(zip(some, self._typos.edits(some, _EDITS, slack), strict=True))
        # A word may have two faults.
        firsts = [(key, edit) for key in odd for edit in list(options[key].items())[:2]]
        seconds = self._habits.edits([word for _, (word, _) in firsts], _EDITS // 2, 0)
        consider(
            (key, [Edit(word, first + cost) for word, cost in edits])
            for (key, (_, first)), edits in zip(firsts, seconds, strict=True)
        )

        wrong = [key for key in keys if _is_wrong(key, known[key], ranked(key))]
        # Only now is it worth looking further, to fill the list.
        for editor in (self._habits, self._typos):
            consider(zip(wrong, editor.edits(wrong, _EDITS, 10), strict=True))
        errors = {key: _opinion(known[key], ranked(key)) for key in wrong}
        variants = {
            key: spelling
            for key, spelling in usual.items()
            if known[spelling].cost < known[key].cost
            and (key not in errors or errors[key].suggestions[:1] == [spelling])
        }
        return {key: errors[key] for key in wrong if key not in variants}, variants

    def _assess(self, keys: Sequence[str]) -> dict[str, Verdict]:
        both = zip(keys, self._judge.judge(keys), self._judge.letters.costs(keys), strict=True)
        verdicts = {}
        for key, verdict, letters in both:
            cost = _JUDGE_WEIGHT * verdict.cost + _LETTERS_WEIGHT * letters
            verdicts[key] = verdict._replace(cost=cost)
            if key in self._accepted:
                verdicts[key] = Verdict(min(cost, _ACCEPTED_COST), is_word=True)
        return verdicts


def _is_plain(key: str, verdict: Verdict) -> bool:
    return verdict.is_word and verdict.cost < _PLAIN_COST + _PLAIN_COST_A_LETTER * len(key)


def _is_wrong(key: str, own: Verdict, ranked: Sequence[Option]) -> bool:
    def limit(option: Option) -> float:
        if own.is_word:
            return own.cost - _WORD_MARGIN
        as_name = _NAME_COST + _NAME_COST_A_LETTER * len(key)
        return own.cost if option.price <= _HABIT_PRICE else min(own.cost, as_name)

    return math.isinf(own.cost) or any(option.cost < limit(option) for option in ranked)


def _opinion(own: Verdict, ranked: Sequence[Option]) -> Opinion:
    if not ranked:
        return Opinion([])
    best = ranked[0]
    share = 1 / sum(math.exp(best.cost - cost) for cost in (own.cost, *(o.cost for o in ranked)))
    is_common = best.cost - best.price < _COMMON_COST + _COMMON_COST_A_LETTER * len(best.word)
    is_sure = best.is_word and not own.is_word and share > _SURE and is_common
    return Opinion([option.word for option in ranked[:SUGGESTIONS]], is_sure)
