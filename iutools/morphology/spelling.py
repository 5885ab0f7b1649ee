"""The ways in which a string of sounds gets written, by the rules in `spelling.txt`."""

import re
from functools import cache
from typing import NamedTuple

from iutools.morphology.morpheme import GRAMMAR, read_table

VOWELS = "aiu"
RUN = re.compile("a+|i+|u+|[^aiu]+")


class Spelling(NamedTuple):
    sounds: str
    cost: float = 0
    slips: int = 0
    rules: tuple[str, ...] = ()

    def then(self, other: "Spelling") -> "Spelling":
        return Spelling(
            self.sounds + other.sounds,
            self.cost + other.cost,
            self.slips + other.slips,
            self.rules + other.rules,
        )


def to_sounds(letters: str) -> str:
    """One character a sound: ng is ŋ, and nng is two of them."""
    return letters.replace("nng", "ŋŋ").replace("ng", "ŋ")


def to_letters(sounds: str) -> str:
    return sounds.replace("ŋŋ", "nng").replace("ŋ", "ng")


@cache
def _rules() -> list[tuple[re.Pattern[str], str, Spelling]]:
    rules = []
    for old, new, kind, cost, name in read_table(GRAMMAR / "spelling.txt"):
        pattern = re.escape(to_sounds(old)).replace("CC", "C(?P=C)")
        # A uvular keeps its place of articulation, so it does not assimilate.
        first = "[^aiuqr$]" if old == "CD" and new == "DD" else "[^aiu$]"
        pattern = re.sub("C(?![)>])", f"(?P<C>{first})", pattern)
        pattern = pattern.replace("D", "(?!(?P=C))(?P<D>[^aiu$])")
        template = re.sub("[CD]", r"\\g<\g<0>>", to_sounds(new))
        rules.append(
            (re.compile(pattern), template, Spelling("", float(cost), kind == "slip", (name,)))
        )
    return rules


@cache
def respell_run(run: str) -> list[Spelling]:
    """The spellings of one cluster, itself first. A variant may undergo one more rule."""
    found = {run: Spelling(run)}
    for _ in range(2):
        for start in [spelling for spelling in found.values() if not spelling.slips]:
            for pattern, template, rule in _rules():
                if match := pattern.fullmatch(start.sounds):
                    result = start.then(rule)._replace(sounds=match.expand(template))
                    if result.sounds not in found or result.cost < found[result.sounds].cost:
                        found[result.sounds] = result
    return list(found.values())


@cache
def respell(sounds: str, budget: float) -> list[Spelling]:
    """Every spelling whose rules cost no more than `budget`, the plain one first."""
    if not (run := RUN.match(sounds)):
        return [Spelling("")]
    return [
        first.then(rest)
        for first in respell_run(run[0])
        for rest in respell(sounds[run.end() :], budget)
        if first.cost + rest.cost <= budget
    ]
