"""The languages that have a file in `data/languages`."""

import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from iutools.errors import UserError
from iutools.files import DATA

FOLDER = DATA / "languages"
OTHER = "und"
_NONE: Mapping[str, Any] = {}


class Language(NamedTuple):
    """The keys of a language's file; the files' comments explain them."""

    code: str
    name: str
    aliases: Sequence[str] = ()
    scripts: Sequence[str] = ()
    moses: bool = False
    letters: str = ""
    inner_letters: str = ""
    folds: Mapping[str, str] = _NONE
    titles: Sequence[str] = ()
    abbreviations: Sequence[str] = ()
    capitalized: str = ""
    common_words: str = ""
    neighbours: Sequence[str] = ()
    phonotactics: Mapping[str, str] = _NONE
    syllabary: Mapping[str, str] = _NONE
    syllabics: Mapping[str, Any] = _NONE
    roman: Mapping[str, Any] = _NONE
    orthography: Mapping[str, Any] = _NONE


@cache
def _languages() -> dict[str, Language]:
    languages = [
        Language(path.stem, **tomllib.loads(path.read_text("utf-8")))
        for path in sorted(FOLDER.glob("*.toml"))
    ]
    return {code: entry for entry in languages for code in (entry.code, *entry.aliases)}


def get_language(code: str) -> Language:
    if language := _languages().get(code.lower()):
        return language
    known = {entry.code: entry.name for entry in _languages().values()}
    choices = ", ".join(f"{code} ({name})" for code, name in known.items())
    raise UserError(f"unknown language {code!r}; choose from {choices}")


def languages_of(paths: Sequence[Path], stated: Sequence[str] = ()) -> list[str]:
    """The code for each file: as stated, or else from a name such as `train.iu` or `a.en.gz`."""
    if stated and len(stated) != len(paths):
        raise UserError(f"{len(paths)} files need {len(paths)} languages, such as -l iu,en")
    named = (
        [part for part in path.name.lower().split(".")[1:] if part in _languages()]
        for path in paths
    )
    return [get_language(code).code for code in stated or [(OTHER, *codes)[-1] for codes in named]]
