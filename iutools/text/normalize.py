"""One spelling, one script."""

import logging
import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache, partial

from iutools.errors import UserError
from iutools.text.languages import Language, get_language
from iutools.text.roman import VARIANTS, Verdict, fold_variants, is_plainly_inuktitut, roman_words
from iutools.text.syllabics import syllabary
from iutools.text.words import WordMapper

LATERALS = ("ł", "&", "lh", "ɬ")
_CACHED_WORDS = 1 << 17
# Stands for a word that its line must decide. Text, read strictly, has no lone surrogate.
_UNSURE = "\ud800"

log = logging.getLogger(__name__)


def normalize(text: str, language: str = "iu", to: str | None = None) -> str:
    """Normalise one line or many. To process much text, make one `normalizer` and keep it."""
    return _shared_normalizer(language, to)(text)


def normalizer(
    language: str = "iu",
    to: str | None = None,
    *,
    source: str | None = None,
    lateral: str = "ł",
    nunavik: bool = False,
) -> Callable[[str], str]:
    """A function that normalises text and keeps its lines.

    Args:
        to: One of the language's scripts; by default its first (for Inuktitut, `roman`).
        source: The script that Yupik is in, where its letters do not show that.
        lateral: How roman Inuktitut writes ł.
        nunavik: Write `ai` as one syllabic letter.
    """
    entry = get_language(language)
    for script in {to, source} - {None, *entry.scripts}:
        choices = f"choose from {', '.join(entry.scripts)}" if entry.scripts else "it has only one"
        raise UserError(f"{entry.name} has no script {script!r}; {choices}")
    if entry.orthography:
        from iutools.text.orthography import Orthography

        return partial(Orthography(entry).convert, to=to or entry.scripts[0], source=source)
    if entry.syllabary:
        inuktitut = _Inuktitut(lateral, nunavik)
        return inuktitut.to_syllabics if to == "syllabics" else inuktitut.to_roman
    return _moses_normalizer(entry) if entry.moses else partial(_normalize_unicode, entry)


_shared_normalizer = lru_cache(normalizer)


def _normalize_unicode(language: Language, text: str) -> str:
    if language.folds:
        text = unicodedata.normalize("NFD", text).translate(str.maketrans(dict(language.folds)))
    return unicodedata.normalize("NFC", text)


def _moses_normalizer(language: Language) -> Callable[[str], str]:
    from sacremoses import MosesPunctNormalizer

    moses = MosesPunctNormalizer(language.code)

    def normalize_line(line: str) -> str:
        # One rule can make work for an earlier one; real text settles on the second pass.
        for _ in range(4):
            line, before = moses.normalize(" ".join(line.split())), line
            if line == before:
                break
        return _normalize_unicode(language, line)

    return lambda text: "\n".join(map(normalize_line, text.split("\n")))


def _fold_hyphens(text: str) -> str:
    """Syllabic keyboards type a minus sign for the hyphen. One that begins a number is real."""
    return re.sub(r"−(?:(?!\d)|(?<=[^\W]−))", "-", text) if "−" in text else text


class _Inuktitut:
    def __init__(self, lateral: str, nunavik: bool) -> None:
        self._syllabary, self._lateral, self._nunavik = syllabary(), lateral, nunavik
        self._reported: set[str] = set()
        self._respelled = lru_cache(_CACHED_WORDS)(self._respell)
        self._converted = lru_cache(_CACHED_WORDS)(self._convert)
        self._sure_words = WordMapper(partial(map, self._convert_if_sure))
        self._variants = [*VARIANTS, *"ł" * (lateral != "ł")]

    def to_roman(self, text: str) -> str:
        text = self._syllabary.to_roman(_fold_hyphens(text))
        self._report_unknown_letters(text)
        # Few lines have a variant, and searching all at once is far faster than judging words.
        lowered = text.lower()
        if not (present := [variant for variant in self._variants if variant in lowered]):
            return text
        lines = text.split("\n")
        for number, line in enumerate(lowered.split("\n")):
            for variant in present:
                if variant in line:
                    lines[number] = " ".join(map(self._respelled, lines[number].split(" ")))
                    break
        return "\n".join(lines)

    def to_syllabics(self, text: str) -> str:
        text = self._syllabary.normalize(_fold_hyphens(text))
        converted = self._sure_words(text)
        if _UNSURE in converted:
            both = zip(text.split("\n"), converted.split("\n"), strict=True)
            converted = "\n".join(
                [self._convert_line(old) if _UNSURE in new else new for old, new in both]
            )
        if converted != text:
            # A converted word may touch syllabics that were there before.
            converted = self._syllabary.normalize(converted)
        self._report_unknown_letters(converted)
        return self._syllabary.join_ai(converted) if self._nunavik else converted

    def _convert_if_sure(self, token: str) -> str:
        _, sure, hopeful = self._converted(token)
        return sure if sure == hopeful else _UNSURE

    def _convert_line(self, line: str) -> str:
        votes, sure, hopeful = zip(*map(self._converted, line.split(" ")), strict=True)
        return " ".join(hopeful if sum(votes) > 0 else sure)

    def _convert(self, token: str) -> tuple[int, str, str]:
        """The token's vote; then its syllabics in a foreign line, and in an Inuktitut one."""
        if is_plainly_inuktitut(token):
            converted = self._syllabary.from_roman(token)
            return Verdict.INUKTITUT, converted, converted
        votes, sure, hopeful, position = 0, [], [], 0
        for word in roman_words(token):
            votes += word.verdict
            if word.verdict != Verdict.FOREIGN:
                converted = token[position : word.start] + self._syllabary.from_roman(word.spelling)
                hopeful.append(converted)
                sure.append(converted if word.verdict else token[position : word.end])
                position = word.end
        return votes, "".join(sure) + token[position:], "".join(hopeful) + token[position:]

    def _respell(self, token: str) -> str:
        parts: list[str] = []
        position = 0
        for word in roman_words(token):
            if word.verdict == Verdict.INUKTITUT:
                letters = fold_variants(token[word.start : word.end])
                capital = self._lateral.upper() if letters.isupper() else self._lateral.capitalize()
                letters = letters.replace("ł", self._lateral).replace("Ł", capital)
                parts += token[position : word.start], letters
                position = word.end
        return "".join(parts) + token[position:]

    def _report_unknown_letters(self, text: str) -> None:
        for letter in set(self._syllabary.unknown_letter.findall(text)) - self._reported:
            self._reported.add(letter)
            log.warning(f"{letter} (U+{ord(letter):04X}) is not in the ICI chart: left as it is")
