"""The glosses that a morph may have, and what speaks for each."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from heapq import nlargest
from os.path import commonprefix
from typing import NamedTuple

from iutools.igt.leipzig import has_content, is_grammatical

OWN = "share"
_RARE = 3
_SEEN_GLOSSES, _SIMILAR_MORPHS, _TRANSLATION_WORDS = 15, 5, 60
_TRANSLATION_WORD = re.compile(r"\w+")

Features = dict[str, float]


class Line(NamedTuple):
    """A sentence as the glosser sees it."""

    words: list[list[str]]
    """The morphs of each word."""
    translation: str
    glosses: list[list[str]]
    """Empty where they are to be found."""


class Site(NamedTuple):
    """A morph in its sentence."""

    word: int
    place: int
    previous: str
    """The gloss of the morph before it."""


def _grams(morph: str) -> set[str]:
    return {f"^{morph}$"[at : at + 3] for at in range(len(morph))}


def _class_of(gloss: str) -> str:
    return gloss if is_grammatical(gloss) else "stem"


class Evidence:
    """What some glossed lines show."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self._glosses: dict[str, Counter[str]] = defaultdict(Counter)
        self._words: dict[tuple[str, ...], Counter[tuple[int, str]]] = defaultdict(Counter)
        self._mentions, self._used, self._changes = (
            Counter[str](),
            Counter[str](),
            Counter[tuple[str, str]](),
        )
        for line in lines:
            mentioned = set(_TRANSLATION_WORD.findall(line.translation.lower()))
            self._mentions.update(mentioned)
            for morphs, glosses in zip(line.words, line.glosses, strict=True):
                self._words[tuple(map(str.lower, morphs))].update(enumerate(glosses))
                for morph, gloss in zip(morphs, glosses, strict=False):
                    self._glosses[morph.lower()][gloss] += 1
            stems = {g for glosses in line.glosses for g in glosses if not is_grammatical(g)}
            self._used.update(mentioned & stems)
            self._changes.update(_changes(mentioned - stems, stems - mentioned))
        self._changes = Counter(dict(self._changes.most_common(8)))
        self._all = Counter(gloss for glosses in self._glosses.values() for gloss in glosses)
        self._by_gram: dict[str, list[str]] = defaultdict(list)
        for morph in self._glosses:
            for gram in _grams(morph):
                self._by_gram[gram].append(morph)
        self._similar = lru_cache(1 << 14)(self._similar_to)

    def _similar_to(self, morph: str) -> dict[str, float]:
        """The glosses of other morphs that look like it."""
        shared = Counter(o for gram in sorted(_grams(morph)) for o in self._by_gram.get(gram, ()))
        near = {
            o: SequenceMatcher(None, morph, o).ratio()
            for o, _ in shared.most_common(30)
            if o != morph
        }
        best = nlargest(_SIMILAR_MORPHS, near, near.__getitem__)
        return {self._glosses[other].most_common(1)[0][0]: near[other] for other in reversed(best)}

    def candidates(self, line: Line, site: Site, company: "Company") -> dict[str, Features]:
        morphs = [morph.lower() for morph in line.words[site.word]]
        written, morph = line.words[site.word][site.place], morphs[site.place]
        if not has_content(morph):
            return {written: {}}
        seen = self._glosses.get(morph, Counter())
        state = "new" if not seen else "rare" if seen.total() < _RARE else "common"
        found: dict[str, Features] = defaultdict(dict)
        in_word = self._words.get(tuple(morphs), Counter())
        for gloss, count in seen.most_common(_SEEN_GLOSSES):
            found[gloss] = {OWN: math.log(count / seen.total()), f"seen {state}": 1}
            found[gloss]["in this word"] = math.log1p(in_word[site.place, gloss])
        if state != "common":
            found[written][f"copy {state} {written[0].isupper()} {written.isdigit()}"] = 1
            for gloss, likeness in self._similar(morph).items():
                found[gloss] |= {f"like {state}": 1, f"likeness {state}": 4 * likeness - 2}
            for gloss, features in self._from_translation(line, site, morph, company):
                found[gloss] |= {f"{name} {state}": value for name, value in features.items()}
        mentioned = _TRANSLATION_WORD.findall(line.translation.lower())
        context = _context(line, site, morphs)
        for gloss, features in found.items():
            kind = _class_of(gloss)
            features |= {f"{kind} {name}": 1 for name in context}
            if gloss in seen and len(seen) > 1:
                features |= {f"{morph} {gloss} {name}": 1 for name in context}
            if kind == "stem":
                parts = [part[:5] for part in _TRANSLATION_WORD.findall(gloss.lower())]
                said = sum(any(w.startswith(part) for w in mentioned) for part in parts)
                features[f"said {gloss in seen}"] = said / max(len(parts), 1)
                features[f"a gloss elsewhere {state}"] = gloss not in seen and gloss in self._all
            elif len(seen) > 1:
                features |= {
                    f"{gloss} with {word}": 0.3
                    for word in mentioned[:_TRANSLATION_WORDS]
                    if self._mentions[word] > 4
                }
        return found

    def _from_translation(
        self, line: Line, site: Site, morph: str, company: "Company"
    ) -> Iterator[tuple[str, Features]]:
        written = _TRANSLATION_WORD.findall(line.translation)[:_TRANSLATION_WORDS]
        others = (m.lower() for n, word in enumerate(line.words) if n != site.word for m in word)
        taken = {
            gloss for other in others if other != morph for gloss in self._glosses.get(other, ())
        }
        for at, word in enumerate(written):
            lower, is_name = word.lower(), bool(at) and word[0].isupper()
            features = {
                "translated": 1,
                "distance": abs((at + 0.5) / len(written) - (site.word + 0.5) / len(line.words))
                * 3,
                "never a gloss": math.log((self._mentions[lower] + 1) / (self._used[lower] + 1)),
                "length": min(len(word), 7) / 3,
                "company": 2 * company.strength(morph, lower),
                "sounds alike": 4 * max(SequenceMatcher(None, morph, lower).ratio() - 0.4, 0),
                f"name {is_name} {line.words[site.word][0][0].isupper() and bool(site.word)}": 1,
            }
            changes = [(old, new) for old, new in self._changes if lower[2:].endswith(old) and old]
            forms = {lower.removesuffix(old) + new: f"{old}>{new}" for old, new in changes}
            forms[word if is_name else lower] = (
                f"whole {max((old for old, _ in changes), default='')}"
            )
            for form, change in forms.items():
                attested = form != lower and company.has(form)
                yield form, features | {change: 1, "taken": form in taken, "attested": attested}


class Company:
    """Which morphs and which words of the translations turn up together in a text."""

    def __init__(self, lines: Iterable[Line]) -> None:
        self._morphs: dict[str, set[int]] = defaultdict(set)
        self._words: dict[str, set[int]] = defaultdict(set)
        self._whole: set[str] = set()
        for number, line in enumerate(lines):
            for morph in (morph for word in line.words for morph in word):
                self._morphs[morph.lower()].add(number)
            for word in _TRANSLATION_WORD.findall(line.translation.lower()):
                self._words[word[:4]].add(number)
                self._whole.add(word)

    def has(self, word: str) -> bool:
        return word in self._whole

    def strength(self, morph: str, word: str) -> float:
        """Dice's coefficient, less what one meeting shows."""
        ours, theirs = self._morphs[morph], self._words[word[:4]]
        return (2 * len(ours & theirs) - 1) / (len(ours) + len(theirs))


def _changes(words: set[str], glosses: set[str]) -> Iterator[tuple[str, str]]:
    """How a word of the translation differs from its gloss: walked, walk."""
    for word in sorted(words):
        for gloss in sorted(glosses):
            kept = len(commonprefix([word, gloss]))  # noqa: RUF071 (letters, not paths)
            if kept >= max(3, len(word) - 3, len(gloss) - 1):
                yield word[kept:], gloss[kept:]


def _context(line: Line, site: Site, morphs: Sequence[str]) -> list[str]:
    before = line.words[site.word - 1] if site.word else [""]
    after = line.words[site.word + 1] if site.word + 1 < len(line.words) else [""]
    left, right = ["", *morphs][site.place], [*morphs, ""][site.place + 1]
    return [
        "",
        f"edges {not left} {not right}",
        f"left {left}",
        f"right {right}",
        f"between {left} {right}",
        f"after {_class_of(site.previous)} {not left}",
        f"next word {after[0].lower()}",
        f"next ending {after[-1].lower()}",
        f"last word {before[0].lower()}",
        f"last ending {before[-1].lower()}",
        f"size {min(len(morphs[site.place]), 5)}",
    ]
