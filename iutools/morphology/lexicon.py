"""Root dictionaries: a user's plain table, or the NRC's database."""

import csv
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from iutools.errors import UserError
from iutools.files import read_lines, read_rows
from iutools.morphology.arcs import ALPHABET
from iutools.morphology.morpheme import ROOT_KINDS, Morpheme, make_id, make_morpheme
from iutools.text.normalize import normalize
from iutools.text.roman import fold_variants

MAX_ROOT_LETTERS = 40
_MAX_ROW_LETTERS = 10_000

_NRC_FILES = {
    "RootsSpalding.csv": [],
    "RootsSchneider.csv": [],
    "LoanWords.csv": ["loan"],
    "Locations.csv": [],
    "WordsRelatedToRoots.csv": ["derived"],
    "UndecomposableCompositeWords.csv": ["derived"],
    "CommonCompositeWords.csv": ["composite"],
}
_NRC_TAGS = {
    "nature": {"a": "adjectival", "nb": "number", "place": "place"},
    "transitivity": {"t": "transitive"},
    "number": {"p": "plural", "d": "plural"},
}
_CLASSES = {
    "noun": "n",
    "verb": "v",
    "adverb": "a",
    "conjunction": "c",
    "exclamation": "e",
    "pronoun": "p",
}
_ORDER = ("root", "class", "gloss", "spellings")
_COLUMNS = {name: name for name in _ORDER} | {
    "id": "root",
    "morpheme": "root",
    "type": "class",
    "pos": "class",
    "meaning": "gloss",
    "other spellings": "spellings",
    "variants": "spellings",
}
_SPELLABLE = re.compile(f"[{ALPHABET[3:]}]{{1,{MAX_ROOT_LETTERS}}}")


def read_lexicons(paths: Iterable[Path]) -> list[Morpheme]:
    """The roots in tables, and in folders of the NRC's files. Of two with one id, the first."""
    roots: dict[str, Morpheme] = {}
    for path in paths:
        for root in _read_nrc(path) if path.is_dir() else _read_table(path):
            roots.setdefault(root.id, root)
    return list(roots.values())


def spell_root(text: str) -> str:
    """A root as someone typed it, in lower-case ICI roman."""
    return fold_variants(normalize(text).lower()).strip("- ").replace("’", "'")


def _read_nrc(folder: Path) -> Iterator[Morpheme]:
    for name, origin in _NRC_FILES.items():
        table = csv.DictReader(read_lines(folder / name), restval="")
        if not {"morpheme", "variant", "nb", "type", "engMean"} <= set(table.fieldnames or ()):
            raise UserError(f"{folder / name} does not have the columns of the NRC's table")
        for row in table:
            written = [row["morpheme"], *row["variant"].split(), row.get("compositionRoot", "")]
            forms = [form for form in map(spell_root, written) if _SPELLABLE.fullmatch(form)]
            tags = [tags[row[key]] for key, tags in _NRC_TAGS.items() if row.get(key) in tags]
            partners = (row.get(key, "") for key in ("antipassive", "transSuffix", "intransSuffix"))
            tags += [f"takes-{suffix}" for suffix in " ".join(partners).split() if "/" in suffix]
            gloss = re.sub(r"\[-?[TPRAI]\]", "; ", row["engMean"]).replace(" /", " ").strip("; ")
            if forms and row["type"] in ROOT_KINDS:
                root_id = f"{row['morpheme']}/{row['nb'] or 1}{row['type']}"
                later = row["nb"] not in ("", "1")
                tags += ["homograph"] * later
                yield make_morpheme(root_id, forms, origin + tags, gloss=gloss, rarity=later)


def _read_table(path: Path) -> Iterator[Morpheme]:
    """Rows of root, class, gloss and other spellings, unless a header orders them otherwise."""
    header: list[str] = []
    found = False
    for number, line in read_rows(path):
        if len(line) > _MAX_ROW_LETTERS:
            raise UserError(f"{path}, line {number}: too long for a row of a lexicon")
        cells = _cells(line)
        if not any(cells) or cells[0].startswith("#"):
            continue
        names = [_COLUMNS.get(cell.lower(), "") for cell in cells]
        if not found and "root" in names and len(set(names) - {""}) > 1:
            header = names
            continue
        has_id = "/" in cells[0]
        columns = header or [name for name in _ORDER if not (has_id and name == "class")]
        row = dict.fromkeys(_ORDER, "") | dict(zip(columns, cells, strict=False))
        text, _, signature = row["root"].partition("/")
        label = signature or row["class"]
        is_title = not (header or found or _SPELLABLE.fullmatch(spell_root(text)))
        if is_title and not _signature(label):
            continue
        found = True
        try:
            yield _own_root(text, label, row["gloss"], row["spellings"])
        except UserError as error:
            raise UserError(f"{path}, line {number}: {error}") from None
    if not found:
        raise UserError(f"{path} has no roots: a row is root, class (n or v) and gloss, with tabs")


def _own_root(text: str, label: str, gloss: str, spellings: str) -> Morpheme:
    if not (signature := _signature(label)):
        choices = ", ".join(f"{code} ({name})" for name, code in _CLASSES.items())
        raise UserError(f"the class {label!r} is not one of {choices}")
    forms = [spell_root(form) for form in (text, *spellings.replace(",", " ").split())]
    if bad := [form for form in forms if not _SPELLABLE.fullmatch(form)]:
        raise UserError(f"{bad[0][:50]!r} is not a root in ICI spelling")
    root_id = make_id(forms[0], signature)
    return make_morpheme(root_id, forms, ["own"], gloss=" ".join(gloss.split()))


def _signature(label: str) -> str:
    """`1n` for `n`, `Noun` or `1n`; empty for anything that is not a class of roots."""
    match = re.fullmatch(r"(\d*)([a-z]+)", _CLASSES.get(label.lower(), label.lower()))
    return (match[1] or "1") + match[2] if match and match[2] in _CLASSES.values() else ""


def _cells(line: str) -> list[str]:
    """Tabs divide cells; a line with none may use semicolons, commas or spaces."""
    first = re.search("\t", line) or re.search("[;,]", " ".join(line.split()[:2]))
    if first and (first[0] == "\t" or " " not in line[: line.index(first[0])].strip()):
        return [cell.strip() for cell in next(csv.reader([line], delimiter=first[0]))]
    return line.split(maxsplit=1 if "/" in line.split(" ")[0] else 2)
