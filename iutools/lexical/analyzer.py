"""Analysis by the Transformer, which reads letters and writes a root's letters and its tags."""

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import pairwise, takewhile
from pathlib import Path
from typing import Any, NamedTuple

from iutools.lexical.forms import MAX_LETTERS, LexicalForm
from iutools.models import read_json
from iutools.neural.decoder import Decoder, Hypothesis
from iutools.neural.sequences import NETWORK
from iutools.text.tokenize import tokenizer

TABLES = "analyzer.json"
TAG_MARK = " "
"""Goes before each tag, which a letter then cannot be taken for."""
_BEAM = 5
# The network is taught to expect any root, so the lexicon speaks separately. Tuned on dev sets.
_NETWORK_WEIGHT, _KNOWN_ROOT_BONUS = 2.0, 10.0


class Candidate(NamedTuple):
    form: LexicalForm
    probability: float
    """Among the analyses that the search found for the word."""
    guessed: bool
    """Training did not show its root."""


class NeuralAnalyzer:
    def __init__(self, folder: Path) -> None:
        """`folder` is that of a model which has been opened."""
        self._folder, tables = folder, read_json(folder / TABLES)
        self.roots, self._letters = frozenset(tables["roots"]), frozenset(tables["letters"])
        self.tag_weights: Mapping[str, float] = tables["tag_weights"]
        self._neighbours = frozenset(map(tuple, tables["tag_pairs"]))
        # A lexicon may mark a root's class, as in ilukligh*, which its letters do not show.
        self._marked = {"".join(filter(str.isalpha, root)): root for root in tables["roots"]}

    @cached_property
    def _decoder(self) -> Decoder:
        """Made on first use, since its thread would not survive the fork of -j."""
        return Decoder(self._folder / NETWORK, 1, stretch=2)

    def analyze(self, words: Sequence[str], count: int = 1) -> list[list[Candidate]]:
        """The best analyses of each word; none if it has letters that the language lacks."""
        return [self.rank(found)[:count] for found in self.propose(words, max(count, _BEAM))]

    def propose(self, words: Sequence[str], beam: int = _BEAM) -> list[dict[LexicalForm, float]]:
        """Each word's analyses, with their log probabilities by the network."""
        distinct = dict.fromkeys(word.lower() for word in words)
        usable = [w for w in distinct if 0 < len(w) <= MAX_LETTERS and self._letters >= set(w)]
        beams = dict(zip(usable, self._decoder.decode(list(map(list, usable)), beam), strict=True))
        return [self._forms(beams.get(word.lower(), [])) for word in words]

    def _forms(self, beam: Sequence[Hypothesis]) -> dict[LexicalForm, float]:
        """Those whose tags are in an order that training showed, if any are."""
        forms: dict[LexicalForm, float] = {}
        for tokens, score in beam:
            letters = list(takewhile(lambda token: not token.startswith(TAG_MARK), tokens))
            root, tags = "".join(letters), tuple(map(str.strip, tokens[len(letters) :]))
            root = root if root in self.roots else self._marked.get(root, root)
            forms.setdefault(LexicalForm(root, tags), score)
        sound = {f: s for f, s in forms.items() if self._neighbours.issuperset(tag_pairs(f))}
        return sound or forms

    def rank(self, proposed: Mapping[LexicalForm, float]) -> list[Candidate]:
        scores = {
            form: _NETWORK_WEIGHT * score
            + _KNOWN_ROOT_BONUS * (form.root in self.roots)
            + sum(self.tag_weights.get(tag, 0) for tag in form.tags)
            for form, score in proposed.items()
        }
        ranked = sorted(scores, key=lambda form: -scores[form])
        odds = [math.exp(scores[form] - scores[ranked[0]]) for form in ranked]
        return [
            Candidate(form, share / sum(odds), form.root not in self.roots)
            for form, share in zip(ranked, odds, strict=True)
        ]

    def describe_lines(self, lines: Sequence[str], count: int = 1) -> list[list[dict[str, Any]]]:
        """For each line, its words with their analyses, as plain data."""
        words = list(map(tokenizer("und").split, lines))
        found = iter(self.analyze([word for line in words for word in line], count))
        return [
            [{"word": word, "analyses": list(map(_describe, next(found)))} for word in line]
            for line in words
        ]


def tag_pairs(form: LexicalForm) -> Iterable[tuple[str, str]]:
    return pairwise(["", *form.tags, ""])


def _describe(candidate: Candidate) -> dict[str, Any]:
    return {
        "analysis": str(candidate.form),
        "probability": round(candidate.probability, 4),
        "guessed": candidate.guessed,
        "root": candidate.form.root,
        "tags": candidate.form.tags,
    }
