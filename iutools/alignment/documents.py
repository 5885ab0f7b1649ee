"""From a document's lines to the stretches of text that are to be aligned."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from iutools.text.languages import get_language
from iutools.text.sentences import split_sentences
from iutools.text.tokenize import tokenizer

# Lines are sentences unless they hold so many on average, or so large a share of them wraps.
_SENTENCES_A_LINE, _WRAPPED_SHARE = 1.7, 0.03
_WIDTHS = range(50, 131)
_SAMPLE_LINES = 300


def is_prose(lines: Sequence[str], code: str) -> bool:
    filled = [line.strip() for line in lines if line.strip()][:_SAMPLE_LINES]
    # Only a small letter shows for sure that a sentence goes on.
    wrapped = sum(
        wraps and line[0].islower() for wraps, line in zip(_wraps(filled), filled[1:], strict=False)
    )
    found = sum(1 for line in filled for _ in _split(" ".join(line.split()), code))
    return wrapped > max(_WRAPPED_SHARE * len(filled), 1) or found > _SENTENCES_A_LINE * len(filled)


def sentences(lines: Sequence[str], code: str) -> list[str]:
    """Wrapped lines are joined, and paragraphs are cut."""
    lines = [" ".join(line.split()) for line in lines]
    text = "".join(line + "\n "[wraps] for line, wraps in zip(lines, _wraps(lines), strict=True))
    return [found for paragraph in text.split("\n") for found in _split(paragraph, code)]


def _wraps(lines: Sequence[str]) -> list[bool]:
    """A line goes on in the next if that one's first word would hardly have fitted on it."""
    lengths = sorted(len(line) for line in lines if line)
    width = lengths[len(lengths) * 19 // 20] if lengths else 0
    return [
        width in _WIDTHS
        and after[:1].isalnum()
        and len(line) + len(after.split()[0]) > 0.85 * width
        for line, after in pairwise([*lines, ""])
    ]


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
