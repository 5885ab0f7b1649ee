"""From morphemes, joins and spelling rules to arcs."""

import re
import zlib
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from iutools.morphology import arcs
from iutools.morphology.arcs import (
    CLIPPED,
    ECHOES,
    FINALS,
    MOVES_I,
    NO_TAIL,
    RESPELLS_SEAM,
    START,
    UNUSUAL,
    VOWEL,
    Arcs,
)
from iutools.morphology.morpheme import END_ID, GRAMMAR, Morpheme, read_toml
from iutools.morphology.spelling import (
    VOWELS,
    Spelling,
    respell,
    respell_run,
    to_letters,
    to_sounds,
)

# What the spelling rules in one arc may cost together: one slip, and some variants.
_AFFIX_BUDGET = 8.0
_RARE_AFFIX_BUDGET = 4.5
_ROOT_BUDGET = 7.0
_LONG_ROOT_BUDGET = 9.0
_LATER_FORM = 1.0
_SEAM = re.compile(r"(\?)?(.*)\+([^(]*)(?:\((.*)\))?")
_ONSET = re.compile("[^aiu]*")


class _Arc(NamedTuple):
    text: str
    entry: int
    exit: int
    tail: int
    needs: int
    slips: int
    prior: float
    rules: int
    seam: int
    spelling: int
    forbids: int = 0


def compile_arcs(morphemes: Sequence[Morpheme], first_number: int = 0) -> Arcs:
    """The arcs of these morphemes, which are numbered from `first_number`."""
    tables = list(map(_arcs_of, morphemes))
    columns = dict(
        zip(_Arc._fields, zip(*(a for t in tables for a in t), strict=True), strict=True)
    )
    text = arcs.encode(columns.pop("text"))
    types = {"prior": np.float32, "rules": np.uint32, "seam": np.uint32, "spelling": np.uint32}
    arrays = {name: np.array(values, types.get(name, np.int8)) for name, values in columns.items()}
    numbers = np.arange(len(morphemes), dtype=np.int32) + first_number
    morpheme = np.repeat(numbers, list(map(len, tables)))
    return Arcs(text=text, morpheme=morpheme, cost=arrays["prior"].copy(), **arrays)


def _arcs_of(morpheme: Morpheme) -> list[_Arc]:
    if morpheme.id == END_ID:
        return list(_word_ends())
    if "guessed" in morpheme.tags:
        return [_Arc("_", START, final, 0, 0, 0, 0, 0, 0, 0, RESPELLS_SEAM) for final in range(4)]
    if morpheme.is_root:
        return _cheapest(_root_arcs(morpheme.forms))
    budget = _RARE_AFFIX_BUDGET if morpheme.rarity >= 4 else _AFFIX_BUDGET
    return _affix_table(morpheme.forms, morpheme.join, bool(morpheme.tags & {"loc", "dat"}), budget)


def _word_ends() -> Iterator[_Arc]:
    for final, name in enumerate(FINALS[:CLIPPED]):
        for way in respell_run(arcs.FINAL_LETTERS[final] + "$"):
            tail = len(way.sounds) - 1
            for two_vowels in (False, True):
                entry = arcs.entry_of(final, two_vowels)
                hashes = _hash(*way.rules), _hash(name, way.sounds), 0
                needs = NO_TAIL * (not tail) | RESPELLS_SEAM * bool(way.rules)
                yield _Arc(way.sounds, entry, VOWEL, tail, needs, way.slips, way.cost, *hashes)


def _root_arcs(forms: Sequence[str]) -> Iterator[_Arc]:
    for number, form in enumerate(forms):
        budget = _LONG_ROOT_BUDGET if len(form) > 6 else _ROOT_BUDGET
        for stem, final, cost in _stems(to_sounds(form), is_place=False):
            # A loan that ends in another consonant may take i before an affix.
            loan = final == VOWEL and stem[-1] not in VOWELS + "#"
            for ending in ("", "i") if loan else ("",):
                for way in respell(stem + ending, budget):
                    text = to_letters(way.sounds)
                    prior = way.cost + cost + _LATER_FORM * (number > 0) + len(ending)
                    hashes = _hash(*way.rules), 0, _hash(text, final)
                    yield _Arc(text, START, final, 0, 0, way.slips, prior, *hashes)


def _stems(form: str, is_place: bool) -> Iterator[tuple[str, int, float]]:
    """A form without its last consonant, how it ends, and what that costs."""
    final = FINALS.index(form[-1]) if form[-1:] in FINALS else VOWEL
    stem = form[:-1] if final else form
    yield stem, final, 0
    # The vowel of a case ending is often written once before -it or -aq: illumitunga, taikungaqtuq.
    if stem.endswith(("ia", "ua")) or (is_place and final == VOWEL):
        yield stem[:-1], CLIPPED, UNUSUAL


@cache
def _affix_table(forms: tuple[str, ...], join: str, is_place: bool, budget: float) -> list[_Arc]:
    seams = read_toml(GRAMMAR / "joins.toml")[join]
    with_i = {form + "i" for form in forms}
    return _cheapest(
        arc._replace(
            prior=arc.prior + _LATER_FORM * (number > 0),
            forbids=NO_TAIL * (not arc.text) | MOVES_I * (form + "i" in forms or form in with_i),
        )
        for number, form in enumerate(forms)
        for final, name in enumerate(FINALS)
        for seam in seams.get(name, "").split()
        for two_vowels in (False, True)
        for arc in _affix_arcs(to_sounds(form), join, seam, final, two_vowels, is_place, budget)
    )


def _affix_arcs(
    form: str, join: str, seam: str, final: int, two_vowels: bool, is_place: bool, budget: float
) -> Iterator[_Arc]:
    match = _SEAM.fullmatch(to_sounds(seam))
    assert match, f"joins.toml: {seam!r} in {join} has no +"
    unusual, tail, prefix, after_two_vowels = match.groups("")
    prefix += after_two_vowels if two_vowels else ""
    echoes = VOWELS if ":" in prefix and not two_vowels else [""]
    joined = prefix.replace("^", "").replace(":", "") + form[prefix.count("^") :]
    if not joined or (two_vowels and not tail and joined[0] in VOWELS):
        return
    for stem, exit_, cost in _stems(joined, is_place):
        onset = _ONSET.findall(stem)[0]
        for cluster, tail_size in _clusters(tail.replace("=", onset[:1]), onset):
            seam_hash = _hash(join, final, seam, cluster.sounds)
            for body in respell(stem[len(onset) :], budget):
                if (way := cluster.then(body)).cost > budget:
                    continue
                prior = way.cost + cost + UNUSUAL * bool(unusual)
                hashes = _hash(*way.rules), seam_hash, _hash(form, body.sounds, exit_)
                entry = arcs.entry_of(final, two_vowels)
                for echo in echoes:
                    text = echo + to_letters(way.sounds)
                    needs = ECHOES * bool(echo) | NO_TAIL * (not tail_size)
                    needs |= RESPELLS_SEAM * bool(cluster.slips)
                    needs |= MOVES_I * (prefix[:1] == "i" or (prefix + form).startswith("^i"))
                    if len(text) > tail_size or (exit_ not in (VOWEL, CLIPPED) and not text):
                        yield _Arc(text, entry, exit_, tail_size, needs, way.slips, prior, *hashes)


@cache
def _clusters(tail: str, onset: str) -> list[tuple[Spelling, int]]:
    """The spellings of the consonants at a seam, each with how many letters stay with the stem."""
    tail = tail if len(onset) < 2 else ""
    cluster = (tail + onset).replace("nŋ", "ŋŋ")
    found = []
    for way in respell_run(cluster) if cluster else [Spelling("")]:
        kept = "" if not tail else way.sounds[:-1] if onset else way.sounds
        found.append((way, 1 if way.sounds == "ŋŋ" and kept else len(to_letters(kept))))
    return found


def _cheapest(candidates: Iterator[_Arc]) -> list[_Arc]:
    """Of the arcs that read the same, keep the one that needs the least explaining."""
    best: dict[tuple[object, ...], _Arc] = {}
    for arc in sorted(candidates, key=lambda arc: arc.prior):
        best.setdefault((arc.text, arc.entry, arc.exit, arc.tail), arc)
    return list(best.values())


@cache
def _hash(*parts: object) -> int:
    return zlib.crc32(repr(parts).encode())


NO_RULES = _hash()
"""The `rules` of an arc that is spelled as the grammar gives it."""
