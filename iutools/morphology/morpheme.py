"""A morpheme, its id, and the tags that the morphotactics works with."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from iutools.files import DATA

GRAMMAR = DATA / "grammar"
ROOT_KINDS = frozenset(["n", "v", "a", "c", "e", "p", "pr", "rp", "rpr", "ad", "pd", "rad", "rpd"])

ENDINGS = ("tn", "tv")

GUESSED = "?"
"""In place of an id's number: the root was guessed for this word."""
LEARNED = "0"
"""In place of an id's number: Uqailaut has no such morpheme."""

LEARNED_GLOSS = "learned-gloss"
"""The tag of a root whose gloss comes from parallel text, not from a person or a grammar."""

END_ID = "$/end"
NAME_ID = "#/?n"
"""Stands for the foreign stem of `Ottawa-mut` or `2019-mi`."""

_KIND = re.compile(r"/[\d?]*([a-z]+)[^/]*$")


class Morpheme(NamedTuple):
    id: str
    forms: tuple[str, ...]
    """In ICI roman; the first is the one in the id."""
    tags: frozenset[str]
    gloss: str = ""
    join: str = ""
    after: str = ""
    before: str = ""
    rarity: float = 0
    """A first guess, as a negative log, at how much rarer it is than a usual morpheme."""

    @property
    def kind(self) -> str:
        return kind_of(self.id)

    @property
    def is_root(self) -> bool:
        return not self.join


@cache
def kind_of(morpheme_id: str) -> str:
    """The class in an id: `n` in `iglu/1n`, `tv` in `juq/tv-ger-3s`."""
    match = _KIND.search(morpheme_id)
    return match[1] if match else ""


def citation_form(morpheme_id: str) -> str:
    return morpheme_id.rpartition("/")[0].lower().replace("&", "ł")


def make_id(form: str, signature: str) -> str:
    """The inverse of `citation_form`: ids write ł as &."""
    return f"{form.replace('ł', '&')}/{signature}"


def make_morpheme(
    morpheme_id: str, forms: Iterable[str] = (), tags: Iterable[str] = (), **fields: Any
) -> Morpheme:
    """Fill in what the morphotactics says of the id's class."""
    rules = read_toml(GRAMMAR / "morphotactics.toml")[kind_of(morpheme_id)]
    fields["after"] = fields.get("after") or rules.get("after", "")
    return Morpheme(
        morpheme_id,
        tuple(dict.fromkeys(forms)) or (citation_form(morpheme_id),),
        frozenset([*tags, *rules.get("tags", "").split()]),
        **fields,
    )


@cache
def read_toml(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text("utf-8"))


def read_table(path: Path) -> list[list[str]]:
    """The rows of a table whose columns are divided by two or more spaces, or by tabs."""
    lines = (line.strip() for line in path.read_text("utf-8").split("\n"))
    return [re.split(r"\s{2,}|\t", line) for line in lines if line and not line.startswith("#")]
