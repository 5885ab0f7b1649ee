"""From a document's lines to the stretches of text that are to be aligned."""

from collections.abc import Iterator, Sequence

from iutools.text.languages import get_language
from iutools.text.sentences import split_sentences
from iutools.text.tokenize import tokenizer

# With a smaller share of lines that wrap or hold several sentences, a line is taken for a sentence.
_PROSE_SHARE = 0.3
_WRAPPED_LETTERS = 50
_ENDS = tuple('.?!:…᙮"”’)')


def is_prose(lines: Sequence[str], code: str) -> bool:
    filled = [line for line in lines if line.strip()][:300]
    return abs(len(sentences(filled, code)) - len(filled)) > _PROSE_SHARE * len(filled)


def sentences(lines: Sequence[str], code: str) -> list[str]:
    """Wrapped lines are joined, and paragraphs are cut."""
    return [found for paragraph in _paragraphs(lines) for found in _split(paragraph, code)]


def _paragraphs(lines: Sequence[str]) -> Iterator[str]:
    """A long line with no stop at its end goes on in the next, unless that is an item of a list."""
    parts: list[str] = []
    for line in (" ".join(line.split()) for line in (*lines, "")):
        goes_on = parts and len(parts[-1]) > _WRAPPED_LETTERS and not parts[-1].endswith(_ENDS)
        if parts and not (goes_on and line[:1].isalnum()):
            yield " ".join(parts)
            parts = []
        parts += [line] * bool(line)


def _split(paragraph: str, code: str) -> Iterator[str]:
    """Only where a space follows, so that each sentence keeps its own spelling and spacing."""
    tokens, start, end = tokenizer(code).split(paragraph), 0, 0
    for sentence in split_sentences(tokens, get_language(code)):
        for token in sentence:
            if (found := paragraph.find(token, end, end + len(token) + 1)) >= 0:
                end = found + len(token)
        if paragraph.startswith(" ", end):
            yield paragraph[start:end]
            start = end + 1
    if start < len(paragraph):
        yield paragraph[start:]
