"""Choosing among a beam's translations, and saying how far to trust the choice."""

import math
from collections.abc import Callable, Sequence
from itertools import chain, starmap
from typing import NamedTuple

from iutools.translation import carry
from iutools.translation.network import Beam, Likelihood, Tokens

# Tuned on the dev sets.
_BACKWARD_WEIGHT = 1.0
_LENGTH_BONUS = 0.45
# Tempers the bonus in short lines, where one more word is a large share.
_SHORT_PIECES = 6
# Outweighs any difference in likelihood.
_FAULT_COST = 1000.0


class Draft(NamedTuple):
    text: str
    confidence: float
    """From 0 to 1: the geometric mean of the pieces' probabilities, there and back."""


class Option(NamedTuple):
    """A translation of one part of a line. By default, a copy."""

    tokens: Tokens
    merit: float = 0
    likelihood: Likelihood = Likelihood(0, 0)


def rank(
    beam: Beam, backward: Sequence[Likelihood] | None = None, source: Tokens | None = None
) -> list[Option]:
    """A fluent invention is likely, but the source is unlikely as its translation (Yee et al.
    2019). With a `source`, a translation that is empty or lacks a placeholder comes last."""
    options = []
    for place, (tokens, likelihood) in enumerate(beam):
        merit = -float(place)
        if backward:
            merit = likelihood.mean + _BACKWARD_WEIGHT * backward[place].mean
            merit += _LENGTH_BONUS * math.log(likelihood.pieces + _SHORT_PIECES)
            likelihood = _total([likelihood, backward[place]])
        if source:
            faults = carry.faults(tokens, source) + len(source) * (not carry.has_words(tokens))
            merit -= _FAULT_COST * faults
        options.append(Option(tokens, merit, likelihood))
    return sorted(options, key=lambda option: -option.merit)


def alternatives(
    parts: Sequence[Sequence[Option]], count: int, write: Callable[[list[Tokens]], str]
) -> list[Draft]:
    """The best translation of a line, then those that differ from it in one part."""
    best = [options[0] for options in parts]
    changes = sorted(
        (options[0].merit - option.merit, number, option)
        for number, options in enumerate(parts)
        for option in options[1:]
        if count > 1
    )
    drafts: dict[str, float] = {}
    choices = ([*best[:number], option, *best[number + 1 :]] for _, number, option in changes)
    for chosen in chain([best], choices):
        text = write([option.tokens for option in chosen])
        total = _total([option.likelihood for option in chosen])
        drafts.setdefault(text, math.exp(total.mean) if total.pieces else 1.0)
        if len(drafts) == count:
            break
    return list(starmap(Draft, drafts.items()))


def _total(parts: Sequence[Likelihood]) -> Likelihood:
    return Likelihood(sum(p.log_probability for p in parts), sum(p.pieces for p in parts))
