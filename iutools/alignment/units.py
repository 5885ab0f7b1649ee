"""What is aligned in place of a text's own tokens: lower-case words, or their morphemes."""

import re
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from iutools.morphology.notation import Reading
from iutools.segmenters.methods import load_segmenter
from iutools.text.languages import OTHER, get_language
from iutools.text.normalize import normalizer
from iutools.text.roman import roman_words
from iutools.text.syllabics import syllabary
from iutools.text.tokenize import tokenizer

_SAMPLE_LINES = 200
_STEM_LETTERS = 5
_BATCH_TOKENS = 30_000


def recognise(code: str, lines: Sequence[str]) -> str:
    """Inuktitut in either script, or English, where a file's name does not say so."""
    if code != OTHER:
        return code
    sample = " ".join(line[:500] for line in islice(filter(None, lines), _SAMPLE_LINES))
    words = [word for word in roman_words(syllabary().to_roman(sample)) if word.spelling[1:]]
    if 3 * sum(word.verdict for word in words) > len(words):
        return "iu"
    common = set(get_language("en").common_words.split())
    return "en" if 6 * sum(word.spelling in common for word in words) > len(words) else OTHER


def units_of(
    lines: Sequence[str], code: str, segmenter: Path | None = None
) -> dict[str, list[str]]:
    """The units of each distinct token. Inuktitut's are deep morphemes, unless a model is given."""
    tokens = list(dict.fromkeys(token for line in lines for token in line.split()))
    normalize = normalizer(code if code == "iu" else OTHER)
    split = tokenizer(code if code in ("iu", "ess", "git") else OTHER).split
    plain = normalize("\n".join(tokens)).lower().split("\n")
    words = {token: split(text) for token, text in zip(tokens, plain, strict=False)}
    if not segmenter and code != "iu":
        return words
    read, cut = load_segmenter(segmenter).read, dict[str, list[str]]()
    distinct = list(dict.fromkeys(word for found in words.values() for word in found))
    for start in range(0, len(distinct), _BATCH_TOKENS):
        batch = distinct[start : start + _BATCH_TOKENS]
        cut.update(zip(batch, map(_ids, read(batch)), strict=True))
    return {token: [unit for word in found for unit in cut[word]] for token, found in words.items()}


def stem_of(unit: str) -> str:
    """Words that begin alike count as one, which is a stemmer for any suffixing language."""
    return unit[:_STEM_LETTERS] if unit.isalpha() else unit


def _ids(reading: Reading) -> list[str]:
    ids = ([part] if isinstance(part, str) else [piece.id for piece in part] for part in reading)
    # The stem of 2019-mi is the other side's 2019.
    return [re.sub(r"-/\?n$", "", unit) for units in ids for unit in units]
