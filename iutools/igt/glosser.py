"""Automatic glossing: each morph's candidate glosses are ranked, from left to right."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path

from iutools.errors import UserError
from iutools.igt.evidence import OWN, Company, Evidence, Line, Site
from iutools.igt.formats import read_igt
from iutools.igt.induction import induce_morphs
from iutools.igt.leipzig import Part, bare, has_content, join_word, split_word
from iutools.igt.sentence import MismatchError, Sentence
from iutools.models import check_replaceable, create_model, open_model, read_json, write_json
from iutools.morphology.gold import GoldWord
from iutools.morphology.loglinear import Candidate, fit_choices
from iutools.segmenters.alignment import align
from iutools.segmenters.annotations import MAX_LETTERS
from iutools.segmenters.base import Labeller
from iutools.segmenters.ensemble import Ensemble
from iutools.segmenters.letters import lower_case
from iutools.segmenters.material import Material
from iutools.segmenters.settings import Settings

_TABLES, _SEGMENTER = "glosser.json", "segmenter"
_FOLDS = 10
_TRIALS, _SEGMENTED_WORDS = 40_000, 5000
_PENALTY = 0.5

Analyses = Counter[tuple[str, tuple[str, ...]]]
"""How often each written word has each sequence of morphs."""


def train_glosser(
    annotated: Sequence[Path], output: Path, *, seed: int = 1, licence: str = "not stated"
) -> None:
    check_replaceable(output)
    sentences = [sentence for sentence in read_igt(annotated) if sentence.glosses]
    induced = _induce([sentence for sentence in sentences if not sentence.morphs])
    analyses: Analyses = Counter()
    lines = []
    for sentence in sentences:
        try:
            lines.append(_glossed_line(sentence, induced, analyses))
        except MismatchError as error:
            sentence.report(error)
    if not any(glosses for line in lines for glosses in line.glosses):
        raise UserError("there is no glossed sentence to learn from")
    trials = list(_trials(lines))
    weights = fit_choices(trials, OWN, lambda _: _PENALTY) if trials else {OWN: 1}
    weights = {name: round(weight, 3) for name, weight in weights.items() if abs(weight) > 0.002}
    with create_model(
        output,
        "glosser",
        settings={"seed": seed},
        preprocessing={},
        sources=annotated,
        licence=licence,
    ) as folder:
        known = {word: morphs for (word, morphs), _ in reversed(analyses.most_common())}
        write_json(folder / _TABLES, {"lines": lines, "weights": weights, "words": known})
        words = [GoldWord(word, [align(word, known[word])]) for word in reversed(known)]
        (folder / _SEGMENTER).mkdir()
        material = Material(annotated=words[:_SEGMENTED_WORDS])
        Ensemble.train(material, Settings(seed=seed), folder / _SEGMENTER)


def _induce(sentences: Sequence[Sentence]) -> dict[tuple[str, tuple[str, ...]], list[str]]:
    pairs: dict[tuple[str, tuple[str, ...]], None] = {}
    for sentence in sentences:
        try:
            pairs |= {_key(word, gloss): None for word, gloss in sentence.glossed(sentence.text)}
        except MismatchError:
            continue
    return dict(zip(pairs, induce_morphs(list(pairs)), strict=True))


def _key(word: str, gloss: str) -> tuple[str, tuple[str, ...]]:
    return lower_case(bare(word) or word)[:MAX_LETTERS], _texts(gloss)


def _texts(token: str) -> tuple[str, ...]:
    return tuple(part.text for part in split_word(token))


def _glossed_line(
    sentence: Sentence, induced: dict[tuple[str, tuple[str, ...]], list[str]], analyses: Analyses
) -> Line:
    """Also counts its words' analyses. A word whose lines do not match is left unglossed."""
    line = Line([], sentence.translation, [])
    pairs = sentence.glossed(sentence.morphs or sentence.text)
    written = [word for word in sentence.text.split() if has_content(word)]
    if len(written) != sum(has_content(token) for token, _ in pairs):
        written = []
    texts = iter(written)
    for token, gloss in pairs:
        morphs, glosses = _texts(token), _texts(gloss)
        if not sentence.morphs and (len(morphs) != len(glosses) or len(morphs) == 1):
            morphs = tuple(induced[_key(token, gloss)]) or (token,)
        if len(morphs) != len(glosses):
            sentence.report(MismatchError(f"the word {token}, which does not match {gloss}"))
        line.words.append(list(morphs))
        line.glosses.append(list(glosses) if len(morphs) == len(glosses) else [])
        if has_content(token):
            word = lower_case(bare(next(texts, "".join(morphs))))
            if 0 < len(word) <= MAX_LETTERS and all(morphs):
                analyses[word, tuple(map(lower_case, morphs))] += 1
    return line


def _trials(lines: Sequence[Line]) -> Iterator[list[Candidate]]:
    """Each stretch of the text is glossed by the rest, so that new morphs come up as they will."""
    company = Company(lines)
    step = sum(len(word) for line in lines for word in line.words) // _TRIALS + 1
    for fold in range(_FOLDS):
        start, end = (len(lines) * edge // _FOLDS for edge in (fold, fold + 1))
        evidence = Evidence([*lines[:start], *lines[end:]])
        for line in lines[start:end:step]:
            previous = ""
            for word, glosses in enumerate(line.glosses):
                for place, gloss in enumerate(glosses):
                    found = evidence.candidates(line, Site(word, place, previous), company)
                    if gloss in found and len(found) > 1:
                        yield [(features.items(), g == gloss) for g, features in found.items()]
                    previous = gloss


class Glosser:
    """Its glosses are drafts for the linguist to check."""

    def __init__(self, folder: Path) -> None:
        self._folder, tables = folder, read_json(open_model(folder, "glosser").folder / _TABLES)
        self._lines = [Line(*line) for line in tables["lines"]]
        self._evidence, self._weights = Evidence(self._lines), tables["weights"]
        self._known: dict[str, list[str]] = tables["words"]

    @cached_property
    def _segmenter(self) -> Labeller:
        return Ensemble(self._folder / _SEGMENTER)

    def gloss(self, sentences: Sequence[Sentence]) -> list[str]:
        """A gloss line for each, from its morphemes or else from its text.

        Give a whole text at once: a new stem is better guessed from all its sentences.
        """
        parts = list(map(self._parts, sentences))
        lines = [
            Line([[part.text for part in word] for word in words], sentence.translation, [])
            for sentence, words in zip(sentences, parts, strict=True)
        ]
        company = Company([*self._lines, *lines])
        return [self._gloss(line, words, company) for line, words in zip(lines, parts, strict=True)]

    def _parts(self, sentence: Sentence) -> list[list[Part]]:
        try:
            tokens = sentence.tokens(sentence.morphs or sentence.text)
        except MismatchError as error:
            sentence.report(error)
            return []
        return list(map(split_word if sentence.morphs else self._segment, tokens))

    def _segment(self, token: str) -> list[Part]:
        word = lower_case(bare(token))
        if not has_content(word) or len(word) > MAX_LETTERS:
            return [Part("", token)]
        morphs = self._known.get(word) or [p.id for p in self._segmenter.label([word])[0]]
        first = morphs[0].capitalize() if bare(token)[0].isupper() else morphs[0]
        return [Part("", first), *(Part("-", morph) for morph in morphs[1:])]

    def _gloss(self, line: Line, words: Sequence[Sequence[Part]], company: Company) -> str:
        glossed, previous = [], ""
        for number, word in enumerate(words):
            parts = []
            for place, part in enumerate(word):
                found = self._evidence.candidates(line, Site(number, place, previous), company)
                scores = {
                    gloss: sum(
                        [self._weights.get(name, 0) * value for name, value in features.items()]
                    )
                    for gloss, features in found.items()
                }
                previous = max(scores, key=scores.__getitem__)
                parts.append(Part(part.mark, previous))
            glossed.append(join_word(parts))
        return " ".join(glossed)
