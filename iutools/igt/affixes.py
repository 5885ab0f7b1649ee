"""The file in which a linguist says what each affix is, and a first draft of it."""

import csv
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from iutools.errors import UserError
from iutools.files import write_text
from iutools.igt.leipzig import CLITIC, Word, is_grammatical
from iutools.tables import as_text, find_header, read_table

INFLECTION, STEM, DROP = ROLES = ("inflection", "stem", "clitic")
# Leipzig's and other usual labels of derivation.
_DERIVATION = ("NMLZ", "NMZ", "NOMZ", "VBLZ", "VBZ", "ADJZ", "ADVZ", "CAUS", "APPL", "ANTIP", "DIM")
_COLUMNS = {"gloss": ("gloss",), "role": ("role",)}


class Affix(NamedTuple):
    role: str
    stems: int
    forms: str


def draft_affixes(words: Iterable[Word]) -> dict[str, Affix]:
    """By gloss, the most productive first. Only a linguist can really tell the roles apart."""
    stems: dict[str, set[str]] = defaultdict(set)
    forms: dict[str, Counter[str]] = defaultdict(Counter)
    clitics: Counter[str] = Counter()
    for _, morphemes in words:
        lexical = [
            at for at, morpheme in enumerate(morphemes) if not is_grammatical(morpheme.gloss)
        ]
        for at, (_, form, gloss) in enumerate(morphemes):
            if lexical and at not in lexical:
                stems[gloss].add(morphemes[lexical[0]].form)
                forms[gloss][form or "∅"] += 1
                # What lies beyond a clitic's boundary is a clitic too.
                between = morphemes[min(at, lexical[-1]) + 1 : max(at, lexical[0]) + 1]
                clitics[gloss] += any(morpheme.mark == CLITIC for morpheme in between)

    def role(gloss: str) -> str:
        if 2 * clitics[gloss] > forms[gloss].total():
            return DROP
        return STEM if gloss.startswith(_DERIVATION) else INFLECTION

    return {
        gloss: Affix(role(gloss), len(stems[gloss]), " ".join(dict(forms[gloss].most_common(5))))
        for gloss in sorted(stems, key=lambda gloss: -len(stems[gloss]))
    }


def write_affixes(affixes: Mapping[str, Affix], path: Path) -> None:
    with write_text(path) as stream:
        stream.write(
            f"# A role is one of: {' '.join(ROLES)}. Only the first two columns are read.\n"
        )
        writer = csv.writer(stream, delimiter="\t", lineterminator="\n")
        writer.writerow(["gloss", *Affix._fields])
        writer.writerows(
            [as_text(str(cell)) for cell in (g, *affix)] for g, affix in affixes.items()
        )


def read_roles(path: Path) -> dict[str, str]:
    columns, rows = find_header(read_table(path), _COLUMNS)
    roles = {}
    for row in rows:
        gloss, role = row.cell(columns.get("gloss", 0)), row.cell(columns.get("role", 1)).lower()
        if gloss.startswith("#"):
            continue
        if role not in ROLES:
            raise UserError(f"{path}, line {row.line}: the role must be one of {', '.join(ROLES)}")
        roles[gloss.strip("-=~")] = role
    return roles
