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
_HABIT_SLACK, _TYPO_SLACK = 3.0, 2.0
_EDITS = 6
# Slips of the finger are not looked for in a word that is as ordinary as this.
_PLAIN_COST, _PLAIN_COST_A_LETTER = 10.0, 1.2
# How much likelier a correction must be than a well-formed word; and, over its length, than what
# may be a name, unless the mistake is as cheap as a habit.
_WORD_MARGIN, _NAME_MARGIN = 2.5, 35.0
_HABIT_PRICE = 7.0
_SURE = 0.9
# Edited text has many small slips and many names, so only a common word is put in unseen.
_COMMON_COST, _COMMON_COST_A_LETTER = 10.0, 0.4
_ACCEPTED_COST = 14.0


class Option(NamedTuple):
    cost: float
    word: str
    price: float
    """The part of the cost that is the mistake's."""


class Opinion(NamedTuple):
    suggestions: list[str]
    is_sure: bool = False
    """The first suggestion can be put in unseen."""


class Speller:
    def __init__(self, judge: Judge, accepted: Container[str] = ()) -> None:
        self._judge, self._accepted = judge, accepted
        self._habits = Editor(judge.letters, judge.habit_spans, judge.habits)
        self._typos = Editor(judge.letters, judge.typo_spans, judge.typos)

    def errors(self, keys: Sequence[str]) -> dict[str, Opinion]:
        """Those of these distinct words that are wrong."""
        known = self._assess(keys)
        options: dict[str, dict[str, float]] = {key: {} for key in keys}

        def consider(edited: Iterable[tuple[str, list[Edit]]]) -> None:
            fresh = {}
            for key, edits in edited:
                for word, cost in edits:
                    options[key][word] = min(cost, options[key].get(word, math.inf))
                    fresh[word] = word not in known
            known.update(self._assess([word for word, is_new in fresh.items() if is_new]))

        def ranked(key: str) -> list[Option]:
            # A name cannot be the correction of a word, but a name's ending can be corrected.
            hopeless = math.isinf(known[key].cost)
            return sorted(
                Option(price + known[word].cost, word, price)
                for word, price in options[key].items()
                if word != key
                and (known[word].is_word or (hopeless and known[word].cost < math.inf))
            )

        consider(zip(keys, self._habits.edits(keys, _EDITS, _HABIT_SLACK), strict=True))
        odd = [key for key in keys if not _is_plain(key, known[key])]
        consider(zip(odd, self._typos.edits(odd, _EDITS, _TYPO_SLACK), strict=True))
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
        return {key: _opinion(known[key], ranked(key)) for key in wrong}

    def _assess(self, keys: Sequence[str]) -> dict[str, Verdict]:
        both = zip(keys, self._judge.judge(keys), self._judge.letters.costs(keys), strict=True)
        verdicts = {}
        for key, (cost, is_word), letters in both:
            cost = _JUDGE_WEIGHT * cost + _LETTERS_WEIGHT * letters
            accepted = key in self._accepted
            verdicts[key] = Verdict(
                min(cost, _ACCEPTED_COST) if accepted else cost, is_word or accepted
            )
        return verdicts


def _is_plain(key: str, verdict: Verdict) -> bool:
    return verdict.is_word and verdict.cost < _PLAIN_COST + _PLAIN_COST_A_LETTER * len(key)


def _is_wrong(key: str, own: Verdict, ranked: Sequence[Option]) -> bool:
    def margin(option: Option) -> float:
        if own.is_word:
            return _WORD_MARGIN
        return 0 if option.price <= _HABIT_PRICE else _NAME_MARGIN / len(key)

    return math.isinf(own.cost) or any(o.cost + margin(o) < own.cost for o in ranked)


def _opinion(own: Verdict, ranked: Sequence[Option]) -> Opinion:
    if not ranked:
        return Opinion([])
    best = ranked[0]
    share = 1 / sum(math.exp(best.cost - cost) for cost in (own.cost, *(o.cost for o in ranked)))
    is_sure = share > _SURE and best.cost - best.price < _COMMON_COST + _COMMON_COST_A_LETTER * len(
        best.word
    )
    return Opinion([option.word for option in ranked[:SUGGESTIONS]], is_sure)
