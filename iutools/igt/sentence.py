"""A glossed sentence, whichever format it came from."""

import logging
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from iutools.igt.leipzig import MAX_WORD_LETTERS, Word, bare, has_content, pair_up

MAX_WORDS = 1000

log = logging.getLogger(__name__)


class MismatchError(ValueError):
    pass


@dataclass
class Sentence:
    place: str
    """Its file and line, for messages."""
    text: str = ""
    morphs: str = ""
    glosses: str = ""
    translation: str = ""
    dialect: str = ""

    def tokens(self, line: str) -> list[str]:
        tokens = line.split()
        if len(tokens) > MAX_WORDS or any(len(token) > MAX_WORD_LETTERS for token in tokens):
            raise MismatchError(
                f"over {MAX_WORDS} words, or a word of over {MAX_WORD_LETTERS} letters"
            )
        return tokens

    def glossed(self, line: str) -> list[tuple[str, str]]:
        """Each token of one of its lines, with its gloss. Punctuation may be glossed or not."""
        tokens, glosses = self.tokens(line), self.tokens(self.glosses)
        if len(tokens) != len(glosses):
            tokens, glosses = (list(filter(has_content, side)) for side in (tokens, glosses))
        if len(tokens) != len(glosses):
            raise MismatchError(f"{len(tokens)} words, but {len(glosses)} glosses")
        return list(zip(tokens, glosses, strict=True))

    def words(self) -> list[Word]:
        """With no line of morphemes, the text is taken to be divided into them."""
        pairs = [pair for pair in self.glossed(self.morphs or self.text) if has_content(pair[0])]
        written = list(filter(has_content, self.tokens(self.text))) if self.morphs else []
        if written and len(written) != len(pairs):
            raise MismatchError(f"{len(written)} words in the text, but {len(pairs)} below it")
        words = []
        for (morphs, glosses), text in zip(pairs, written or [""] * len(pairs), strict=True):
            if (morphemes := pair_up(bare(morphs), glosses.rstrip(",;!"))) is None:
                raise MismatchError(f"{morphs} and {glosses} have unlike numbers of morphemes")
            words.append(Word(bare(text), morphemes))
        return words

    def report(self, error: MismatchError) -> None:
        log.warning(f"{self.place}: left out: {error}")


def matching(sentences: Iterable[Sentence]) -> Iterator[tuple[Sentence, list[Word]]]:
    """The glossed sentences whose lines match. Each of the others is reported."""
    for sentence in sentences:
        try:
            yield sentence, sentence.words()
        except MismatchError as error:
            sentence.report(error)
