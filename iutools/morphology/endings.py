"""Noun and verb endings, spelled out from their paradigms."""

from collections.abc import Iterator
from typing import Any

from iutools.morphology.morpheme import GRAMMAR, Morpheme, make_morpheme, read_table, read_toml

CASES = ("nom", "gen", "acc", "dat", "abl", "loc", "via", "sim")
NUMBERS = {"s": "SG", "d": "DU", "p": "PL"}
_OBLIQUE = {"acc": "ik", "dat": "ut", "abl": "it", "loc": "i"}

# Many endings are spelled alike. These first guesses say which reading is the usual one.
_NUMBER_RARITY = {"s": 0, "p": 0.7, "d": 4}
_PERSON_RARITY = {"1": 0, "2": 1.5, "3": 0.3, "4": 0.3}


def _person(cell: str) -> str:
    return cell[0] + NUMBERS[cell[1]]


def _rarity(*persons: str) -> float:
    return sum(_PERSON_RARITY[cell[0]] + _NUMBER_RARITY[cell[1]] for cell in persons)


def noun_endings() -> Iterator[Morpheme]:
    for owner, number, join, nom, gen, oblique, sim, via in read_table(
        GRAMMAR / "noun-endings.txt"
    ):
        owners = [] if owner == "-" else [owner]
        cells = {"nom": nom, "gen": gen, "sim": sim, "via": via} | dict.fromkeys(_OBLIQUE, oblique)
        for case, cell in cells.items():
            if cell == "-":
                continue
            stems, _, own_join = cell.partition(":")
            forms = [stem + _OBLIQUE.get(case, "") for stem in stems.split("/")]
            tags = [case, f"number-{number}", *(f"possessor-{owner}" for owner in owners)]
            # In uva-nnut and ili-ssinnut, the ending has the number of its possessor.
            tags += [f"self-{owner[0]}"] * (owner[1:] == number)
            # The dual with no possessor is common, and no other ending is like it.
            rarity = (_NUMBER_RARITY[number] + 1 + _rarity(owner)) if owners else 0
            yield make_morpheme(
                "-".join([f"{forms[0]}/tn", case, number, *owners]),
                forms,
                tags,
                gloss=".".join(
                    [case.upper(), NUMBERS[number], *(f"of{_person(o)}" for o in owners)]
                ),
                join=own_join or join,
                rarity=rarity + (case == "gen") * bool(owners) * 0.5,
            )


def verb_endings() -> Iterator[Morpheme]:
    tables = read_toml(GRAMMAR / "verb-endings.toml")
    for name, series in tables["moods"].items():
        for mood in series:
            for persons, cell in _cells(tables["persons"][mood["persons"]]):
                forms = _verb_forms(mood, persons, cell)
                signature = [mood["id"], *persons, *filter(None, [mood.get("tense")])]
                yield make_morpheme(
                    f"{mood.get('cited', '')}{forms[0]}/tv-{'-'.join(signature)}",
                    forms,
                    [
                        mood["id"],
                        f"mood-{name}",
                        f"subject-{persons[0]}",
                        *["negative"] * ("after" in mood),
                    ]
                    + [tag for p in persons[1:] for tag in (f"object-{p}", f"object-in-{name}")],
                    gloss=f"{name.upper()}.{'>'.join(map(_person, persons))}",
                    join=mood["join"],
                    after=mood.get("after", ""),
                    rarity=_rarity(*persons) + (len(persons) - 1) * mood.get("object-rarity", 1),
                )


def _cells(table: str) -> Iterator[tuple[list[str], str]]:
    """Each cell with its subject and, if it has one, its object."""
    objects, *rows = (line.split() for line in table.strip().split("\n"))
    for subject, *cells in rows:
        for target, cell in zip(objects, cells, strict=True):
            if cell != ".":
                yield [subject] if target == "-" else [subject, target], cell.strip("-")


def _verb_forms(mood: dict[str, Any], persons: list[str], cell: str) -> list[str]:
    exceptions = mood.get("except", {})
    if whole := exceptions.get("-".join(persons)) or exceptions.get("-".join(["*", *persons[1:]])):
        return list(whole.split("/"))
    return [(mood["marker"] + form).replace("aaa", "aa") for form in cell.split("/")]
