"""Word alignment: morphemes are aligned, and their links are projected back to words."""

import logging
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from iutools.alignment.links import MAX_TOKENS, SYMMETRIES, Links, Numbered, find_links
from iutools.alignment.units import recognise, stem_of, units_of

STEADY = "steady"
# Tuned on the ACL 2005 task's trial set.
_SELDOM, _MOSTLY = 0.25, 0.5

Flat = tuple[int, ...]
Units = Mapping[str, Sequence[str]]

log = logging.getLogger(__name__)


def align_words(
    sides: Sequence[Sequence[str]],
    languages: Sequence[str],
    symmetry: str = STEADY,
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
    sides: Sequence[Sequence[str]], units: Sequence[Units], symmetry: str = STEADY
) -> Iterator[Links]:
    """Links between the places of the lines' units. A repeated pair is aligned once."""
    places = dict.fromkeys(zip(*sides, strict=True))
    numbered = [_number([pair[side] for pair in places], units[side]) for side in (0, 1)]
    if long := sum(max(map(len, pair)) > MAX_TOKENS for pair in zip(*numbered, strict=True)):
        log.warning(f"{long} pairs have over {MAX_TOKENS} words or morphemes, and get no links")
    # As flat tuples, a large corpus's links take a tenth of the memory that sets do.
    found = [tuple(map(_flat, both)) for both in find_links(*numbered)]
    if symmetry == STEADY:
        wordier = max((0, 1), key=lambda side: sum(len(pair[side].split()) for pair in places))
        joined = _steady(found, numbered[wordier], wordier)
    else:
        joined = (SYMMETRIES[symmetry](*map(_links, both)) for both in found)
    flat = dict(zip(places, map(_flat, joined), strict=True))
    return (_links(flat[pair]) for pair in zip(*sides, strict=True))


def _flat(links: Links) -> Flat:
    return tuple(number for link in links for number in link)


def _links(flat: Flat) -> Links:
    return set(zip(flat[::2], flat[1::2], strict=True))


def _steady(found: Sequence[Sequence[Flat]], lines: Numbered, side: int) -> Iterator[Links]:
    """The intersection, corrected by how often each word of one side is in it.

    A word that seldom is, such as an article, has no counterpart, and loses its links. One that
    mostly is gets a link from either direction where it has none.
    """
    uses, linked = Counter(word for line in lines for word in line), Counter[int]()
    for line, both in zip(lines, found, strict=True):
        linked.update(line[link[side]] for link in set.intersection(*map(_links, both)))
    for line, both in zip(lines, found, strict=True):
        forward, reverse = map(_links, both)
        shares = [linked[word] / uses[word] for word in line]
        links = {link for link in forward & reverse if shares[link[side]] > _SELDOM}
        bare = {at for at, share in enumerate(shares) if share > _MOSTLY} - {
            link[side] for link in links
        }
        yield links | {link for link in forward ^ reverse if link[side] in bare}


def _number(lines: Sequence[str], units: Units) -> list[list[int]]:
    ids: dict[str, int] = {}
    numbers = {
        token: [ids.setdefault(stem_of(u), len(ids)) for u in found]
        for token, found in units.items()
    }
    return [[number for token in line.split() for number in numbers[token]] for line in lines]
