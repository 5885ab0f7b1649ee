"""Word alignment: morphemes are aligned, and their links are projected back to words."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from iutools.alignment.links import MAX_TOKENS, SYMMETRIES, Links, find_links
from iutools.alignment.units import recognise, stem_of, units_of

DEFAULT_SYMMETRY = "intersection"

Units = Mapping[str, Sequence[str]]

log = logging.getLogger(__name__)


def align_words(
    sides: Sequence[Sequence[str]],
    languages: Sequence[str],
    symmetry: str = DEFAULT_SYMMETRY,
    segmenter: Path | None = None,
) -> Iterator[Links]:
    """For each pair of lines, links between the places of their space-separated tokens.

    `segmenter` cuts the first side's words.
    """
    units = units_of_sides(sides, languages, segmenter)
    for *pair, links in zip(*sides, align_units(sides, units, symmetry), strict=True):
        source, target = (
            [place for place, token in enumerate(line.split()) for _ in known[token]]
            for line, known in zip(pair, units, strict=True)
        )
        yield {(source[i], target[j]) for i, j in links}


def units_of_sides(
    sides: Sequence[Sequence[str]], languages: Sequence[str], segmenter: Path | None = None
) -> list[Units]:
    both = zip(sides, languages, (segmenter, None), strict=True)
    return [units_of(lines, recognise(code, lines), model) for lines, code, model in both]


def align_units(
    sides: Sequence[Sequence[str]], units: Sequence[Units], symmetry: str = DEFAULT_SYMMETRY
) -> Iterator[Links]:
    """Links between the places of the lines' units. A repeated pair is aligned once."""
    places = dict.fromkeys(zip(*sides, strict=True))
    numbered = [_number([pair[side] for pair in places], units[side]) for side in (0, 1)]
    if long := sum(max(map(len, pair)) > MAX_TOKENS for pair in zip(*numbered, strict=True)):
        log.warning(f"{long} pairs have over {MAX_TOKENS} words or morphemes, and get no links")
    found = (SYMMETRIES[symmetry](*both) for both in find_links(*numbered))
    # As flat tuples, a large corpus's links take a tenth of the memory that sets do.
    flat = dict(
        zip(places, (tuple(n for link in links for n in link) for links in found), strict=True)
    )
    for pair in zip(*sides, strict=True):
        yield set(zip(flat[pair][::2], flat[pair][1::2], strict=True))


def _number(lines: Sequence[str], units: Units) -> list[list[int]]:
    ids: dict[str, int] = {}
    numbers = {
        token: [ids.setdefault(stem_of(u), len(ids)) for u in found]
        for token, found in units.items()
    }
    return [[number for token in line.split() for number in numbers[token]] for line in lines]
