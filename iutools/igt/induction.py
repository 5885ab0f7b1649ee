"""Finding the morphs of words that have glosses but no line of morphemes."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from iutools.igt.leipzig import is_grammatical

_ROUNDS = 8


def induce_morphs(words: Sequence[tuple[str, tuple[str, ...]]]) -> list[list[str]]:
    """Cut each word into as many parts as it has glosses, by EM: a gloss keeps to few spellings.

    A word that has fewer letters than glosses gets no parts.
    """
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    best: list[list[str]] = [[] for _ in words]
    own: list[dict[tuple[str, str], float]] = [{} for _ in words]
    for _ in range(_ROUNDS):
        totals = {gloss: float(sum(spellings.values())) for gloss, spellings in counts.items()}
        for number, (word, glosses) in enumerate(words):
            # A word's own counts would only confirm whatever it was given first.
            for (gloss, morph), share in own[number].items():
                counts[gloss][morph] -= share  # type: ignore[assignment]
            cuts = _cuts(word, glosses, counts, totals)
            own[number] = defaultdict(float)
            for share, morphs in cuts:
                for pair in zip(glosses, morphs, strict=True):
                    own[number][pair] += share / sum(share for share, _ in cuts)
            for (gloss, morph), share in own[number].items():
                counts[gloss][morph] += share  # type: ignore[assignment]
            best[number] = cuts[0][1] if cuts else []
    return best


def _cuts(
    word: str, glosses: Sequence[str], counts: dict[str, Counter[str]], totals: dict[str, float]
) -> list[tuple[float, list[str]]]:
    """The likeliest few, by beam search."""

    def longer(odds: float, morphs: list[str], gloss: str) -> Iterator[tuple[float, list[str]]]:
        start, left = sum(map(len, morphs)), len(glosses) - len(morphs) - 1
        usual = 2 if is_grammatical(gloss) else 5
        for end in range(start + 1, len(word) - left + 1) if left else [len(word)]:
            morph = word[start:end]
            prior = (
                usual ** len(morph)
                / math.factorial(len(morph))
                * math.exp(-usual)
                / 8 ** len(morph)
            )
            share = (max(counts[gloss][morph], 0) + prior) / (totals.get(gloss, 0) + 1)
            yield odds * share * 8 ** len(morph), [*morphs, morph]

    beam: list[tuple[float, list[str]]] = [(1, [])] * (len(glosses) <= len(word))
    for gloss in glosses:
        beam = sorted((cut for entry in beam for cut in longer(*entry, gloss)), reverse=True)[:20]
    return [cut for cut in beam if cut[0]]
