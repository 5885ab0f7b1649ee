"""The second step of inflecting text: from lemmas and features to words, as they are written."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

from iutools.inflection.treebank import AGREEMENT, Sentence, Token

_LOOKS_BACK = 4


def cells_of(sentence: Sentence) -> list[str]:
    """An adjective's ending may also depend on its article, as in German."""
    cells = []
    for at, token in enumerate(sentence):
        features = [f"{name}={value}" for name, value in sorted(token.features.items())]
        if token.kind == "ADJ" and "Case" in token.features:
            before = reversed(sentence[max(at - _LOOKS_BACK, 0) : at])
            article = next((t for t in before if t.kind not in ("ADJ", "ADV", "NUM")), token)
            features.append(f"Article={article.features.get('Definite', article.kind == 'DET')}")
        cells.append(";".join([token.kind, *features]))
    return cells


def plain_form(token: Token) -> str:
    """Without a capital that only begins a sentence."""
    return token.form.lower() if token.lemma.islower() else token.form


def _contexts(following: str) -> tuple[str, ...]:
    """What an elision may depend on, from the most exact."""
    letter = unicodedata.normalize("NFD", following.lower())[:1]
    return f"word {following.lower()}", f"letter {letter}", f"vowel {letter in 'aeiouyœæ'}", ""


@dataclass
class Wording:
    """What a treebank shows of each word. All its keys are text, so that JSON can hold it."""

    forms: dict[str, dict[str, dict[str, dict[str, int]]]]
    """By lemma, cell and the next word's context, each form's count."""
    marks: dict[str, dict[str, dict[str, str]]]
    """By lemma and part of speech, its usual lexical marks; the commonest part first."""
    contractions: dict[str, str]
    joined: list[str]
    """A word that no space follows has one after it here; one that no space precedes, before."""

    @classmethod
    def learn(cls, sentences: Sequence[Sentence]) -> Self:
        forms: dict[str, dict[str, dict[str, dict[str, int]]]] = defaultdict(dict)
        readings: Counter[tuple[str, str, tuple[tuple[str, str], ...]]] = Counter()
        pairs: dict[str, Counter[str]] = defaultdict(Counter)
        spacing: dict[str, Counter[bool]] = defaultdict(Counter)
        for sentence in sentences:
            for (token, after), cell in zip(
                pairwise([*sentence, Token("")]), cells_of(sentence), strict=True
            ):
                form, contexts = plain_form(token), forms[token.lemma].setdefault(cell, {})
                # Only a short word changes with the next.
                for context in _contexts(after.form) if len(token.lemma) < 8 else [""]:
                    contexts.setdefault(context, Counter())[form] += 1
                readings[token.lemma, token.kind, tuple(token.lemmatised().features.items())] += 1
                pairs[_pair(token, form, after, plain_form(after))][token.contraction.lower()] += 1
                spacing[f" {after.form}"][token.joins_next] += 1
                if after.kind != "PUNCT":
                    spacing[f"{form} "][token.joins_next] += 1
        marks: dict[str, dict[str, dict[str, str]]] = defaultdict(dict)
        for (lemma, kind, features), _ in readings.most_common():
            marks[lemma].setdefault(kind, dict(features))
        contractions = {pair: found.most_common(1)[0][0] for pair, found in pairs.items()}
        joined = [
            key
            for key, found in spacing.items()
            if found[True] > 2 * found[False] and _may_touch(key)
        ]
        return cls(
            forms, marks, {pair: word for pair, word in contractions.items() if word}, joined
        )

    def with_usual_marks(self, token: Token) -> Token:
        """A lemma that comes with no part of speech gets its usual one, and its usual marks."""
        if token.kind:
            return token
        readings = self.marks.get(token.lemma) or {"X": {}}
        kind = max(readings, key=lambda kind: len(readings[kind].keys() & token.features.keys()))
        return Token(token.lemma, kind, {**readings[kind], **token.features})

    def look_up(
        self, lemma: str, cell: str, following: str, *, nearest: bool = False
    ) -> str | None:
        """The form of a cell that does not contradict this one; with `nearest`, of any cell."""
        wanted = _features_of(cell)

        def distance(other: str) -> tuple[int, int]:
            features = _features_of(other)
            clashes = sum(
                features[name] != wanted[name] for name in features.keys() & wanted.keys()
            )
            # A cell may leave agreement unsaid, but a mark that only one has is a difference.
            return clashes, len((features.keys() ^ wanted.keys()) - set(AGREEMENT))

        cells = self.forms.get(lemma, {})
        distances = {other: distance(other) for other in cells}
        least = min(distances.values(), default=(1, 0))
        if not cells or (not nearest and any(least)):
            return None
        fitting = [c for c in cells if distances[c] == least]
        for context in _contexts(following):
            counts = sum(
                (Counter(cells[other].get(context, {})) for other in fitting), Counter[str]()
            )
            if counts:
                return counts.most_common(1)[0][0]
        return None

    def write(self, sentence: Sentence, forms: Sequence[str]) -> str:
        words, joined = list(self._contracted(sentence, forms)), set(self.joined)
        spaces = (" " * joined.isdisjoint((f"{a} ", f" {b}")) for a, b in pairwise(words))
        text = "".join(word + next(spaces, "") for word in words)
        return text[:1].upper() + text[1:]

    def _contracted(self, sentence: Sentence, forms: Sequence[str]) -> Iterator[str]:
        at = 0
        while at < len(forms):
            is_last = at + 1 == len(forms)
            pair = (
                "" if is_last else _pair(sentence[at], forms[at], sentence[at + 1], forms[at + 1])
            )
            yield self.contractions.get(pair, forms[at])
            at += 1 + (pair in self.contractions)


def _may_touch(key: str) -> bool:
    """Two words never touch by their letters, and a straight quotation mark faces both ways."""
    edge = key[1:2] if key[0] == " " else key[-2]
    return not edge.isalnum() and edge != '"'


def _pair(first: Token, form: str, second: Token, following: str) -> str:
    return f"{form} {first.kind} {following} {second.kind}"


def _features_of(cell: str) -> dict[str, str]:
    kind, *features = cell.split(";")
    return {"kind": kind} | {name: value for name, _, value in (f.partition("=") for f in features)}
