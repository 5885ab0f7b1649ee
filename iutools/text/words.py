"""The one definition of a word between spaces, and a way to process each distinct word once."""

import re
from collections import Counter
from collections.abc import Callable, Iterable

_SPACE = re.compile(r"(\s+)")
_OTHER_SPACE = re.compile(r"[^\S \n]")
_BATCH_WORDS = 30_000
_CACHED_CHARACTERS = 6_000_000


class WordMapper:
    """Rewrites the words of a text in batches, with a bounded cache. White space is kept."""

    def __init__(self, rewrite: Callable[[list[str]], Iterable[str]]) -> None:
        self._rewrite = rewrite
        self._cache: dict[str, str] = {}
        self._characters = 0

    def __call__(self, text: str) -> str:
        if self._characters > _CACHED_CHARACTERS:
            self._cache, self._characters = {}, 0
        # Splitting at plain spaces is several times faster, and nearly always enough.
        plain = not _OTHER_SPACE.search(text)
        parts = text.replace("\n", " \n ").split(" ") if plain else _SPACE.split(text)
        unseen = [part for part in dict.fromkeys(parts) if part not in self._cache]
        words = [part for part in unseen if part.strip()]
        self._cache.update(zip(unseen, unseen, strict=True))
        for start in range(0, len(words), _BATCH_WORDS):
            batch = words[start : start + _BATCH_WORDS]
            self._cache.update(zip(batch, self._rewrite(batch), strict=True))
        self._characters += sum(map(len, unseen)) + 8 * len(unseen)
        rewritten = map(self._cache.__getitem__, parts)
        return " ".join(rewritten).replace(" \n ", "\n") if plain else "".join(rewritten)


def has_letter(token: str) -> bool:
    return any(map(str.isalpha, token))


def count_words(lines: Iterable[str]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for line in lines:
        counts.update(line.split())
    return counts
