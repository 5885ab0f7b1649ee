"""Scoring sentence and word alignments, for `make results`."""

import random

from tests.commands import lines_of, real_data


def spoil(pairs, seed):
    """Two documents whose lines have been joined, cut and thinned, and their true beads."""
    draw, sides, beads, rest = random.Random(seed), ([], []), set(), list(pairs)[::-1]
    while rest:
        chance, side = draw.random(), draw.randrange(2)
        parts = [[line] for line in rest.pop()]
        words = parts[side][0].split()
        if chance < 0.06:
            parts[side] = []
        elif chance < 0.14 and rest:
            parts = [[*own, line] for own, line in zip(parts, rest.pop(), strict=True)]
            parts[side] = [" ".join(parts[side])]
        elif chance < 0.20 and len(words) > 5:
            cut = draw.randint(2, len(words) - 2)
            parts[side] = [" ".join(words[:cut]), " ".join(words[cut:])]
        spans = [range(len(s), len(s) + len(p)) for s, p in zip(sides, parts, strict=True)]
        beads |= {tuple(spans)} if all(parts) else set()
        for lines, part in zip(sides, parts, strict=True):
            lines += part
    return sides, beads


def spoiled_documents(name, size=100):
    sides = [lines_of(real_data(f"wmt20/{name}.{code}")) for code in ("iu", "en")]
    pairs = list(zip(*sides, strict=True))
    return [spoil(pairs[start : start + size], start) for start in range(0, len(pairs), size)]


def bead_f1(documents, align):
    """A bead is right only if both its sides are exactly right."""
    right = size = 0
    for sides, gold in documents:
        found = {(source, target) for source, target in align(sides) if source and target}
        right, size = right + len(found & gold), size + len(found) + len(gold)
    return 2 * right / size


def link_scores(name, links):
    """The error rate, and the share of all gold links found. `links` are iu-en, from 0."""
    rows = [line.split() for line in lines_of(real_data(f"word-alignment/{name}.wa"))]
    first = min(int(row[0]) for row in rows)
    gold = {(int(n) - first, int(iu) - 1, int(en) - 1): kind for n, en, iu, kind in rows}
    sure = {link for link, kind in gold.items() if kind == "S"}
    found = {(number, *link) for number, own in enumerate(links) for link in own}
    error = 1 - (len(found & sure) + len(found & gold.keys())) / (len(found) + len(sure))
    return round(100 * error, 1), round(100 * len(found & gold.keys()) / len(gold), 1)
