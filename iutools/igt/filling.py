"""Putting glosses into a file, and changing nothing else."""

from collections.abc import Sequence
from dataclasses import replace

from iutools.igt.formats import is_marked, parse_igt
from iutools.igt.glosser import Glosser
from iutools.igt.markers import Field, read_records, sentence_of, write_marked


def fill_glosses(glosser: Glosser, name: str, lines: Sequence[str]) -> list[str]:
    """Glosses that are there stay. A file without backslash markers comes out with them."""
    if not is_marked(lines):
        lines = [line for s in parse_igt(name, lines) for line in (*write_marked(s), "")]
    gaps = []
    for record in read_records(lines):
        translation = sentence_of(name, record).translation
        for group in _groups(record):
            sentence = replace(sentence_of(name, group), translation=translation)
            if not sentence.glosses and (sentence.morphs or sentence.text):
                gaps.append((sentence, {field.tier: field for field in group}))
    filled = list(lines)
    for (_, fields), glosses in zip(gaps, glosser.gloss([s for s, _ in gaps]), strict=True):
        if empty := fields.get("glosses"):
            filled[empty.first] = f"\\{empty.marker} {glosses}"
        else:
            above = fields.get("morphs") or fields["text"]
            marker = "g" if len(above.marker) == 1 else "ge"
            filled[above.last] += f"\n\\{marker} {glosses}"
    return filled


def _groups(record: Sequence[Field]) -> list[list[Field]]:
    """Toolbox wraps a long sentence into several groups of lines."""
    groups: list[list[Field]] = [[]]
    for field in record:
        if field.tier and field.tier in (known.tier for known in groups[-1]):
            groups.append([])
        groups[-1].append(field)
    return groups
