"""Splitting punctuation off words, and putting it back."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Protocol

import regex

from iutools.text.addresses import ADDRESS
from iutools.text.languages import Language, get_language

_OPENING = set("([{“‘«¿¡$£€#")
_CLOSING = set(")]}”’».,;:!?…%")
_SYMMETRIC = set("\"'")

# sacremoses cuts addresses, cuts words at combining marks and in some scripts, and deletes control
# characters. These are hidden from it behind a rare letter.
_STAND_IN = "ǂ"
_DAMAGED_BY_MOSES = regex.compile(
    rf"{ADDRESS}|(?:[\p{{M}}\p{{Cf}}\x00-\x08\x0e-\x1b{_STAND_IN}]|[^\P{{L}}\p{{Latin}}])+"
    r"|DOT(?=MULTI)"
)


# Its time grows with the square of a run of dots.
_MAX_MOSES_LETTERS = 1000
_LOOSE_CLITIC = regex.compile(r"(?<=\w) (?='(?:s|t|m|d|ll|re|ve)(?: |$))")


class Tokenizer(Protocol):
    def split(self, line: str) -> list[str]: ...

    def join(self, tokens: Sequence[str]) -> str: ...


@cache
def tokenizer(language: str = "iu") -> Tokenizer:
    entry = get_language(language)
    return _MosesTokenizer(entry) if entry.moses else _LetterTokenizer(entry)


def tokenize(line: str, language: str = "iu") -> str:
    return " ".join(tokenizer(language).split(line))


def detokenize(line: str, language: str = "iu") -> str:
    return tokenizer(language).join(line.split())


class _LetterTokenizer:
    """Knows only what a letter is, so it cuts every script alike."""

    def __init__(self, language: Language) -> None:
        # Format characters (the soft hyphen, joiners) and loose length dots belong to their word.
        letter = rf"[\p{{L}}\p{{M}}\p{{N}}\p{{Cf}}_˙{language.letters}]"
        joiner = rf"[-‐‑−{language.inner_letters}]+|(?<=\d)[.,:/](?=\d)"
        word = rf"{letter}+(?:(?:{joiner}){letter}+)*"
        initials = r"(?:\p{Lu}\.){2,}"
        # A case ending follows a bracket or quotation mark as it follows a name: (GN)-kut.
        ending = rf"(?<=[)\]”%])-{word}"
        token = regex.compile(rf"{ADDRESS}|{initials}|{word}|{ending}|\.+|-+|@+|\X")
        self._tokens = lru_cache(1 << 17)(token.findall)
        self._inner_letters = set(language.inner_letters)
        self._symmetric = _SYMMETRIC - set(language.letters)

    def split(self, line: str) -> list[str]:
        tokens = []
        for chunk in line.split():
            if chunk.isalpha():
                tokens.append(chunk)
            else:
                tokens += self._tokens(chunk)
        return tokens

    def join(self, tokens: Sequence[str]) -> str:
        parts: list[str] = []
        open_quotes: set[str] = set()
        attach, previous = True, ""
        for token in self._mend_apostrophes(tokens):
            opens, closes = token in _OPENING, set(token) <= _CLOSING
            if token in self._symmetric:
                open_quotes ^= {token}
                opens, closes = token in open_quotes, token not in open_quotes
            closes |= token[0] == "-" and token[1:2].isalpha() and previous in _CLOSING
            parts.append(token if attach or closes or token == "/" else " " + token)
            attach, previous = opens or token == "/", token
        return "".join(parts)

    def _mend_apostrophes(self, tokens: Sequence[str]) -> list[str]:
        """Other tokenisers cut ma’na in three. A mark with no partner is no quotation mark."""
        partnered = {"’": "‘" in tokens, "'": tokens.count("'") > 1}
        letters = {mark for mark, paired in partnered.items() if not paired} & self._inner_letters
        mended: list[str] = []
        for token in tokens:
            if len(mended) > 1 and mended[-1] in letters and (mended[-2] + token).isalpha():
                mended[-2:] = [mended[-2] + mended[-1] + token]
            else:
                mended.append(token)
        return mended


class _MosesTokenizer:
    def __init__(self, language: Language) -> None:
        from sacremoses import MosesDetokenizer, MosesTokenizer

        self._tokenizer = MosesTokenizer(language.code)
        self._detokenizer = MosesDetokenizer(language.code)
        # Moses knows its abbreviations only with capitals, and would cut lower-cased text apart.
        known = self._tokenizer.NONBREAKING_PREFIXES
        known += [form for title in language.titles for form in (title[:-1], title[:-1].upper())]
        self._tokens = lru_cache(1 << 17)(self._split_chunk)

    def split(self, line: str) -> list[str]:
        # Moses would cut its own output again: didn 't would become didn ' t.
        chunks = (_LOOSE_CLITIC.sub("", line) if " '" in line else line).split()
        tokens = []
        for index, chunk in enumerate(chunks):
            if (chunk.isascii() and chunk.isalnum()) or len(chunk) > _MAX_MOSES_LETTERS:
                tokens.append(chunk)
                continue
            # Its rules see no further than whether a word comes before, and how the next begins.
            letter = chunks[index + 1][0] if index + 1 < len(chunks) else ""
            after = letter and ("a" if letter.islower() else "1" if letter.isdigit() else "A")
            tokens += self._tokens("A" * bool(index), chunk, after)
        return tokens

    def _split_chunk(self, before: str, chunk: str, after: str) -> list[str]:
        hidden = iter(_DAMAGED_BY_MOSES.findall(chunk))
        text = f"{before} {_DAMAGED_BY_MOSES.sub(_STAND_IN, chunk)} {after}"
        tokens = self._tokenizer.tokenize(text, escape=False)
        own = " ".join(tokens[len(before) : len(tokens) - len(after)])
        return regex.sub(_STAND_IN, lambda _: next(hidden), own).split()

    def join(self, tokens: Sequence[str]) -> str:
        return str(self._detokenizer.detokenize(tokens, unescape=False))
