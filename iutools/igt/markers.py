"""Glossed text with backslash markers, as Toolbox and the SIGMORPHON task write it."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from iutools.igt.leipzig import close_up
from iutools.igt.sentence import Sentence

MARKERS = {
    "text": ("t", "tx", "txt", "text"),
    "morphs": ("m", "mb", "mr", "mph", "morph"),
    "glosses": ("g", "ge", "gl", "gls", "gloss"),
    "translation": ("l", "ft", "f", "fte", "tr", "trs", "free"),
    "dialect": ("dialect", "dial", "dl"),
}
MARKED = re.compile(r"\s*\\(\S+)\s*(.*)")
_TIERS = {marker: tier for tier, markers in MARKERS.items() for marker in markers}
_REFERENCE = "ref"


class Field(NamedTuple):
    first: int
    last: int
    """The indexes of its lines."""
    marker: str
    value: str

    @property
    def tier(self) -> str:
        return _TIERS.get(self.marker.lower(), "")


def read_records(lines: Sequence[str]) -> list[list[Field]]:
    """A record begins at `\\ref`, and may wrap; in a file with none, where a tier comes again."""
    fields: list[Field] = []
    for index, line in enumerate(lines):
        if match := MARKED.fullmatch(line):
            fields.append(Field(index, index, match[1], match[2].strip()))
        elif fields and line.strip() and lines[index - 1].strip():
            value = f"{fields[-1].value} {line.strip()}".strip()
            fields[-1] = fields[-1]._replace(last=index, value=value)
    wraps = any(field.marker.lower() == _REFERENCE for field in fields)
    records: list[list[Field]] = [[]]
    for field in fields:
        tiers = set() if wraps else {known.tier for known in records[-1]} - {""}
        follows_gap = not lines[field.first - 1].strip()
        is_earlier = field.tier == "dialect" or (field.tier == "morphs" and "translation" in tiers)
        opens = field.tier == "text" or (is_earlier and follows_gap)
        if (
            field.marker.lower() == _REFERENCE
            or field.tier in tiers
            or (opens and tiers - {"dialect"})
        ):
            records.append([])
        if field.tier or not records[-1]:
            records[-1].append(field)
    return list(filter(None, records))


def sentence_of(name: str, record: Sequence[Field]) -> Sentence:
    tiers = {tier: " ".join(f.value for f in record if f.tier == tier).strip() for tier in MARKERS}
    tiers |= {tier: close_up(tiers[tier]) for tier in ("morphs", "glosses")}
    return Sentence(f"{name}, line {record[0].first + 1}", **tiers)


def read_marked(name: str, lines: Sequence[str]) -> Iterator[Sentence]:
    """A dialect that is named at the top, apart from any sentence, is that of the whole file."""
    records, usual = read_records(lines), ""
    for field in records[0]:
        if field.tier == "dialect" and not "".join(lines[field.last + 1 :][:1]).strip():
            usual = field.value
        if field.tier:
            break
    for record in records:
        sentence = sentence_of(name, record)
        named = [field.value for field in record if field.tier == "dialect"]
        sentence.dialect = (usual, *named)[-1]
        if sentence.text or sentence.morphs:
            yield sentence


def write_marked(sentence: Sentence) -> list[str]:
    values = {markers[0]: getattr(sentence, tier) for tier, markers in MARKERS.items()}
    return [f"\\{marker} {value}" for marker, value in values.items() if value]
