"""Looking up a word or a morpheme in a parallel corpus."""

import random
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from iutools.alignment.units import recognise, units_of
from iutools.alignment.words import align_units, units_of_sides
from iutools.errors import UserError
from iutools.morphology.morpheme import citation_form
from iutools.morphology.notation import is_id
from iutools.text.normalize import normalize

# The pairs that have the word are aligned among so many others, which teach the aligner the rest.
_OTHER_PAIRS, _MOST_PAIRS = 15_000, 5000
_LONGEST_PAIR = 5000


class Sense(NamedTuple):
    translation: str
    """Empty where the word is linked to nothing."""
    uses: int
    examples: list[tuple[str, str]]
    """Short pairs, with the linked words in brackets."""


def look_up(
    query: str,
    sides: Sequence[Sequence[str]],
    languages: Sequence[str],
    examples: int = 2,
    segmenter: Path | None = None,
) -> list[Sense]:
    """What a word, a morpheme or a morpheme's id is linked to, the commonest first."""
    units = units_of_sides(sides, languages, segmenter)
    form = normalize(query).lower().strip("-")
    whole = [
        units_of([query], recognise(code, lines)).get(query)
        for code, lines in zip(languages, sides, strict=True)
    ]

    def matches(side: int, token: str) -> list[int]:
        found = units[side][token]
        named = [
            n
            for n, unit in enumerate(found)
            if query == unit or form == (citation_form(unit) or unit)
        ]
        words = [unit for unit in found if any(map(str.isalnum, unit))]
        return named or (list(range(len(found))) if words == whole[side] else [])

    hits = [{token: m for token in units[side] if (m := matches(side, token))} for side in (0, 1)]
    pairs = [p for p in dict.fromkeys(zip(*sides, strict=True)) if len(p[0] + p[1]) < _LONGEST_PAIR]
    found = [
        [p for p in pairs if not hits[side].keys().isdisjoint(p[side].split())] for side in (0, 1)
    ]
    own = max((0, 1), key=lambda side: len(found[side]))
    if not found[own]:
        raise UserError(f"{query} is on neither side of the corpus")
    draw = random.Random(0)
    wanted = sorted(
        draw.sample(found[own], min(len(found[own]), _MOST_PAIRS)), key=lambda p: len(p[0] + p[1])
    )
    others = draw.sample(pairs, min(len(pairs), _OTHER_PAIRS))
    links = align_units(list(zip(*wanted, *others, strict=True)), units, "grow-diag")

    shown: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for pair, linked in zip(wanted, links, strict=False):
        tokens = [line.split() for line in pair]
        places = [
            [(at, n) for at, token in enumerate(tokens[s]) for n in range(len(units[s][token]))]
            for s in (0, 1)
        ]
        for at, token in enumerate(tokens[own]):
            if token in hits[own]:
                ours = {(at, n) for n in hits[own][token]}
                theirs = sorted(
                    {
                        places[1 - own][link[1 - own]]
                        for link in linked
                        if places[own][link[own]] in ours
                    }
                )
                words = [units[1 - own][tokens[1 - own][place]][n] for place, n in theirs]
                marked = {own: {at}, 1 - own: {place for place, _ in theirs}}
                example = _bracket(tokens[0], marked[0]), _bracket(tokens[1], marked[1])
                shown[("+" if any(map(is_id, words)) else " ").join(words)].append(example)
    counts = Counter({translation: len(found) for translation, found in shown.items()})
    return [Sense(text, count, shown[text][:examples]) for text, count in counts.most_common()]


def _bracket(tokens: Sequence[str], places: set[int]) -> str:
    return " ".join(f"[{token}]" if at in places else token for at, token in enumerate(tokens))
