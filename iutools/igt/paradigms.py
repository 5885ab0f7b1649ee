"""From glossed sentences to inflection tables (Forbes et al. 2022)."""

import logging
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from iutools.igt.affixes import DROP, INFLECTION, STEM, draft_affixes, read_roles, write_affixes
from iutools.igt.leipzig import LOAN, Morpheme, Part, Word, is_grammatical, join_word
from iutools.igt.sentence import Sentence, matching
from iutools.inflection.tables import MAX_LETTERS, ROOT, Form, Table, companions

# A cell that only one table has is listed there alone, and not as a gap in all the others.
_SHARED_CELL_TABLES = 2
_MOST_SHARED_CELLS = 100

log = logging.getLogger(__name__)


def build_tables(sentences: Iterable[Sentence], affix_file: Path | None = None) -> list[Table]:
    """A table for each spelling and gloss of a stem in each dialect, the fullest first.

    `affix_file` is read or, if there is none yet, drafted.
    """
    glossed = list(matching(sentences))
    roles = _roles([word for _, words in glossed for word in words], affix_file)
    tables: dict[tuple[str, str], Table] = {}
    for sentence, words in glossed:
        for word in words:
            if entry := _entry(word, roles):
                name, cell, form = entry
                table = tables.setdefault((name, sentence.dialect), Table(name, sentence.dialect))
                table.add(
                    cell, form._replace(example=sentence.text, translation=sentence.translation)
                )
    uses = Counter(cell for table in tables.values() for cell in table.cells)
    order = sorted(uses, key=lambda cell: (cell != ROOT, -uses[cell], cell))
    shared = [cell for cell in order[:_MOST_SHARED_CELLS] if uses[cell] >= _SHARED_CELL_TABLES]
    found = sorted(
        tables.values(), key=lambda table: (-len(table.cells), table.name, table.dialect)
    )
    kin = companions(table.cells for table in found)
    for table in found:
        # Words of any class may be bare, so that says nothing of which cells a table has.
        related = set().union(*(kin[cell] for cell in set(table.cells) - {ROOT} or [ROOT]))
        table.cells = {cell: [] for cell in shared if cell in related} | table.cells
    return found


def _roles(words: Sequence[Word], path: Path | None) -> dict[str, str]:
    draft = draft_affixes(words)
    roles = {gloss: affix.role for gloss, affix in draft.items()}
    if path and not path.exists():
        write_affixes(draft, path)
        log.info(f"drafted {path}: check each affix's role there, then run this again")
    elif path:
        stated = read_roles(path)
        if missing := [gloss for gloss in roles if gloss not in stated]:
            log.warning(f"{path} lacks these, whose roles are guessed: {' '.join(missing)}")
        roles |= stated
    return roles


def _entry(word: Word, roles: Mapping[str, str]) -> tuple[str, str, Form] | None:
    """A word's table, cell and form. Loans and wholly grammatical words have none."""
    tagged = [(m, roles.get(m.gloss, STEM)) for m in word.morphemes]
    stem = [m for m, role in tagged if role == STEM]
    if all(is_grammatical(m.gloss) or m.gloss.startswith("?") for m in stem):
        return None
    if any(m.form.startswith(LOAN) for m in stem) or len(word.text) > MAX_LETTERS:
        return None
    kept = [m for m, role in tagged if role != DROP]
    # An ending that is silent before a clitic would be heard without it.
    if len(kept) < len(tagged) and not all(m.form for m in kept):
        return None
    labels = [m.gloss if role == INFLECTION else ROOT for m, role in tagged if role != DROP]
    cell = "-".join(
        label for at, label in enumerate(labels) if label != ROOT or ROOT not in labels[:at]
    )
    if not (form := _written(word, [role != DROP for _, role in tagged])):
        return None
    case = str.lower if _is_common(stem) else str
    name = f"{case(_line(stem, 'form'))} '{_line(stem, 'gloss')}'"
    parts = name, cell, case(form), _line(kept, "gloss"), _line(kept, "form")
    name, cell, *rest = (unicodedata.normalize("NFC", part) for part in parts)
    return name, cell, Form(*rest)


def _is_common(stem: Sequence[Morpheme]) -> bool:
    """Its capital only shows where a sentence began."""
    return not any(m.gloss[:1].isupper() and not is_grammatical(m.gloss) for m in stem)


def _line(morphemes: Sequence[Morpheme], field: str) -> str:
    parts = [Part(m.mark, getattr(m, field)) for m in morphemes if getattr(m, field)]
    return join_word(parts).lstrip("-=~")


def _written(word: Word, is_kept: Sequence[bool]) -> str:
    """The word's own letters, without its clitics; empty if they have changed the letters near."""
    forms = [morpheme.form.replace("∅", "") for morpheme in word.morphemes]
    text = word.text.lstrip(LOAN) or "".join(forms)
    start, end = is_kept.index(True), len(is_kept) - is_kept[::-1].index(True)
    before, host, after = (
        "".join(part).lower() for part in (forms[:start], forms[start:end], forms[end:])
    )
    opening, closing = before and before + host[:1], after and host[-1:] + after
    if (
        all(is_kept[start:end])
        and text.lower().startswith(opening)
        and text.lower().endswith(closing)
    ):
        return text[len(before) : len(text) - len(after)]
    return ""
