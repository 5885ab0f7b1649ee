"""Two-step inflection of lemmatised text (Fraser 2017), learned from a treebank."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from iutools.errors import UserError
from iutools.inflection.agreement import Agreement, train_agreement
from iutools.inflection.base import Query
from iutools.inflection.model import TableInflector
from iutools.inflection.tables import LEMMA, MAX_LETTERS, Form, Table
from iutools.inflection.treebank import MAX_WORDS, Sentence, Token, is_conllu, parse_line
from iutools.inflection.wording import Wording, cells_of
from iutools.models import read_json, write_json

_TABLES = "wording.json"
_OPEN_CLASSES = ("NOUN", "VERB", "ADJ")


def fit_sentences(sentences: Sequence[Sentence], folder: Path) -> list[Table]:
    """Write the files of both steps, and give the tables from which new forms are to be learned."""
    wording = Wording.learn(sentences)
    write_json(folder / _TABLES, {"features": train_agreement(sentences, folder), **vars(wording)})
    tables = []
    for lemma in wording.forms:
        for kind in _OPEN_CLASSES:
            if known := _known(wording, Token(lemma, kind)):
                tables.append(Table(lemma, kind, {cell: [Form(form)] for cell, form in known}))
    return tables


def _known(wording: Wording, token: Token) -> list[tuple[str, str]]:
    cells = wording.forms.get(token.lemma, {}).items()
    own = [
        (c, max(found[""], key=found[""].__getitem__))
        for c, found in cells
        if c.split(";")[0] == token.kind
    ]
    return [(f"{token.kind};{LEMMA}", token.lemma), *own] if len(token.lemma) <= MAX_LETTERS else []


class TextInflector:
    def __init__(self, folder: Path) -> None:
        self._generator, tables = TableInflector(folder), read_json(folder / _TABLES)
        self._agreement, self.wording = Agreement(folder, tables.pop("features")), Wording(**tables)
        self._generate = lru_cache(1 << 16)(self._generate_form)
        self._look_up = lru_cache(1 << 16)(self.wording.look_up)

    def inflect_line(self, line: str) -> str:
        if is_conllu([line]):
            raise UserError("this is CoNLL-U: give it as a file whose name ends in .conllu")
        if len(line.split()) > MAX_WORDS:
            raise UserError(f"a line has over {MAX_WORDS:,} words: give a sentence a line")
        return self.inflect(parse_line(line)) if line.strip() else ""

    def inflect(self, lemmas: Sentence) -> str:
        return self.wording.write(*self.forms(lemmas))

    def forms(self, lemmas: Sentence) -> tuple[Sentence, list[str]]:
        """Each word's features, and its form before contractions."""
        sentence = self._agreement.complete(list(map(self.wording.with_usual_marks, lemmas)))
        # From the right, since an elision depends on the word after it.
        forms = [""]
        for token, cell in reversed(list(zip(sentence, cells_of(sentence), strict=True))):
            form = self._look_up(token.lemma, cell, forms[-1])
            if not form and token.kind in _OPEN_CLASSES and token.lemma[-1:].isalpha():
                form = self._generate(token.lemma, token.kind, cell)
            forms.append(
                form or self._look_up(token.lemma, cell, forms[-1], nearest=True) or token.lemma
            )
        return sentence, forms[:0:-1]

    def _generate_form(self, lemma: str, kind: str, cell: str) -> str:
        query = Query(_known(self.wording, Token(lemma, kind)), cell)
        return self._generator.predict([query])[0].form
