"""Converting between the scripts of a language whose file lists its sounds and spelling rules."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial

import regex

from iutools.text.addresses import ADDRESS
from iutools.text.languages import Language

PHONETIC = "ipa"
_MAX_LETTERS = 200
_PRIVATE_USE = 0xE000
_WORD = regex.compile(rf"{ADDRESS}|(?P<word>[\p{{L}}\p{{M}}]+(?:['’][\p{{L}}\p{{M}}]+)*)")

Rule = tuple[re.Pattern[str], dict[str, str]]


class Orthography:
    """Inside, a word is a string with one private character for each sound."""

    def __init__(self, language: Language) -> None:
        table = language.orthography
        rows = [row.split() for row in table["sounds"].strip().split("\n")]
        self._names = {row[0]: chr(_PRIVATE_USE + number) for number, row in enumerate(rows)}
        self._classes: dict[str, str] = table["classes"]
        self._capitals = str.maketrans(table["capitals"])
        self._shape = re.compile(self._pattern(table["word"]))
        self._scripts = {
            name: _Script(
                {self._names[row[0]]: row[column] for row in rows if row[column] != "-"},
                *(list(map(self._rule, table.get(name, {}).get(way, ()))) for way in _Script.WAYS),
            )
            for column, name in enumerate(language.scripts, 1)
        }
        spelled = {name: set("".join(script.sounds)) for name, script in self._scripts.items()}
        phonetic = spelled.pop(PHONETIC, set()).difference(*spelled.values())
        self._only_phonetic = {letter for letter in phonetic if not letter.isascii()}
        self._convert = lru_cache(1 << 17)(self._convert_word)

    def convert(self, text: str, to: str, source: str | None = None) -> str:
        """With no `source`, a line is IPA if it has a letter that only IPA has."""
        lines = []
        for line in unicodedata.normalize("NFC", text).split("\n"):
            given = source or (None if self._only_phonetic.isdisjoint(line) else PHONETIC)
            lines.append(_WORD.sub(partial(self._replace, to, given), line))
        return "\n".join(lines)

    def _replace(self, to: str, source: str | None, match: regex.Match[str]) -> str:
        is_word = match["word"] and len(match[0]) <= _MAX_LETTERS
        return self._convert(match[0], to, source) if is_word else match[0]

    def _convert_word(self, word: str, to: str, source: str | None) -> str:
        # Capitals inside a word mark a foreign name, and would be lost.
        if not (word.isupper() or word[1:] == word[1:].lower()):
            return word
        for name in [source] if source else [name for name in self._scripts if name != PHONETIC]:
            sounds = self._scripts[name].read(word.lower())
            if self._shape.fullmatch(sounds):
                if name == to:
                    break
                written = self._scripts[to].write(sounds)
                capitals = len(written) if word[1:].isupper() else word[0].isupper()
                capitals *= to != PHONETIC
                return written[:capitals].upper().translate(self._capitals) + written[capitals:]
        return word

    def _members(self, name: str) -> list[str]:
        if name not in self._classes:
            return [self._names[name]]
        return [sound for member in self._classes[name].split() for sound in self._members(member)]

    def _pattern(self, text: str) -> str:
        sets = re.sub(r"\w+", lambda name: f"[{''.join(self._members(name[0]))}]", text)
        return sets.replace(" ", "")

    def _rule(self, text: str) -> Rule:
        change, _, context = text.partition("/")
        old, new = change.split(">")
        before, _, after = f" {context} ".partition(" _ ")
        pattern = f"(?<={self._pattern(before)}){self._pattern(old)}(?={self._pattern(after)})"
        parts = [list(map(self._members, side.split())) for side in (old, new)]
        size = max(map(len, parts[0]))
        olds, news = (list(_spell_out(side, size)) for side in parts)
        return re.compile(pattern), dict(zip(olds, news, strict=True))


def _spell_out(parts: Sequence[Sequence[str]], size: int) -> Iterator[str]:
    """One side of a rule, for each member of its class."""
    return ("".join(sounds[number % len(sounds)] for sounds in parts) for number in range(size))


class _Script:
    WAYS = ("read", "write")

    def __init__(self, letters: dict[str, str], reading: list[Rule], writing: list[Rule]) -> None:
        self._reading, self._writing = reading, writing
        self._letters = {sound: cell.split("|")[0] for sound, cell in letters.items()}
        self.sounds = {way: sound for sound, cell in letters.items() for way in cell.split("|")}
        longest_first = sorted(self.sounds, key=len, reverse=True)
        self._letter = re.compile("|".join([*longest_first, "."]))

    def read(self, word: str) -> str:
        letters = self._letter.findall(word)
        return _apply(self._reading, "".join([self.sounds.get(letter, "?") for letter in letters]))

    def write(self, sounds: str) -> str:
        return "".join([self._letters[sound] for sound in _apply(self._writing, sounds)])


def _apply(rules: Sequence[Rule], sounds: str) -> str:
    for pattern, changes in rules:
        sounds = pattern.sub(lambda match, changes=changes: changes[match[0]], sounds)  # type: ignore[misc]
    return sounds
