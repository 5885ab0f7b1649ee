"""When two lines count as the same sentence."""

import hashlib
import re
from collections.abc import Callable

from iutools.text.languages import get_language
from iutools.text.normalize import normalizer

_NOT_A_LETTER = re.compile(r"[^\w\u0300-\u036f]+")


def sentence_key(language: str) -> Callable[[str], str]:
    """A function that ignores a line's script, spelling variants, case, spacing and punctuation."""
    # Moses's rules only touch punctuation, which is dropped anyway.
    normalize = normalizer("und" if get_language(language).moses else language)
    return lambda line: _NOT_A_LETTER.sub("", normalize(line)).lower()


def digest(key: str) -> bytes:
    """Stands for a key in a set, in a fraction of the memory."""
    return hashlib.blake2b(key.encode(), digest_size=12).digest()
